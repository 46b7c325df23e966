//! The reason that a search gives for its move.

use std::fmt;

/// What a search expects of the move that it chose. A ply is one move by either side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[non_exhaustive]
pub enum Forecast {
    /// There is no other move.
    OnlyMove,
    /// It wins by force.
    Wins {
        /// The most plies that this takes, the move included, if that is known.
        plies: Option<u32>,
    },
    /// Every move loses to best play.
    Loses {
        /// The most plies that the game can last, if that is known.
        plies: Option<u32>,
    },
    /// Best play draws.
    Draws,
    /// It has the best evaluation.
    #[non_exhaustive]
    Scores {
        /// The evaluation, for the mover.
        score: i32,
        /// The plies looked ahead.
        depth: u32,
    },
    /// It did best in random games.
    #[non_exhaustive]
    Sampled {
        /// Its score in them, from 0 to 100, with a draw as half a win.
        percent: u8,
        /// The games that began with it.
        playouts: u64,
    },
    /// The budget ran out before anything was learnt.
    Unclear,
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Forecast::OnlyMove => f.write_str("it is the only move"),
            Forecast::Wins { plies: Some(1) } => f.write_str("it wins at once"),
            Forecast::Wins { plies: Some(plies) } => write!(f, "it wins within {plies} plies"),
            Forecast::Wins { plies: None } => f.write_str("it wins by force"),
            Forecast::Loses { plies: Some(plies @ 2..) } => {
                write!(f, "every move loses to best play, within {plies} plies")
            }
            Forecast::Loses { .. } => f.write_str("every move loses"),
            Forecast::Draws => f.write_str("it holds the draw"),
            Forecast::Scores { score, depth } => {
                write!(f, "it scores best ({score:+}) at depth {depth}")
            }
            Forecast::Sampled { percent, playouts } => {
                write!(f, "it scored {percent}% in {playouts} random games")
            }
            Forecast::Unclear => f.write_str("the search ran out before it found anything better"),
        }
    }
}
