//! A move, its text, and why one may be refused.

use std::fmt;
use std::str::FromStr;

use parlour_core::text::excerpt;
use parlour_core::{Error, Result, stored_as_text};
use serde::{Deserialize, Serialize};

use crate::rules::small::square_of;
use crate::{ParseError, Piece, Square};

/// A capture, which every move is. It is written `d2-b3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Move {
    /// The square of the piece that moves.
    pub from: Square,
    /// The square of the piece that it captures.
    pub to: Square,
}

impl Move {
    #[inline(always)]
    pub(crate) fn between_cells(from: usize, to: usize) -> Move {
        Move { from: square_of(from), to: square_of(to) }
    }
}

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The board has no such square.
    #[error("{0} is off the board")]
    OffBoard(Square),
    /// There is nothing to move.
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    /// The square moved to is empty.
    #[error("every move must capture, and {0} is empty")]
    NoCapture(Square),
    /// The piece does not move that way.
    #[error("a {piece} cannot capture from {from} on {to}")]
    OutOfReach {
        /// The piece.
        piece: Piece,
        /// Where it stands.
        from: Square,
        /// Where it was sent.
        to: Square,
    },
    /// A piece stands in the way, on this square.
    #[error("the piece on {0} is in the way, and only a knight jumps")]
    Blocked(Square),
    /// The king on this square is [safe](crate::KingRule::Safe).
    #[error("the king on {0} is safe, and cannot be captured")]
    KingIsSafe(Square),
    /// The piece on this square has reached the [limit](crate::Rules::captures).
    #[error("the piece on {0} has made all its captures")]
    OutOfCaptures(Square),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Square> {
        match *text.trim().to_ascii_lowercase().as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Ok(Square::at(file - b'a', rank - b'1')),
            _ => Err(Error::new(ParseError::Square(excerpt(text)))),
        }
    }
}

stored_as_text!(Square);

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move> {
        let word: String = text.split_whitespace().collect();
        let read = || {
            let (from, rest) = word.split_at_checked(2)?;
            let to = rest.strip_prefix(['-', 'x', 'X']).unwrap_or(rest);
            Some(Move { from: from.parse().ok()?, to: to.parse().ok()? })
        };
        read().ok_or_else(|| Error::new(ParseError::Move(excerpt(text))))
    }
}

stored_as_text!(Move);
