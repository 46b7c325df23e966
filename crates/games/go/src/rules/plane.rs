//! Bitboards, in as many words as a size class needs.
//!
//! Bit `row * STRIDE + column` stands for a point. Each row ends in a spare bit, so that a step
//! sideways never lands on the next row:
//!
//! ```text
//! 10 11 12 13 14 15 16 17 18 (19)
//!  0  1  2  3  4  5  6  7  8  (9)      two words: boards up to 9×9
//! ```

use std::array::from_fn;
use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, ControlFlow, Sub, SubAssign,
};

use crate::rules::point::Point;
use crate::rules::size::Size;

/// The words for a board up to 9×9.
pub(crate) const SMALL: usize = 2;
/// The words for a board up to 19×19.
pub(crate) const FULL: usize = 6;
/// The words for a board up to 25×25.
pub(crate) const HUGE: usize = 11;

/// A set of points. `a - b` is the set difference.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Plane<const WORDS: usize>(pub(crate) [u64; WORDS]);

impl<const WORDS: usize> Plane<WORDS> {
    pub(crate) const EMPTY: Self = Plane([0; WORDS]);

    pub(crate) const STRIDE: usize = match WORDS {
        SMALL => 10,
        FULL => 20,
        _ => 26,
    };

    /// Every point of a board that fits this class.
    pub(crate) fn board(size: Size) -> Self {
        Self::of_rows(size.height().into(), |_| (1 << size.width()) - 1)
    }

    /// The same points in another class, which they must fit.
    pub(crate) fn resized<const OTHER: usize>(self) -> Plane<OTHER> {
        let lines = Self::STRIDE.min(Plane::<OTHER>::STRIDE) - 1;
        Plane::of_rows(lines, |row| self.bits_from(row * Self::STRIDE) & ((1 << lines) - 1))
    }

    pub(crate) fn of_rows(rows: usize, bits_of: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; WORDS];
        for row in 0..rows {
            let first = row * Self::STRIDE;
            let bits = u128::from(bits_of(row)) << (first % 64);
            words[first / 64] |= bits as u64;
            if let Some(next) = words.get_mut(first / 64 + 1) {
                *next |= (bits >> 64) as u64;
            }
        }
        Plane(words)
    }

    /// The 64 bits from `first` up, which may have wrapped below 0.
    #[inline(always)]
    pub(crate) fn bits_from(&self, first: usize) -> u64 {
        let word = |bit: usize| u128::from(*self.0.get(bit / 64).unwrap_or(&0));
        ((word(first) | word(first.wrapping_add(64)) << 64) >> (first % 64)) as u64
    }

    #[inline(always)]
    pub(crate) fn bit(index: usize) -> Self {
        Plane(from_fn(|word| u64::from(word == index / 64) << (index % 64)))
    }

    #[inline(always)]
    pub(crate) fn of(point: Point) -> Self {
        Self::bit(point.index(Self::STRIDE))
    }

    /// Whether it holds a point that fits this class.
    #[inline(always)]
    pub(crate) fn contains(&self, point: Point) -> bool {
        self.has(point.index(Self::STRIDE))
    }

    #[inline(always)]
    pub(crate) fn has(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    #[inline(always)]
    pub(crate) fn flip(&mut self, index: usize) {
        self.0[index / 64] ^= 1 << (index % 64);
    }

    /// The neighbours of one point that are in the set.
    #[inline(always)]
    pub(crate) fn beside(&self, index: usize) -> Beside {
        let cross = 1 | 0b101 << (Self::STRIDE - 1) | 1 << (2 * Self::STRIDE);
        let first = index.wrapping_sub(Self::STRIDE);
        Beside { first, bits: self.bits_from(first) & cross }
    }

    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        self.0.iter().fold(0, |bits, word| bits | word) != 0
    }

    /// Whether it holds two points or more. This needs no population count.
    #[inline(always)]
    pub(crate) fn several(self) -> bool {
        let (mut seen, mut again) = (0, 0);
        for word in self.0 {
            again |= word & (word.wrapping_sub(1) | seen);
            seen |= 0u64.wrapping_sub(u64::from(word != 0));
        }
        again != 0
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The lowest point alone, or nothing.
    #[inline(always)]
    pub(crate) fn lowest(self) -> Self {
        let mut wanted = u64::MAX;
        Plane(from_fn(|index| {
            let word = self.0[index] & wanted;
            wanted &= u64::from(word != 0).wrapping_sub(1);
            word & word.wrapping_neg()
        }))
    }

    #[inline(always)]
    pub(crate) fn first(self) -> Option<Point> {
        self.visit(ControlFlow::Break).break_value().map(Self::point)
    }

    /// The point that has `skip` others below it.
    #[inline(always)]
    pub(crate) fn nth(self, skip: usize) -> Option<Point> {
        // A random `skip` would defeat any branch, so both searches only count.
        let (mut word, mut passed, mut seen) = (0, 0, 0);
        for bits in self.0 {
            seen += bits.count_ones() as usize;
            word += usize::from(seen <= skip);
            passed = select_unpredictable(seen <= skip, seen, passed);
        }
        let (bits, mut bit) = (*self.0.get(word)?, 0);
        for step in [32, 16, 8, 4, 2, 1] {
            let below = (bits << (64 - bit - step)).count_ones() as usize;
            bit += select_unpredictable(passed + below <= skip, step, 0);
        }
        Some(Self::point(word * 64 + bit))
    }

    #[inline(always)]
    pub(crate) fn point(index: usize) -> Point {
        Point::at_index(index, Self::STRIDE)
    }

    /// Calls `visit` with the index of each point, lowest first, until it breaks.
    #[inline(always)]
    pub(crate) fn visit<B>(self, mut visit: impl FnMut(usize) -> ControlFlow<B>) -> ControlFlow<B> {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(index * 64 + word.trailing_zeros() as usize)?;
                word &= word - 1;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    pub(crate) fn for_each(self, mut visit: impl FnMut(usize)) {
        let _: ControlFlow<()> = self.visit(
            #[inline(always)]
            |index| {
                visit(index);
                ControlFlow::Continue(())
            },
        );
    }

    #[inline(always)]
    fn raised(self, by: usize) -> Self {
        let carry = |word: usize| {
            if word > 0 { self.0[word - 1] >> (64 - by) } else { 0 }
        };
        Plane(from_fn(|word| self.0[word] << by | carry(word)))
    }

    #[inline(always)]
    fn lowered(self, by: usize) -> Self {
        let carry = |word: usize| {
            if word + 1 < WORDS { self.0[word + 1] << (64 - by) } else { 0 }
        };
        Plane(from_fn(|word| self.0[word] >> by | carry(word)))
    }

    /// The set moved one step along the lines, each way. Points may land off the board.
    #[inline(always)]
    pub(crate) fn steps(self) -> [Self; 4] {
        [self.raised(1), self.lowered(1), self.raised(Self::STRIDE), self.lowered(Self::STRIDE)]
    }

    /// The set moved one step diagonally, each way. Points may land off the board.
    #[inline(always)]
    pub(crate) fn diagonal_steps(self) -> [Self; 4] {
        let (short, long) = (Self::STRIDE - 1, Self::STRIDE + 1);
        [self.raised(short), self.lowered(short), self.raised(long), self.lowered(long)]
    }

    /// Whatever is next to a point of the set, on the board or off it.
    #[inline(always)]
    pub(crate) fn around(self) -> Self {
        let [a, b, c, d] = self.steps();
        a | b | c | d
    }

    /// The points that are in two or more of the sets.
    #[inline(always)]
    pub(crate) fn in_two([a, b, c, d]: [Self; 4]) -> Self {
        (a & b) | (c & d) | ((a | b) & (c | d))
    }

    /// The set with every point that it reaches through `within`.
    #[inline(always)]
    pub(crate) fn flood(mut self, within: Self) -> Self {
        loop {
            let fresh = (self.around() & within) - self;
            if !fresh.any() {
                return self;
            }
            self |= fresh;
        }
    }
}

impl Plane<SMALL> {
    /// The set, or else nothing, with no branch.
    #[inline(always)]
    pub(super) fn only_if(self, is_wanted: bool) -> Self {
        self & Plane([u64::from(is_wanted).wrapping_neg(); SMALL])
    }

    /// The indices of the lowest point and the highest, of a set that has any.
    #[inline(always)]
    pub(super) fn ends(self) -> [usize; 2] {
        let bits = u128::from(self.0[0]) | u128::from(self.0[1]) << 64;
        [bits.trailing_zeros() as usize, 127 ^ bits.leading_zeros() as usize]
    }
}

/// Some of the four neighbours of a point, which it yields by index.
#[derive(Clone, Copy)]
pub(crate) struct Beside {
    first: usize,
    bits: u64,
}

impl Beside {
    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.bits == 0
    }

    #[inline(always)]
    pub(crate) fn several(self) -> bool {
        self.bits & self.bits.wrapping_sub(1) != 0
    }

    /// Those that are not among other neighbours of the same point.
    #[inline(always)]
    pub(crate) fn without(self, other: Beside) -> Beside {
        Beside { bits: self.bits & !other.bits, ..self }
    }
}

impl Iterator for Beside {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let bit = (self.bits != 0).then_some(self.bits.trailing_zeros() as usize)?;
        self.bits &= self.bits - 1;
        Some(self.first.wrapping_add(bit))
    }
}

impl<const WORDS: usize> PartialEq for Plane<WORDS> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        !((*self - *other) | (*other - *self)).any()
    }
}

impl<const WORDS: usize> Hash for Plane<WORDS> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

macro_rules! word_by_word {
    ($($op:ident $method:ident, $assign:ident $assign_method:ident: $combine:expr;)*) => {$(
        impl<const WORDS: usize> $op for Plane<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Plane(from_fn(|word| $combine(self.0[word], other.0[word])))
            }
        }

        impl<const WORDS: usize> $assign for Plane<WORDS> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

word_by_word! {
    BitAnd bitand, BitAndAssign bitand_assign: u64::bitand;
    BitOr bitor, BitOrAssign bitor_assign: u64::bitor;
    BitXor bitxor, BitXorAssign bitxor_assign: u64::bitxor;
    Sub sub, SubAssign sub_assign: without;
}

#[inline(always)]
fn without(word: u64, other: u64) -> u64 {
    word & !other
}
