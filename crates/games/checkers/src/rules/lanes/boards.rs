//! A board in each lane of a vector, and their moves.
//!
//! A lane has 32 bits, so the [bitboard](crate::rules::bitboard)'s gaps are squeezed out. Of a
//! square's two steps up, one is then *straight*, a shift by 4, and the other *skew*, by 5 or 3
//! according to its row. A diagonal takes the two by turns.
//!
//! ```text
//!     15  14  13  12
//!   11  10  09  08
//!     07  06  05  04
//!   03  02  01  00
//! ```
//!
//! Jumps that may fork, and a king's that go on, are rare, and are left to the plain generator.

use fearless_simd::prelude::*;
use parlour_core::lanes::{Flags, Words, ones_where};

use crate::Colour;
use crate::rules::bitboard::crowning_row;
use crate::rules::board::{Army, Board};

/// The squares whose skew step up is by 5, and those whose is by 3.
const BY_FIVE: u32 = 0x0707_0707;
const BY_THREE: u32 = 0xE0E0_E0E0;

/// The mover's pieces, the enemy's, and the kings of both.
pub(super) type Packed = [u32; 3];

#[inline(always)]
const fn squeezed(set: u64) -> u32 {
    (set & 0xFF | set >> 1 & 0xFF00 | set >> 2 & 0xFF_0000 | set >> 3 & 0xFF00_0000) as u32
}

#[inline(always)]
fn spread(set: u32) -> u64 {
    let set = u64::from(set);
    set & 0xFF | (set & 0xFF00) << 1 | (set & 0xFF_0000) << 2 | (set & 0xFF00_0000) << 3
}

#[inline(always)]
pub(super) fn packed(Board { own, enemy, .. }: &Board) -> Packed {
    [squeezed(own.pieces), squeezed(enemy.pieces), squeezed(own.kings | enemy.kings)]
}

#[inline(always)]
pub(super) fn unpacked([own, enemy, kings]: Packed, side: Colour) -> Board {
    let (own, enemy, kings) = (spread(own), spread(enemy), spread(kings));
    let army = |pieces| Army { pieces, kings: pieces & kings };
    Board { own: army(own), enemy: army(enemy), side }
}

#[inline(never)]
pub(super) fn count_plainly(board: Packed, side: Colour) -> u32 {
    unpacked(board, side).count_moves()
}

/// A way to step: straight or skew, toward the row where a side is crowned.
#[derive(Clone, Copy)]
pub(super) struct Way {
    toward: Colour,
    is_skew: bool,
}

impl Way {
    /// The two ways of a side's men, and then the two that only its kings have.
    #[inline(always)]
    pub(super) const fn all(side: Colour) -> [Way; 4] {
        let ahead = Way { toward: side, is_skew: false };
        [ahead, ahead.onward(), ahead.back(), ahead.back().onward()]
    }

    /// The next step along the same diagonal.
    #[inline(always)]
    const fn onward(self) -> Way {
        Way { is_skew: !self.is_skew, ..self }
    }

    #[inline(always)]
    const fn back(self) -> Way {
        Way { toward: self.toward.opponent(), ..self }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step<S: Simd>(self, set: Words<S>) -> Words<S> {
        match (self.toward, self.is_skew) {
            (Colour::Black, false) => set << 4,
            (Colour::White, false) => set >> 4,
            (Colour::Black, true) => (set & BY_FIVE) << 5 | (set & BY_THREE) << 3,
            (Colour::White, true) => set >> 5 & BY_FIVE | set >> 3 & BY_THREE,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn jump<S: Simd>(self, set: Words<S>) -> Words<S> {
        self.onward().step(self.step(set))
    }

    /// Every square that is a jump back from these, and a few more.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn about_a_jump_back<S: Simd>(self, set: Words<S>) -> Words<S> {
        match self.toward {
            Colour::Black => set >> 7 | set >> 9,
            Colour::White => set << 7 | set << 9,
        }
    }
}

/// Boards with the same side to move.
#[derive(Clone, Copy)]
pub(super) struct Boards<S: Simd> {
    pub(super) own: Words<S>,
    pub(super) enemy: Words<S>,
    pub(super) kings: Words<S>,
}

/// The first steps or jumps of the legal moves, along the first `WAYS` of [`Way::all`].
pub(super) struct Choices<S: Simd, const WAYS: usize> {
    /// By way, the pieces that may go.
    pub(super) movers: [Words<S>; WAYS],
    pub(super) is_jump: Flags<S>,
    /// By way, the squares from which a piece could jump.
    springboards: [Words<S>; WAYS],
}

impl<S: Simd> Boards<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn splat(simd: S, [own, enemy, kings]: Packed) -> Self {
        let (own, enemy) = (Words::splat(simd, own), Words::splat(simd, enemy));
        Boards { own, enemy, kings: Words::splat(simd, kings) }
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Packed {
        [self.own[lane], self.enemy[lane], self.kings[lane]]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, board: Packed) {
        [self.own[lane], self.enemy[lane], self.kings[lane]] = board;
    }

    /// These boards, with `others` in the flagged lanes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn with(&self, flags: Flags<S>, others: Self) -> Self {
        Boards {
            own: flags.select(others.own, self.own),
            enemy: flags.select(others.enemy, self.enemy),
            kings: flags.select(others.kings, self.kings),
        }
    }

    /// If not, two ways are enough.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has_own_kings(&self) -> bool {
        (self.own & self.kings).simd_eq(0).any_false()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn choices<const WAYS: usize>(&self, side: Colour) -> Choices<S, WAYS> {
        let (ways, vacant) = (Way::all(side), !(self.own | self.enemy));
        let pieces = [self.own, self.own & self.kings];
        let (mut movers, mut springboards) = ([vacant; WAYS], [vacant; WAYS]);
        let mut jumpers = Words::splat(vacant.simd, 0);
        for way in 0..WAYS {
            movers[way] = ways[way].back().step(vacant);
        }
        for way in 0..WAYS {
            springboards[way] = ways[way].back().step(self.enemy & movers[way ^ 1]);
            jumpers |= springboards[way] & pieces[way / 2];
        }
        let is_step = jumpers.simd_eq(0);
        for way in 0..WAYS {
            movers[way] = (movers[way] & ones_where(is_step) | springboards[way]) & pieces[way / 2];
        }
        Choices { movers, is_jump: !is_step, springboards }
    }

    /// Where a piece that goes one `way` passes or stops first, and where it lands.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn path(from: Words<S>, way: Way, is_jump: Flags<S>) -> [Words<S>; 2] {
        let next = way.step(from);
        [next, is_jump.select(way.onward().step(next), next)]
    }

    /// The boards after a move along a [path](Boards::path).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn after(&self, side: Colour, from: Words<S>, [passed, to]: [Words<S>; 2]) -> Self {
        let is_man = ones_where((from & self.kings).simd_eq(0));
        let crowned = to & !(is_man & !squeezed(crowning_row(side)));
        let kings = self.kings & !(from | passed) | crowned;
        Boards { own: self.enemy & !passed, enemy: self.own ^ from ^ to, kings }
    }
}

impl<S: Simd, const WAYS: usize> Choices<S, WAYS> {
    /// A [path](Boards::path) with any jumps that must follow it, unless it may fork.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn finished(
        &self,
        side: Colour,
        [mut passed, mut to]: [Words<S>; 2],
    ) -> [Words<S>; 2] {
        let [straight, skew, ..] = Way::all(side);
        loop {
            let jumper = to & ones_where(self.is_jump);
            let (first, second) = (jumper & self.springboards[0], jumper & self.springboards[1]);
            if (first | second).simd_eq(0).all_true() {
                return [passed, to];
            }
            passed |= straight.step(first) | skew.step(second);
            to = to & !(first | second) | straight.jump(first) | skew.jump(second);
        }
    }

    /// The lanes in which a jump may fork after it has begun. Elsewhere each choice is one move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn may_fork(&self, side: Colour, boards: &Boards<S>) -> Flags<S> {
        let (way, vacant) = (Way::all(side)[0], !(boards.own | boards.enemy));
        let (straight, skew) = (self.springboards[0] & vacant, self.springboards[1] & vacant);
        // A man jumps three times at most, so a fork is on its first landing or its second.
        let forks = straight & skew;
        let doubtful =
            way.about_a_jump_back(forks | way.about_a_jump_back(forks) & (straight | skew));
        let men = (self.movers[0] | self.movers[1]) & doubtful;
        self.is_jump & !(men | self.of_kings_that_go_on(side, boards.kings)).simd_eq(0)
    }

    /// The landings from which a king can jump again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of_kings_that_go_on(&self, side: Colour, kings: Words<S>) -> Words<S> {
        let nothing = Words::splat(kings.simd, 0);
        let (mut landings, mut springboards) = (nothing, nothing);
        if WAYS > 2 {
            for way in 0..WAYS {
                landings |= Way::all(side)[way].jump(self.movers[way] & kings);
                springboards |= self.springboards[way];
            }
        }
        landings & springboards
    }
}
