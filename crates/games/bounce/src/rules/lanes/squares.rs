//! A set of squares in each lane of a vector.
//!
//! A lane has 32 bits, so the dark squares take one word and the light ones another, four bits a
//! rank. A square's neighbours are all in the other word. A flood that fills the words in turn
//! therefore goes two steps for the price of one.

use std::ops::{BitAnd, BitOr, Sub};

use fearless_simd::prelude::*;
use parlour_core::lanes::{Flags, Words, lowest_bit, ones_where};

/// By word: the squares with a neighbour one bit lower, and those with a neighbour one bit higher.
const SIDEWAYS: [[u32; 2]; 2] = [[0x0E0E_0E0E, 0x7070_7070], [0xE0E0_E0E0, 0x0707_0707]];

#[derive(Clone, Copy)]
pub(super) struct Squares<S: Simd>(pub(super) [Words<S>; 2]);

/// The word and the bit of a square, from its bit in a plain set.
fn place(index: usize) -> (usize, usize) {
    ((index + index / 8) % 2, index / 2)
}

impl<S: Simd> Squares<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn splat(simd: S, set: u64) -> Self {
        let mut words = [0; 2];
        for index in 0..64 {
            words[place(index).0] |= (set >> index & 1) << place(index).1;
        }
        Squares([Words::splat(simd, words[0] as u32), Words::splat(simd, words[1] as u32)])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn emptied(self) -> Self {
        Squares([Words::splat(self.0[0].simd, 0); 2])
    }

    pub(super) fn get(&self, lane: usize) -> u64 {
        let has = |index| u64::from(self.0[place(index).0][lane] >> place(index).1 & 1);
        (0..64).map(|index| has(index) << index).sum()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_empty(self) -> Flags<S> {
        (self.0[0] | self.0[1]).simd_eq(0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn sizes(self) -> [Words<S>; 2] {
        [self.0[0].count_ones(), self.0[1].count_ones()]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn count(self) -> Words<S> {
        self.sizes()[0] + self.sizes()[1]
    }

    /// These sets in the flagged lanes, and nothing in the others.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn only(self, flags: Flags<S>) -> Self {
        self & Squares([ones_where(flags); 2])
    }

    /// These sets, with `others` in the flagged lanes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn with(self, flags: Flags<S>, others: Self) -> Self {
        Squares([flags.select(others.0[0], self.0[0]), flags.select(others.0[1], self.0[1])])
    }

    /// One square of each set that has any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn first(self) -> Self {
        let [dark, light] = self.0;
        Squares([lowest_bit(dark), lowest_bit(light) & ones_where(dark.simd_eq(0))])
    }

    /// The squares of the other word that are next to those of one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn beside(self, word: usize) -> Words<S> {
        let (set, [lower, higher]) = (self.0[word], SIDEWAYS[word]);
        set | set << 4 | set >> 4 | (set & lower) >> 1 | (set & higher) << 1
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn neighbours(self) -> Self {
        Squares([self.beside(1), self.beside(0)])
    }

    /// These squares, and all that they are joined to through `within`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn flood(mut self, within: Self) -> Self {
        self.0[0] |= self.beside(1) & within.0[0];
        loop {
            self.0[1] |= self.beside(0) & within.0[1];
            let fresh = self.beside(1) & within.0[0] & !self.0[0];
            if fresh.simd_eq(0).all_true() {
                return self;
            }
            self.0[0] |= fresh;
        }
    }
}

impl<S: Simd> BitAnd for Squares<S> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bitand(self, other: Self) -> Self {
        Squares([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl<S: Simd> BitOr for Squares<S> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bitor(self, other: Self) -> Self {
        Squares([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl<S: Simd> Sub for Squares<S> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub(self, other: Self) -> Self {
        Squares([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }
}
