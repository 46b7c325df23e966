//! Playing several games at once, one in each lane of a vector.
//!
//! One game waits on its own last result and on mispredicted branches. Sixteen in step share
//! each instruction and each branch. The vectors are [`fearless_simd`]'s, which has the same
//! results on x86, ARM and wasm. A game brings such code in through
//! [`Game::count_sequences`](crate::Game::count_sequences) and
//! [`Game::tally_playouts`](crate::Game::tally_playouts).
//!
//! Such code must be inlined to be fast, but not in a debug build: there every inlined vector has
//! a stack slot of its own, and a frame would take megabytes.

use std::ops::Range;

pub use fearless_simd;
use fearless_simd::prelude::*;
use fearless_simd::{Level, mask32x16, u32x16};

use crate::{Outcome, Playout, Rng, Tally};

/// The games that go in step. It is the same on every processor, so tests cover them all.
pub const LANES: usize = 16;

/// A word for each lane.
pub type Words<S> = u32x16<S>;

/// A flag for each lane.
pub type Flags<S> = mask32x16<S>;

// A `cfg` in the macro itself would be checked in each crate that uses it.
#[doc(hidden)]
pub const USES_AVX512: bool = !cfg!(disable_dispatch_avx512);

/// Evaluates an expression with `simd` as the best instructions that a [`Level`] has. Only what is
/// inlined into it gains, as with [`accelerated`](crate::accelerated).
///
/// On x86-64 it is compiled for AVX-512, AVX2 and SSE2. `fearless_simd::dispatch` adds SSE4.2, which
/// few processors need and which takes longest to compile. As there, `--cfg disable_dispatch_avx512`
/// in `RUSTFLAGS` leaves out AVX-512.
///
/// ```
/// use parlour_core::lanes::fearless_simd::{Level, prelude::*};
/// use parlour_core::lanes::{Words, lowest_bit};
///
/// let lowest = parlour_core::vectorised!(Level::new(), simd => {
///     lowest_bit(Words::from_fn(simd, |lane| 6 * lane as u32)).to_array()
/// });
/// assert_eq!(lowest[..4], [0, 2, 4, 2]);
/// ```
#[macro_export]
macro_rules! vectorised {
    ($level:expr, $simd:ident => $work:expr) => {{
        let level: $crate::lanes::fearless_simd::Level = $level;
        #[cfg(target_arch = "x86_64")]
        let done = match (level.as_avx512(), level.as_avx2(), level.as_sse2()) {
            (Some($simd), _, _) if $crate::lanes::USES_AVX512 => $crate::vectorised!(@with $simd, $work),
            (_, Some($simd), _) => $crate::vectorised!(@with $simd, $work),
            (_, _, Some($simd)) => $crate::vectorised!(@with $simd, $work),
            _ => unreachable!("every x86-64 processor has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let done = $crate::lanes::fearless_simd::dispatch!(level, $simd => $work);
        done
    }};
    (@with $simd:ident, $work:expr) => {
        $crate::lanes::fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $work,
        )
    };
}

/// Each level of instructions that [`vectorised`] can use on this processor, for tests to compare.
pub fn levels() -> Vec<Level> {
    let mut levels = vec![Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx512().and(Level::new().as_avx2()).map(Level::Avx2));
    levels.push(Level::baseline());
    levels
}

/// The lanes whose bits are set, as in [`SimdMask::to_bitmask`].
#[inline(always)]
pub fn lanes_in(mut bitmask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lane = (bitmask != 0).then(|| bitmask.trailing_zeros() as usize)?;
            bitmask &= bitmask - 1;
            Some(lane % LANES)
        },
    )
}

/// All ones in the flagged lanes, and zeros in the others.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn ones_where<S: Simd>(flags: Flags<S>) -> Words<S> {
    flags.to_vector().cast_unsigned()
}

/// In each lane, the lowest bit alone.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn lowest_bit<S: Simd>(set: Words<S>) -> Words<S> {
    set & !(set - 1)
}

/// In each lane, which of the sets has the bit with `skip` others before it, and that bit alone.
/// All are empty where the sets have too few. `sizes` are their population counts.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn nth_bit<S: Simd, const N: usize>(
    mut sets: [Words<S>; N],
    sizes: [Words<S>; N],
    mut skip: Words<S>,
) -> [Words<S>; N] {
    let nothing = Words::splat(skip.simd, 0);
    let (mut chosen, mut rest) = (nothing, nothing);
    for at in 0..N {
        // Once `skip` has wrapped, it is too large for any later set.
        let is_here = ones_where(skip.simd_lt(sizes[at]));
        sets[at] &= is_here;
        (chosen, rest, skip) = (chosen | sets[at], rest | skip & is_here, skip - sizes[at]);
    }
    let bit = nth_in_word(chosen, rest);
    for set in &mut sets {
        *set &= bit;
    }
    sets
}

/// A binary search through the counts of each half, quarter and so on.
#[cfg_attr(not(debug_assertions), inline(always))]
fn nth_in_word<S: Simd>(set: Words<S>, mut skip: Words<S>) -> Words<S> {
    let twos = set - (set >> 1 & 0x5555_5555);
    let fours = (twos & 0x3333_3333) + (twos >> 2 & 0x3333_3333);
    let eights = (fours + (fours >> 4)) & 0x0F0F_0F0F;
    let sixteens = eights + (eights >> 8);
    let mut place = Words::splat(set.simd, 0);
    for (counts, width) in [(sixteens, 16), (eights, 8), (fours, 4), (twos, 2), (set, 1)] {
        let below = counts >> place & ((1 << width) - 1) & 31;
        let is_above = !ones_where(skip.cast_signed().simd_lt(below.cast_signed()));
        (skip, place) = (skip - (below & is_above), place | is_above & width);
    }
    Words::splat(set.simd, 1) << place
}

/// Numbered playouts that take turns in the lanes: their chance, their lengths and their tally.
#[derive(Clone, Debug)]
pub struct Playouts<S: Simd> {
    /// The moves that each lane's game has had.
    pub moves: Words<S>,
    /// A generator for each lane: xoroshiro64*, whose words fit the lanes.
    rng: [Words<S>; 2],
    busy: u64,
    playing: [u64; LANES],
    waiting: Range<u64>,
    seed: u64,
    tally: Tally,
}

impl<S: Simd> Playouts<S> {
    /// The playouts with these numbers, none of them begun.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(simd: S, waiting: Range<u64>, seed: u64) -> Playouts<S> {
        let (moves, tally) = (Words::splat(simd, 0), Tally::default());
        Playouts { moves, rng: [moves; 2], busy: 0, playing: [0; LANES], waiting, seed, tally }
    }

    /// Begins a playout in each idle lane, while any is left. The game must set those lanes up.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn begin(&mut self) -> Flags<S> {
        let before = self.busy;
        for (lane, number) in lanes_in(!before & ((1 << LANES) - 1)).zip(&mut self.waiting) {
            let state = Rng::stream(self.seed, number).next_u64().max(1);
            (self.rng[0][lane], self.rng[1][lane]) = (state as u32, (state >> 32) as u32);
            (self.playing[lane], self.busy) = (number, self.busy | 1 << lane);
        }
        let is_new = Flags::from_bitmask(self.moves.simd, self.busy ^ before);
        self.moves &= !ones_where(is_new);
        is_new
    }

    /// The lanes that have a playout, as a bitmask.
    #[inline(always)]
    pub fn busy(&self) -> u64 {
        self.busy
    }

    /// The number of a lane's playout.
    #[inline(always)]
    pub fn number(&self, lane: usize) -> u64 {
        self.playing[lane]
    }

    /// Counts a lane's playout, and frees the lane.
    #[inline(always)]
    pub fn end(&mut self, lane: usize, outcome: Option<Outcome>) {
        self.tally.record(Playout::new(self.moves[lane], outcome));
        self.busy &= !(1 << lane);
    }

    /// The playouts that have ended.
    #[inline(always)]
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// 32 random bits for each lane. The high ones are the best.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn random_bits(&mut self) -> Words<S> {
        let [first, second] = self.rng;
        let mixed = first ^ second;
        self.rng = [(first << 26 | first >> 6) ^ mixed ^ mixed << 9, mixed << 13 | mixed >> 19];
        first * 0x9E37_79BB
    }

    /// A number in `0..bound` for each lane, or 0 if that is empty. A bound is at most 2¹⁶, and no
    /// value's chance is off by more than 2⁻³².
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn below(&mut self, bound: Words<S>) -> Words<S> {
        let bits = self.random_bits();
        // The high word of a product, from the products of its halves.
        ((bits >> 16) * bound + (((bits & 0xFFFF) * bound) >> 16)) >> 16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nth_bit_is_that_of_a_plain_count() {
        let rng = &mut Rng::new(1);
        for (level, skip) in levels().into_iter().flat_map(|it| (0..66).map(move |n| (it, n))) {
            let mut sets: [u64; LANES] = std::array::from_fn(|_| rng.next_u64());
            (sets[0], sets[1], sets[2]) = (0, u64::MAX, sets[2] & sets[3] & sets[4]);
            let [low, high] = vectorised!(level, simd => {
                let half = |shift| Words::from_fn(simd, |lane| (sets[lane] >> shift) as u32);
                let sets = [half(0), half(32)];
                nth_bit(sets, sets.map(|it| it.count_ones()), Words::splat(simd, skip))
                    .map(|it| it.to_array())
            });
            for (lane, set) in sets.into_iter().enumerate() {
                let plain =
                    (0..64).map(|at| set & 1 << at).filter(|&it| it != 0).nth(skip as usize);
                assert_eq!(u64::from(high[lane]) << 32 | u64::from(low[lane]), plain.unwrap_or(0));
            }
        }
    }

    #[test]
    fn draws_are_even_and_depend_on_the_number_alone() {
        let draws = |level, first| -> Vec<[u32; LANES]> {
            vectorised!(level, simd => {
                let mut rng = Playouts::new(simd, first..99, 7);
                rng.begin();
                (0..9000).map(|_| rng.below(Words::splat(simd, 9)).to_array()).collect()
            })
        };
        let (early, mut pairs) = (draws(Level::new(), 0), [[0; 9]; 9]);
        for level in levels() {
            assert!(early.iter().map(|it| it[5]).eq(draws(level, 5).iter().map(|it| it[0])));
        }
        for [one, next] in early.array_windows() {
            (0..LANES).for_each(|lane| pairs[one[lane] as usize][next[lane] as usize] += 1);
        }
        // The mean is 1,778, and the standard deviation 42.
        assert!(pairs.as_flattened().iter().all(|count| (1610..1946).contains(count)), "{pairs:?}");
    }
}
