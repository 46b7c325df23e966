//! The squares of the board.

use std::fmt;
use std::str::FromStr;

use parlour_core::text::excerpt;
use parlour_core::{Error, stored_as_text};
use serde::{Deserialize, Serialize};

use crate::ParseError;

/// A square, named as in chess: `a1` is at the bottom left, and `p16` is the farthest.
///
/// ```
/// use parlour_bounce::Square;
///
/// let square: Square = "c10".parse()?;
/// assert_eq!(Square::new(2, 9), Some(square));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Square(pub(crate) u8);

impl Square {
    /// The square on a file and a rank, both counted from 0, if the largest board has it.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < 16 && rank < 16 { Some(Square::at(file, rank)) } else { None }
    }

    /// The file, from 0 at the left.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 % 16
    }

    /// The rank, from 0 at the bottom.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 / 16
    }

    #[inline]
    pub(crate) const fn at(file: u8, rank: u8) -> Square {
        Square(rank * 16 + file)
    }

    #[inline]
    pub(crate) const fn fits(self, size: u8) -> bool {
        self.file() < size && self.rank() < size
    }

    /// The squares of a board, from `a1` along each rank.
    pub(crate) fn all(size: u8) -> impl Iterator<Item = Square> {
        (0..size).flat_map(move |rank| (0..size).map(move |file| Square::at(file, rank)))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.file()), self.rank() + 1))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Square, Error> {
        let read = || {
            let (letter, number) = text.trim().split_at_checked(1)?;
            let file = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
            Square::new(file, number.parse::<u8>().ok()?.checked_sub(1)?)
        };
        read().ok_or_else(|| Error::new(ParseError::Square(excerpt(text))))
    }
}

stored_as_text!(Square);
