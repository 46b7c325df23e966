//! Why a word of the notation could not be read.

use serde::Serialize;

/// Why a word of the notation could not be read: the [cause](parlour_core::Error::cause_as) of
/// such an error. A text is the start of what was read.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// This text names no square.
    #[error("\"{0}\" is not a square, such as b1")]
    Square(String),
    /// This text names no move.
    #[error("\"{0}\" is not a move, such as b1-a1, or a removal, such as xa4")]
    Move(String),
}
