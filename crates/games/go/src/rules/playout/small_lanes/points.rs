//! A set of points in each lane of a vector.
//!
//! The rows take turns in three words, ten bits each, so that most steps up or down need no shift:
//!
//! ```text
//! word 0: rows 0, 3, 6     word 1: rows 1, 4, 7     word 2: rows 2, 5, 8
//! ```

use std::ops::{BitAnd, BitOr, Sub};

use fearless_simd::prelude::*;
use parlour_core::lanes::{Flags, Words, lowest_bit, ones_where};

use crate::rules::plane::{Plane, SMALL};

const STRIDE: usize = Plane::<SMALL>::STRIDE;
const ROW: u32 = (1 << STRIDE) - 1;

#[derive(Clone, Copy)]
pub(super) struct Points<S: Simd>(pub(super) [Words<S>; 3]);

impl<S: Simd> Points<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn splat(simd: S, plane: Plane<SMALL>) -> Self {
        let mut words = [0; 3];
        for row in 0..9 {
            words[row % 3] |= (plane.bits_from(row * STRIDE) as u32 & ROW) << (row / 3 * STRIDE);
        }
        let [a, b, c] = words;
        Points([Words::splat(simd, a), Words::splat(simd, b), Words::splat(simd, c)])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn emptied(self) -> Self {
        Points([Words::splat(self.0[0].simd, 0); 3])
    }

    pub(super) fn get(&self, lane: usize) -> Plane<SMALL> {
        Plane::of_rows(9, |row| (self.0[row % 3][lane] >> (row / 3 * STRIDE) & ROW).into())
    }

    /// The three words laid over each other.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn folded(self) -> Words<S> {
        self.0[0] | self.0[1] | self.0[2]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_empty(self) -> Flags<S> {
        self.folded().simd_eq(0)
    }

    /// Whether any lane has a point.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn any(self) -> bool {
        self.is_empty().any_false()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has_one_at_most(self) -> Flags<S> {
        let ([a, b, c], folded) = (self.0, self.folded());
        (folded & (folded - 1) | a & b | (a | b) & c).simd_eq(0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn len(self) -> Words<S> {
        self.0[0].count_ones() + self.0[1].count_ones() + self.0[2].count_ones()
    }

    /// These sets in the flagged lanes, and nothing in the others.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn only(self, flags: Flags<S>) -> Self {
        self & Points([ones_where(flags); 3])
    }

    /// One point of each set that has any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn first(self) -> Self {
        let ([a, b, c], bit) = (self.0, lowest_bit(self.folded()));
        Points([a & bit, b & bit & !a, c & bit & !(a | b)])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn up(self) -> Self {
        Points([self.0[2] << STRIDE as u32, self.0[0], self.0[1]])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn down(self) -> Self {
        Points([self.0[1], self.0[2], self.0[0] >> STRIDE as u32])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn left(self) -> Self {
        Points([self.0[0] >> 1, self.0[1] >> 1, self.0[2] >> 1])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn right(self) -> Self {
        Points([self.0[0] << 1, self.0[1] << 1, self.0[2] << 1])
    }

    /// Whatever is next to a point of the set, on the board or off it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn around(self) -> Self {
        self.up() | self.down() | self.left() | self.right()
    }

    /// The set with its neighbours `within`, and some beyond: each word sees the last one's gains.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn grown(mut self, within: Self) -> Self {
        self.0[0] |= self.around().0[0] & within.0[0];
        self.0[1] |= self.around().0[1] & within.0[1];
        self.0[2] |= self.around().0[2] & within.0[2];
        self
    }

    /// The set with every point that it reaches through `within`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn flood(mut self, within: Self) -> Self {
        loop {
            self = self.grown(within);
            let fresh = (self.around() & within) - self;
            if !fresh.any() {
                return self;
            }
            self = self | fresh;
        }
    }
}

impl<S: Simd> BitAnd for Points<S> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bitand(self, Points([a, b, c]): Self) -> Self {
        Points([self.0[0] & a, self.0[1] & b, self.0[2] & c])
    }
}

impl<S: Simd> BitOr for Points<S> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bitor(self, Points([a, b, c]): Self) -> Self {
        Points([self.0[0] | a, self.0[1] | b, self.0[2] | c])
    }
}

impl<S: Simd> Sub for Points<S> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub(self, Points([a, b, c]): Self) -> Self {
        self & Points([!a, !b, !c])
    }
}
