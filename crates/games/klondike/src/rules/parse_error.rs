//! Why a word of the notation could not be read.

use serde::Serialize;

/// Why a word of the notation could not be read: the [cause](parlour_core::Error::cause_as) of
/// such an error. A text is the start of what was read.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// This text names no card.
    #[error("\"{0}\" is not a card: write a rank (A, 2 to 10, J, Q, K) and a suit, as in 7H")]
    Card(String),
    /// No pile has this number.
    #[error("there is no pile {0}: they are numbered 1 to 7")]
    Pile(u8),
    /// This text names no move.
    #[error("\"{0}\" is not a move")]
    Move(String),
    /// A move is onto this card, which is not on top of a pile.
    #[error("{0} is not on top of a pile")]
    NotOnTop(String),
    /// This card was named alone, and has no move.
    #[error("{0} has nowhere to go")]
    NowhereToGo(String),
    /// A card was named alone, and has several moves.
    #[error("say where {card} goes: {}", moves.join(" or "))]
    Ambiguous {
        /// The card.
        card: String,
        /// Its moves.
        moves: Vec<String>,
    },
    /// This part of a position has no known name.
    #[error("\"{0}\" does not start with foundations, waste, stock or pass")]
    UnknownPart(String),
    /// This part of a position is there twice.
    #[error("\"{0}\" repeats a part of the position")]
    RepeatedPart(String),
    /// This text names no pass.
    #[error("\"{0}\" is not a pass")]
    Pass(String),
    /// This text is no number of a PySolFC deal.
    #[error(
        "\"{0}\" is not the number of a deal: write it as PySolFC does, as in 123456 or #ms123"
    )]
    DealNumber(String),
}
