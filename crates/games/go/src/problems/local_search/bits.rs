//! Bitboards for a window on the board, so that most problems fit in two words.
//!
//! Rows lie end to end with one spare bit between them, which keeps a shift from wrapping.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::{Point, PointSet, Size};

/// The index of a point's bit.
pub(crate) type Cell = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bits<const N: usize>(pub(crate) [u64; N]);

impl<const N: usize> Default for Bits<N> {
    fn default() -> Bits<N> {
        Bits::NONE
    }
}

impl<const N: usize> Bits<N> {
    pub(crate) const NONE: Bits<N> = Bits([0; N]);

    /// One cell, or nothing if it is beyond the last word.
    #[inline]
    pub(crate) fn of(cell: Cell) -> Bits<N> {
        Bits::from_words(|index| u64::from(usize::from(cell / 64) == index) << (cell % 64))
    }

    #[inline]
    fn from_words(word: impl Fn(usize) -> u64) -> Bits<N> {
        let mut words = [0; N];
        for (index, place) in words.iter_mut().enumerate() {
            *place = word(index);
        }
        Bits(words)
    }

    #[inline]
    pub(crate) fn has(self, cell: Cell) -> bool {
        self.0.get(usize::from(cell / 64)).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    #[inline]
    pub(crate) fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline]
    pub(crate) fn meets(self, other: Bits<N>) -> bool {
        (self & other).any()
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn first(self) -> Option<Cell> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some((index * 64) as Cell + self.0[index].trailing_zeros() as Cell)
    }

    #[inline]
    pub(crate) fn lowest(self) -> Bits<N> {
        self.first().map_or(Bits::NONE, Bits::of)
    }

    #[inline]
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let cell = (index * 64) as Cell + word.trailing_zeros() as Cell;
            word &= word - 1;
            Some(cell)
        })
    }

    /// Shifts to higher cells by 1 to 63 places.
    #[inline]
    fn up(self, by: u32) -> Bits<N> {
        Bits::from_words(|i| self.0[i] << by | if i > 0 { self.0[i - 1] >> (64 - by) } else { 0 })
    }

    #[inline]
    fn down(self, by: u32) -> Bits<N> {
        Bits::from_words(|i| {
            self.0[i] >> by | self.0.get(i + 1).map_or(0, |next| next << (64 - by))
        })
    }
}

macro_rules! word_by_word {
    ($($trait:ident $method:ident |$a:ident, $b:ident| $word:expr;)*) => {$(
        impl<const N: usize> $trait for Bits<N> {
            type Output = Bits<N>;

            #[inline]
            fn $method(self, other: Bits<N>) -> Bits<N> {
                Bits::from_words(|index| {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    $word
                })
            }
        }
    )*};
}

word_by_word! {
    BitAnd bitand |a, b| a & b;
    BitOr bitor |a, b| a | b;
    Sub sub |a, b| a & !b;
}

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline]
    fn bitor_assign(&mut self, other: Bits<N>) {
        *self = *self | other;
    }
}

/// A rectangle of the board, laid with its longer side along the rows to waste fewest bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    corner: [u8; 2],
    lengths: [u8; 2],
    is_turned: bool,
}

impl Window {
    /// The least rectangle that holds `points` and all that touch them.
    pub(crate) fn about(points: PointSet, size: Size) -> Window {
        let span = |coordinate: fn(Point) -> u8, lines: u8| {
            let least = points.iter().map(coordinate).min().unwrap_or(0).saturating_sub(1);
            let most = points.iter().map(coordinate).max().unwrap_or(0);
            (least, (most + 2).min(lines) - least)
        };
        let (left, width) = span(Point::column, size.width());
        let (bottom, height) = span(Point::row, size.height());
        match height > width {
            true => Window { corner: [bottom, left], lengths: [height, width], is_turned: true },
            false => Window { corner: [left, bottom], lengths: [width, height], is_turned: false },
        }
    }

    pub(crate) fn stride(self) -> Cell {
        Cell::from(self.lengths[0]) + 1
    }

    /// The bits that it needs.
    pub(crate) fn cells(self) -> usize {
        usize::from(self.stride()) * usize::from(self.lengths[1]) - 1
    }

    pub(crate) fn cell(self, point: Point) -> Option<Cell> {
        let (column, row) = (point.column(), point.row());
        let place = if self.is_turned { [row, column] } else { [column, row] };
        let offset = |axis: usize| {
            place[axis].checked_sub(self.corner[axis]).filter(|&at| at < self.lengths[axis])
        };
        Some(Cell::from(offset(1)?) * self.stride() + Cell::from(offset(0)?))
    }

    pub(crate) fn point(self, cell: Cell) -> Option<Point> {
        let along = self.corner[0] + (cell % self.stride()) as u8;
        let across = self.corner[1].checked_add(u8::try_from(cell / self.stride()).ok()?)?;
        let point =
            if self.is_turned { Point::new(across, along) } else { Point::new(along, across) };
        point.filter(|&point| self.cell(point) == Some(cell))
    }

    pub(crate) fn bits<const N: usize>(self, points: PointSet) -> Bits<N> {
        let cells = points.iter().filter_map(|point| self.cell(point));
        cells.fold(Bits::NONE, |bits, cell| bits | Bits::of(cell))
    }

    pub(crate) fn points<const N: usize>(self, bits: Bits<N>) -> PointSet {
        bits.cells().filter_map(|cell| self.point(cell)).collect()
    }
}

/// The geometry of a window's cells. Results may hold spare bits, so mask them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub(crate) stride: u32,
}

impl Grid {
    /// The cells that a line joins to any of these.
    #[inline]
    pub(crate) fn around<const N: usize>(self, bits: Bits<N>) -> Bits<N> {
        bits.up(1) | bits.down(1) | bits.up(self.stride) | bits.down(self.stride)
    }

    /// The cells with at least one of these on a diagonal, and those with at least two.
    #[inline]
    pub(crate) fn diagonal_to<const N: usize>(self, bits: Bits<N>) -> [Bits<N>; 2] {
        let (short, long) = (self.stride - 1, self.stride + 1);
        let [a, b, c, d] = [bits.up(short), bits.up(long), bits.down(short), bits.down(long)];
        [a | b | c | d, (a & b) | (c & d) | ((a | b) & (c | d))]
    }

    /// The cells of `within` that can be reached through it from those of `seeds`.
    pub(crate) fn flood<const N: usize>(self, seeds: Bits<N>, within: Bits<N>) -> Bits<N> {
        let mut reached = seeds & within;
        loop {
            let new = (self.around(reached) & within) - reached;
            if !new.any() {
                return reached;
            }
            reached |= new;
        }
    }

    /// The connected parts of `within` that hold any of `seeds`.
    #[inline]
    pub(crate) fn parts<const N: usize>(
        self,
        seeds: Bits<N>,
        within: Bits<N>,
    ) -> impl Iterator<Item = Bits<N>> {
        let mut rest = seeds & within;
        std::iter::from_fn(move || {
            let part = self.flood(Bits::of(rest.first()?), within);
            rest = rest - part;
            Some(part)
        })
    }
}
