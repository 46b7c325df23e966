//! The reasons for refusing a position.

use serde::{Deserialize, Serialize};

use crate::rules::point::Point;

/// Why a position, a size or a score is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// No board has this size.
    #[error("a board has 2 to 25 lines each way, not {width}x{height}")]
    Size {
        /// The columns asked for.
        width: usize,
        /// The rows asked for.
        height: usize,
    },
    /// The komi is out of range.
    #[error("komi is a number from -1000 to 1000")]
    Komi,
    /// The board has no standard points for so many handicap stones.
    #[error("a {width}x{height} board {}", handicaps_in_words(*most))]
    Handicap {
        /// The board's columns.
        width: u8,
        /// Its rows.
        height: u8,
        /// The most stones that it takes.
        most: usize,
    },
    /// This point is not on the board.
    #[error("{0} is not on the board")]
    OffBoard(Point),
    /// The chain at this point has no liberty.
    #[error("the chain at {0} has no liberty")]
    NoLiberty(Point),
    /// The last move cannot have taken a ko at this point.
    #[error("no ko can just have been taken at {0}")]
    Ko(Point),
    /// More than two passes in a row.
    #[error("a game ends after two passes, so there cannot be more")]
    Passes,
    /// This point was called dead, and is empty.
    #[error("there is no stone at {0}")]
    NoStone(Point),
}

fn handicaps_in_words(most: usize) -> String {
    match most {
        0 => "is too small for handicap stones".to_owned(),
        _ => format!("takes 2 to {most} handicap stones"),
    }
}
