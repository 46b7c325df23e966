//! Why a word of the notation could not be read.

use serde::Serialize;

use crate::Piece;

/// Why a word of the notation could not be read: the [cause](parlour_core::Error::cause_as) of
/// such an error. A text is the start of what was read.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// This text names no square.
    #[error("\"{0}\" is not a square, such as d2")]
    Square(String),
    /// This text names no move.
    #[error("\"{0}\" is not a move, such as d2-b3")]
    Move(String),
    /// The move names a piece that is not on that square, file or rank, or on the board.
    #[error("there is no {0} on {1}")]
    NoSuchPiece(Piece, String),
    /// Several pieces of this kind can make the capture, by these moves.
    #[error("say which {0} takes: {choices}", choices = .1.join(" or "))]
    Ambiguous(Piece, Vec<String>),
}
