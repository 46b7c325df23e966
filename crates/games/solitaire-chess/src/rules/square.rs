//! Squares, and sets of them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A square, from `a1` at the bottom left to `h8`.
///
/// ```
/// use parlour_solitaire_chess::Square;
///
/// assert_eq!(Square::new(3, 1), Some("d2".parse()?));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Square(u8);

impl Square {
    /// The square on a file and a rank, both counted from 0, if an 8×8 board has it.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < 8 && rank < 8 { Some(Square::at(file, rank)) } else { None }
    }

    /// The file, from 0 for `a`.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 % 8
    }

    /// The rank, from 0 for the first.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 / 8
    }

    #[inline(always)]
    pub(crate) const fn at(file: u8, rank: u8) -> Square {
        Square(rank * 8 + file)
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Square {
        Square(index as u8)
    }

    /// Its number in a set: 0 for `a1`, 1 for `b1`, 8 for `a2`.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % 64
    }

    #[inline(always)]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.index()
    }
}

/// The numbers of the bits that are set, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let index = (set != 0).then(|| set.trailing_zeros() as usize);
            set &= set.wrapping_sub(1);
            index
        },
    )
}

/// The squares of a set, from `a1` along the ranks.
#[inline(always)]
pub(crate) fn squares(set: u64) -> impl Iterator<Item = Square> {
    ones(set).map(Square::from_index)
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&[b'a' + self.file(), b'1' + self.rank()]))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}
