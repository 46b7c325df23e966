//! Squares, and the pieces that stand on them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The colour of a piece, or of the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Colour {
    /// [`Side::First`](parlour_core::Side::First), which starts on squares 1 to 12. It is also called Red.
    Black,
    /// [`Side::Second`](parlour_core::Side::Second), which starts on squares 21 to 32.
    White,
}

parlour_core::colours_of_sides!(Colour { Black, White });

/// A checker, with its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Piece {
    /// An uncrowned piece, which only goes forward.
    Man(Colour),
    /// A crowned piece, which goes both ways.
    King(Colour),
}

impl Piece {
    /// Its colour.
    pub const fn colour(self) -> Colour {
        match self {
            Piece::Man(colour) | Piece::King(colour) => colour,
        }
    }

    /// The same kind of piece in this colour.
    pub(crate) const fn of(self, colour: Colour) -> Piece {
        match self {
            Piece::Man(_) => Piece::Man(colour),
            Piece::King(_) => Piece::King(colour),
        }
    }

    /// Whether it is crowned.
    pub const fn is_king(self) -> bool {
        matches!(self, Piece::King(_))
    }
}

/// One of the 32 dark squares.
///
/// It prints as its number, and with `{:#}` in chess coordinates, Black at the bottom. It is
/// read from either.
///
/// ```
/// use parlour_checkers::Square;
///
/// let square: Square = "c3".parse()?;
/// assert_eq!(Square::new(11), Some(square));
/// assert_eq!(format!("{square} is {square:#}"), "11 is c3");
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Square {
    /// Its bit in a [`Board`](crate::rules::board::Board).
    bit: u8,
}

impl Square {
    /// The square with this number, from 1 to 32.
    #[inline]
    pub const fn new(number: u8) -> Option<Square> {
        match number {
            1..=32 => Some(Square { bit: number - 1 + (number - 1) / 8 }),
            _ => None,
        }
    }

    /// The square on this file and rank, which count from 0 at a1, if it is a dark one.
    pub const fn at(file: u8, rank: u8) -> Option<Square> {
        if file >= 8 || rank >= 8 || file % 2 != rank % 2 {
            return None;
        }
        Square::new(4 * rank + 4 - file / 2)
    }

    /// All the squares, in the order of their numbers.
    pub fn all() -> impl Iterator<Item = Square> {
        (1..=32).filter_map(Square::new)
    }

    /// Its number, from 1 to 32.
    #[inline]
    pub const fn number(self) -> u8 {
        self.bit - self.bit / 9 + 1
    }

    /// Its file, from 0 on Black's left.
    pub const fn file(self) -> u8 {
        6 - 2 * ((self.number() - 1) % 4) + self.rank() % 2
    }

    /// Its rank, from 0 on Black's side.
    pub const fn rank(self) -> u8 {
        (self.number() - 1) / 4
    }

    /// The square at a bit that is known to be on the board.
    #[inline(always)]
    pub(crate) const fn from_bit(bit: u32) -> Square {
        Square { bit: bit as u8 }
    }

    #[inline(always)]
    pub(crate) const fn bit(self) -> u32 {
        self.bit as u32
    }

    #[inline(always)]
    pub(crate) const fn mask(self) -> u64 {
        1 << self.bit
    }

    /// The square named at the head of `text`, and the rest.
    #[inline]
    pub(crate) fn split_off(text: &[u8]) -> Option<(Square, &[u8])> {
        let (square, rest) = match text {
            [tens @ b'0'..=b'9', units @ b'0'..=b'9', rest @ ..] => {
                (Square::new((tens - b'0') * 10 + (units - b'0')), rest)
            }
            [units @ b'0'..=b'9', rest @ ..] => (Square::new(units - b'0'), rest),
            [file @ (b'a'..=b'h' | b'A'..=b'H'), rank @ b'1'..=b'8', rest @ ..] => {
                (Square::at(file.to_ascii_lowercase() - b'a', rank - b'1'), rest)
            }
            _ => return None,
        };
        square.filter(|_| !rest.first().is_some_and(u8::is_ascii_digit)).zip(Some(rest))
    }
}

impl From<Square> for u8 {
    fn from(square: Square) -> u8 {
        square.number()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
        } else {
            self.number().fmt(f)
        }
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.number())
    }
}
