//! A move, its text, and why one may be refused.

use std::fmt;
use std::str::FromStr;

use parlour_core::text::excerpt;
use parlour_core::{Error, Result, stored_as_text};
use serde::{Deserialize, Serialize};

use crate::{ParseError, Square};

/// A move, written `b1-a1`, or `xa4` for a removal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Move {
    /// A checker goes to an empty square, where its group is larger than before.
    Shift {
        /// Where it stands.
        from: Square,
        /// Where it goes.
        to: Square,
    },
    /// With no such move, a checker leaves the board.
    Remove(Square),
}

impl Move {
    /// The square that is emptied.
    #[inline]
    pub const fn from(self) -> Square {
        match self {
            Move::Shift { from, .. } | Move::Remove(from) => from,
        }
    }

    /// The square that is filled, unless this is a removal.
    #[inline]
    pub const fn to(self) -> Option<Square> {
        match self {
            Move::Shift { to, .. } => Some(to),
            Move::Remove(_) => None,
        }
    }
}

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// A side has already won.
    #[error("the game is over")]
    GameOver,
    /// The board has no such square.
    #[error("{0} is off the board")]
    OffBoard(Square),
    /// There is nothing to move.
    #[error("there is no checker on {0}")]
    NoChecker(Square),
    /// The checker is the opponent's.
    #[error("the checker on {0} is your opponent's")]
    NotYours(Square),
    /// The square moved to is taken.
    #[error("{0} is not empty")]
    Occupied(Square),
    /// The checker's group would not grow.
    #[error("a checker must join a larger group, but {from} would go from {before} to {after}")]
    NoGrowth {
        /// Where the checker stands.
        from: Square,
        /// The size of its group now.
        before: u32,
        /// The size of its group after the move.
        after: u32,
    },
    /// A removal was tried while there is a move.
    #[error("you may remove a checker only when you have no move, and {example} is one")]
    MustMove {
        /// One of the moves.
        example: Move,
    },
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Shift { from, to } => write!(f, "{from}-{to}"),
            Move::Remove(square) => write!(f, "x{square}"),
        }
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move> {
        let word: String = text.split_whitespace().collect::<String>().to_ascii_lowercase();
        let read = || {
            if let Some(square) = word.strip_prefix('x') {
                return square.parse().ok().map(Move::Remove);
            }
            let digits = word.get(1..)?.bytes().take_while(u8::is_ascii_digit).count();
            let (from, rest) = word.split_at(1 + digits);
            let to = rest.strip_prefix(['-', 'x']).unwrap_or(rest);
            Some(Move::Shift { from: from.parse().ok()?, to: to.parse().ok()? })
        };
        read().ok_or_else(|| Error::new(ParseError::Move(excerpt(text))))
    }
}

stored_as_text!(Move);
