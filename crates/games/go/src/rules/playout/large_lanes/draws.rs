//! The point that each lane has drawn, and what a stone would do there.

use fearless_simd::prelude::*;
use fearless_simd::{mask16x16, u16x16};
use parlour_core::lanes::{LANES, Words};

use super::chains::{Chains, ONE_PARKED, ONE_STONE, PARKING, Plain};
use crate::rules::playout::board;

/// A cell takes half a word, so those of all the lanes fit one register of AVX2.
pub(super) type Halves<S> = u16x16<S>;

/// A flag for each side of each lane's point: bit `side * LANES + lane`.
pub(super) type BySide = u64;

pub(super) const STONE: u16 = board::STONE as u16;
const EMPTY: u16 = board::EMPTY as u16;
const EDGE: u16 = board::EDGE as u16;

/// In the upper half of a chain's counts: the bits of its stones, and the shift to its parked liberties.
const STONES: u16 = (ONE_PARKED / ONE_STONE - 1) as u16;
const PARKED: u32 = STONES.count_ones();

/// The points, with their surroundings by side.
pub(super) struct Draws<S: Simd> {
    /// Its place in the list of empty points.
    pub(super) place: Halves<S>,
    pub(super) at: Halves<S>,
    pub(super) around: [Halves<S>; 4],
    diagonals: [Halves<S>; 4],
    counts: [Words<S>; 4],
}

/// What a stone would do.
pub(super) struct Effects<S: Simd> {
    /// Whether it is a suicide, or fills one of the mover's eyes.
    pub(super) is_senseless: mask16x16<S>,
    /// Whether it is an eye whose chains all have another liberty.
    pub(super) is_safe_eye: mask16x16<S>,
    /// The longest chain that it joins, or else its own.
    pub(super) chain: Halves<S>,
    /// The lower and the upper half of the counts of all that it joins.
    pub(super) counts: [Halves<S>; 2],
    /// The point of the ko that it starts, or 0.
    pub(super) ko: Halves<S>,
    /// The other chains that it joins, and those that it captures, each once.
    pub(super) merged: BySide,
    pub(super) captured: BySide,
    /// Whether an enemy's eye is parked on its diagonal, or a chain there may be left with one
    /// liberty, which is parked.
    pub(super) may_spoil_an_eye: mask16x16<S>,
}

impl<S: Simd> Draws<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(simd: S) -> Self {
        let four @ [place, at, ..] = [Halves::splat(simd, 0); 4];
        Draws { place, at, around: four, diagonals: four, counts: [Words::splat(simd, 0); 4] }
    }

    /// Draws on each board from the points that it has not yet `refused`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn gather(
        &mut self,
        boards: &mut [Chains; LANES],
        random: Words<S>,
        refused: Halves<S>,
    ) {
        for (lane, board) in boards.iter_mut().enumerate() {
            let last = board.listed_count - usize::from(refused[lane]);
            let place = last - ((u64::from(random[lane]) * last as u64) >> 32) as usize;
            let at = board.set_aside(place, last);
            (self.place[lane], self.at[lane]) = (last as u16, at as u16);
        }
        // A loop of its own has more boards' cache misses under way at once.
        for (lane, board) in boards.iter_mut().enumerate() {
            let at = self.at[lane].into();
            for side in 0..4 {
                let cell = board.cell(Plain::neighbours(at)[side]);
                (self.around[side][lane], self.counts[side][lane]) =
                    (cell as u16, *board.counts(cell));
                self.diagonals[side][lane] = board.cell(Plain::diagonals(at)[side]) as u16;
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn judge(&self, mover: Halves<S>) -> Effects<S> {
        let (around, enemy) = (&self.around, mover ^ STONE);
        let nothing = Halves::splat(mover.simd, 0);
        // By side: the counts once the point is taken, and whether an earlier side has that chain.
        let [mut left, mut upper, mut is_repeat] = [[nothing; 4]; 3];
        for side in 0..4 {
            let (low, high) = self.counts[side].split();
            (left[side], upper[side]) = (low.narrow(high) - 1, (low >> 16).narrow(high >> 16));
            for earlier in 0..side {
                let is_same = ones(around[earlier].simd_eq(around[side]));
                (left[side], left[earlier]) = (left[side] + is_same, left[earlier] + is_same);
                is_repeat[side] |= is_same;
            }
        }

        let (mut chain, mut counts) = (mover | self.at, [nothing, nothing + 1]);
        let [mut smothered, mut breathing, mut captives, mut ko, mut longest] = [nothing; 5];
        let (mut friends, mut captured, mut spoilt) = ([nothing; 4], 0, nothing);
        for side in 0..4 {
            let (cell, stones) = (around[side], upper[side] & STONES);
            let (first, has_none) = (cell & !is_repeat[side], ones(left[side].simd_eq(0)));
            (smothered, breathing) = (smothered | cell & has_none, breathing | cell & !has_none);
            let (is_friend, is_enemy) = (has(first, mover), has(first, enemy));
            let is_longest = (stones & is_friend).cast_signed().simd_gt(longest.cast_signed());
            (chain, longest) = (is_longest.select(cell, chain), longest.max(stones & is_friend));
            counts[0] += (left[side] & is_friend) - has(cell, nothing + EMPTY);
            counts[1] += upper[side] & is_friend;
            let is_captured = has_none & is_enemy;
            (captives, ko) = (captives + (stones & is_captured), ko | cell & is_captured);
            friends[side] = is_friend;
            captured |= by_side(is_captured, side);
            spoilt |= cell & ones(is_besieged([left[side], upper[side]]));
        }

        let kinds = smothered | breathing;
        let (mut flaws, mut merged) = (enemy & has(kinds, nothing + EDGE), 0);
        for side in 0..4 {
            flaws += self.diagonals[side] & enemy;
            spoilt |= self.diagonals[side] << PARKING;
            merged |= by_side(friends[side] & !ones(around[side].simd_eq(chain)), side);
        }
        let is_eye = (kinds & (enemy | EMPTY) | flaws & !enemy).simd_eq(0);
        let is_suicide = (kinds & EMPTY | smothered & enemy | breathing & mover).simd_eq(0);
        let is_ko = captives.simd_eq(1) & counts[0].simd_eq(0) & counts[1].simd_eq(1);
        Effects {
            is_senseless: is_eye | is_suicide,
            is_safe_eye: is_eye & (smothered & mover).simd_eq(0),
            chain,
            counts,
            // A lone stone is its own root.
            ko: (ko ^ enemy) & ones(is_ko),
            merged,
            captured,
            may_spoil_an_eye: (spoilt & enemy).simd_eq(enemy) | is_besieged(counts),
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn ones<S: Simd>(flags: mask16x16<S>) -> Halves<S> {
    flags.to_vector().cast_unsigned()
}

/// All ones where a cell has this flag.
#[cfg_attr(not(debug_assertions), inline(always))]
fn has<S: Simd>(cells: Halves<S>, flag: Halves<S>) -> Halves<S> {
    ones((cells & flag).simd_eq(flag))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn by_side<S: Simd>(ones: Halves<S>, side: usize) -> BySide {
    mask16x16::from_vector(ones.cast_signed()).to_bitmask() << (side * LANES)
}

/// Whether a chain's liberties are all parked, and so few that they may be one point.
#[cfg_attr(not(debug_assertions), inline(always))]
fn is_besieged<S: Simd>([liberties, upper]: [Halves<S>; 2]) -> mask16x16<S> {
    (liberties ^ upper >> PARKED | (liberties - 1) >> 2).simd_eq(0)
}
