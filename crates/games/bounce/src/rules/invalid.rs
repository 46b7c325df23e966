//! Why a position may be refused.

use serde::Serialize;

use crate::{Colour, Square};

/// Why a position, or a part of one, is refused.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// The board cannot have this size.
    #[error("the board's size must be an even number from 4 to 16, not {0}")]
    Size(String),
    /// The position is not of the size that the options ask for.
    #[error("the position is {found}×{found}, but the option size is {asked}")]
    OtherSize {
        /// The size in the options.
        asked: u8,
        /// The size of the position.
        found: u8,
    },
    /// The board is not square.
    #[error("row {row} from the top has {found} squares, but the board has {size} rows")]
    RowLength {
        /// The row, from 1 at the top.
        row: usize,
        /// Its squares.
        found: usize,
        /// The number of rows.
        size: u8,
    },
    /// A character stands for no checker.
    #[error("{square} holds {found:?}; use R, B or a dot")]
    Character {
        /// Where it is.
        square: Square,
        /// The character.
        found: char,
    },
    /// The text does not end in the side to move.
    #[error("a position is its rows and then r or b to move, as in \".BR./BRBR/RBRB/.RB. r\"")]
    SideToMove,
    /// A checker stands off the board.
    #[error("{0} is off the board")]
    OffBoard(Square),
    /// A side has no checkers. Its last one would have been a group, and won.
    #[error("{0} has no checkers")]
    NoCheckers(Colour),
    /// The side to move has a single checker, which would have won on its last turn.
    #[error("{0} is to move with a single checker, which would have won already")]
    AlreadyWon(Colour),
}
