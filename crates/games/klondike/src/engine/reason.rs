//! Why a player chose its move.

use std::fmt;

use serde::Serialize;

use crate::Pile;

/// Why a player chose its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum Reason {
    /// It adds to a foundation.
    BuildsFoundation,
    /// No card will need this one as a parent.
    Safe,
    /// It turns up a face-down card.
    TurnsCardUp,
    /// It leaves a pile empty.
    EmptiesPile,
    /// It uncovers a card that can go to its foundation.
    FreesCard,
    /// It brings a card of the waste into play.
    PlaysWaste,
    /// No other move makes progress.
    NothingElse,
    /// Going through the stock costs nothing, and shows its cards.
    LearnsStock,
    /// Every card is known, and this move is on a winning line.
    Wins,
    /// It is part of the only way found to turn up a card, which is in this pile.
    OnlyWay(Pile),
    /// It is part of the plan that did best when the unseen cards were dealt at random.
    #[non_exhaustive]
    DidBest {
        /// The pile in which the plan turns up a card, if it does.
        pile: Option<Pile>,
        /// The deals that were won after it.
        wins: u32,
        /// The deals tried.
        samples: u32,
    },
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Reason::BuildsFoundation => f.write_str("it builds a foundation"),
            Reason::Safe => f.write_str("no card will need it in the piles"),
            Reason::TurnsCardUp => f.write_str("it turns up a card"),
            Reason::EmptiesPile => f.write_str("it empties a pile for a king"),
            Reason::FreesCard => f.write_str("it frees a card for its foundation"),
            Reason::PlaysWaste => f.write_str("it brings a card of the waste into play"),
            Reason::NothingElse => f.write_str("no other move makes progress"),
            Reason::LearnsStock => f.write_str("it costs nothing to see the whole stock first"),
            Reason::Wins => f.write_str("every card is known, and this wins"),
            Reason::OnlyWay(pile) => {
                write!(f, "it leads to turning up a card in pile {pile}, and no other plan does")
            }
            Reason::DidBest { pile, wins, samples } => {
                match pile {
                    Some(pile) => write!(f, "it leads to turning up a card in pile {pile}")?,
                    None => f.write_str("it looks best")?,
                }
                if samples == 0 {
                    return Ok(());
                }
                write!(f, ", and won {wins} of {samples} guesses at the unseen cards")
            }
        }
    }
}
