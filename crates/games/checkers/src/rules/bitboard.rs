//! Sets of squares.
//!
//! A gap after every eight squares makes each diagonal step a shift by 4 or 5, and a step off
//! the side lands in a gap (8, 17 or 26), where nothing stands. The bits, Black at the bottom:
//!
//! ```text
//!     34  33  32  31
//!   30  29  28  27
//!     25  24  23  22
//!   21  20  19  18
//!     16  15  14  13
//!   12  11  10  09
//!     07  06  05  04
//!   03  02  01  00
//! ```

use crate::{Colour, Square};

pub(crate) const SQUARES: u64 = 0xFF | 0xFF << 9 | 0xFF << 18 | 0xFF << 27;

/// The row on which a side's men are crowned.
#[inline(always)]
pub(crate) const fn crowning_row(side: Colour) -> u64 {
    match side {
        Colour::Black => 0xF << 31,
        Colour::White => 0xF,
    }
}

/// The same squares as the opponent sees them: the board turned half round.
#[inline(always)]
pub(crate) const fn turned(squares: u64) -> u64 {
    squares.reverse_bits() >> 29
}

/// The indices of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lowest = (set != 0).then(|| set.trailing_zeros())?;
            set &= set - 1;
            Some(lowest)
        },
    )
}

#[inline(always)]
pub(crate) fn squares(set: u64) -> impl Iterator<Item = Square> {
    bits(set).map(Square::from_bit)
}

/// Moves a set of squares toward the row where `side` is crowned.
#[inline(always)]
pub(crate) const fn ahead(set: u64, side: Colour, by: u32) -> u64 {
    match side {
        Colour::Black => set << by,
        Colour::White => set >> by,
    }
}

/// Moves a set of squares toward the back row of `side`.
#[inline(always)]
pub(crate) const fn behind(set: u64, side: Colour, by: u32) -> u64 {
    ahead(set, side.opponent(), by)
}
