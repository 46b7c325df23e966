//! A board in each lane of a vector, kept as [`Stones`] keeps one.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::points::Points;
use crate::rules::plane::{Plane, SMALL};
use crate::rules::stones::Stones;

#[derive(Clone, Copy)]
pub(super) struct Boards<S: Simd> {
    own: Points<S>,
    other: Points<S>,
    empty: Points<S>,
    atari: Points<S>,
    ko: Points<S>,
    /// The points of the first line.
    edge: Points<S>,
}

impl<S: Simd> Boards<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn splat(simd: S, stones: &Stones<SMALL>, ko: Plane<SMALL>) -> Self {
        let all = Points::splat(simd, stones.own | stones.other | stones.empty);
        Boards {
            own: Points::splat(simd, stones.own),
            other: Points::splat(simd, stones.other),
            empty: Points::splat(simd, stones.empty),
            atari: Points::splat(simd, stones.atari),
            ko: Points::splat(simd, ko),
            edge: all - (all.up() & all.down() & all.left() & all.right()),
        }
    }

    /// The legal points that are not the mover's eyes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn sensible(&self) -> Points<S> {
        let Boards { own, other, empty, atari, ko, edge } = *self;
        let playable = empty & (empty | (own - atari) | (other & atari)).around();
        let (one, both) = (other.left() | other.right(), other.left() & other.right());
        let (above, below) = (one.down(), one.up());
        let false_eyes = both.up() | both.down() | (above & below) | ((above | below) & edge);
        (playable & ((empty | other).around() | false_eyes)) - ko
    }

    /// Plays a sensible stone, or passes where there is none, and turns the boards round.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn play(&mut self, stone: Points<S>) {
        let Boards { mut own, mut other, mut empty, mut atari, .. } = *self;
        let (around, mut ko) = (stone.around(), stone.emptied());
        empty = empty - stone;
        if (around & atari).any() {
            let captives = (around & other & atari).flood(other);
            let relieved = ((around | captives.around()) & own & atari).flood(own);
            ko = captives.only(captives.has_one_at_most() & (around & (own | empty)).is_empty());
            (other, empty) = (other - captives, empty | captives);
            atari = atari - (captives | relieved);
        }
        own = own | stone;
        atari = atari | in_atari(stone, own, empty) | in_atari(around & other, other, empty);
        *self = Boards { own: other, other: own, empty, atari, ko, edge: self.edge };
    }

    /// The mover's lead in area, when no two empty points touch.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn lead(&self) -> i32x16<S> {
        let Boards { own, other, empty, .. } = *self;
        ((own | (own.around() & empty)).len() - (other | (other.around() & empty)).len())
            .cast_signed()
    }
}

/// The stones of `colour` whose chains hold one of `seeds` and have one liberty.
#[cfg_attr(not(debug_assertions), inline(always))]
fn in_atari<S: Simd>(mut seeds: Points<S>, colour: Points<S>, empty: Points<S>) -> Points<S> {
    let mut found = seeds.emptied();
    while seeds.any() {
        // Most chains show a second liberty long before they are flooded whole.
        let mut part = seeds.first();
        loop {
            part = part.grown(colour);
            let around = part.around();
            let (fresh, is_short) = ((around & colour) - part, (around & empty).has_one_at_most());
            part = part | fresh;
            if (fresh.is_empty() | !is_short).all_true() {
                found = found | part.only(is_short);
                break;
            }
        }
        seeds = seeds - part;
    }
    found
}
