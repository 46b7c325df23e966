//! Playouts on sixteen boards at once, up to 19×19.
//!
//! A large bitboard costs too much to shift, so each lane has an array. In each round every board
//! draws one point, and its surroundings are gathered into vectors, which judge all the points at
//! once. Each chore that follows is a loop over the boards that need it, so its branch is
//! mispredicted once in a round rather than once in a move.

mod chains;
mod draws;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, mask16x16};
use parlour_core::lanes::{Flags, LANES, Playouts, lanes_in, ones_where};
use parlour_core::{Game, Outcome, Side, Tally, vectorised};

use crate::rules::moves::Move;
use crate::rules::playout::board::flag;
use crate::rules::playout::watcher::Watcher;
use crate::rules::position::Go;
use chains::{Chains, PASS, Plain};
use draws::{BySide, Draws, Effects, Halves, STONE, ones};

/// Plays from a game under simple ko and area scoring, whose last move was no pass.
pub(super) fn tally(
    level: Level,
    start: &Go,
    numbers: Range<u64>,
    seed: u64,
    watcher: Option<Watcher>,
) -> Tally {
    // The cells of all the lanes fit AVX2, and compiled for AVX-512 this is a tenth slower.
    #[cfg(target_arch = "x86_64")]
    let level = level.as_avx2().map_or(level, Level::Avx2);
    vectorised!(level, simd => play(Playouts::new(simd, numbers, seed), start, watcher))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn play<S: Simd>(mut playouts: Playouts<S>, start: &Go, mut watcher: Option<Watcher>) -> Tally {
    let (first, simd) = (Chains::new(start), playouts.moves.simd);
    let (mut boards, mut draws) = (std::array::repeat(first.clone()), Draws::new(simd));
    let first_mover = Halves::splat(simd, flag(start.to_move()) as u16);
    let first_ko = Halves::splat(simd, start.ko().map_or(0, Plain::index) as u16);
    // The points that were drawn and refused in this turn, and the lanes that passed in the last.
    let (mut refused, mut passed) = (Halves::splat(simd, 0), 0);
    let (mut mover, mut ko) = (first_mover, first_ko);
    playouts.begin();
    loop {
        let busy = playouts.busy();
        if busy == 0 {
            return playouts.tally();
        }
        draws.gather(&mut boards, playouts.random_bits(), refused);
        let (effects, must_pass) = (draws.judge(mover), draws.at.simd_eq(PASS));
        let has_moved = must_pass | !(effects.is_senseless | draws.at.simd_eq(ko));
        let passing = busy & must_pass.to_bitmask();
        let playing = busy & !passing & has_moved.to_bitmask();
        place_stones(&mut boards, &draws, &effects, playing);
        for lane in lanes_in(busy & !passing & effects.is_safe_eye.to_bitmask()) {
            boards[lane].unlist(draws.place[lane].into());
            boards[lane].park(draws.at[lane].into(), mover[lane].into());
        }
        refused = (refused + 1 + ones(effects.is_safe_eye)) & !ones(has_moved);
        ko = has_moved.select(effects.ko & !ones(must_pass), ko);
        mover ^= ones(has_moved) & STONE;
        playouts.moves -= ones_where(Flags::from_bitmask(simd, playing | passing));
        if let Some(watch) = &mut watcher {
            let stone = |lane: usize| Move::Place(Plain::point(draws.at[lane].into()));
            lanes_in(playing).for_each(|lane| watch(playouts.number(lane), stone(lane)));
            lanes_in(passing).for_each(|lane| watch(playouts.number(lane), Move::Pass));
        }
        let (over, stopped) = (passing & passed, playouts.moves.simd_eq(start.ply_limit()));
        passed = passed & !playing | passing;
        for lane in lanes_in(over | busy & stopped.to_bitmask()) {
            let black_wins = start.rules().black_wins_with(boards[lane].lead().into());
            let winner = if black_wins { Side::First } else { Side::Second };
            playouts.end(lane, (over >> lane & 1 == 1).then_some(Outcome::Won(winner)));
            (boards[lane], passed) = (first.clone(), passed & !(1 << lane));
        }
        if playouts.busy() != busy {
            let is_new = mask16x16::from_bitmask(simd, playouts.begin().to_bitmask());
            (mover, ko) = (is_new.select(first_mover, mover), is_new.select(first_ko, ko));
        }
    }
}

/// Plays the drawn points of the lanes in a bitmask.
#[cfg_attr(not(debug_assertions), inline(always))]
fn place_stones<S: Simd>(
    boards: &mut [Chains; LANES],
    Draws { place, at, around, .. }: &Draws<S>,
    effects: &Effects<S>,
    playing: u64,
) {
    let (chain, [lower, upper]) = (&effects.chain, &effects.counts);
    for lane in lanes_in(playing) {
        let around = [0, 1, 2, 3].map(|side| around[side][lane].into());
        let counts = u32::from(upper[lane]) << 16 | u32::from(lower[lane]);
        boards[lane].unlist(place[lane].into());
        boards[lane].attach(at[lane].into(), around, chain[lane].into(), counts);
    }
    for (side, lane) in sides_in(effects.merged, playing) {
        boards[lane].merge(around[side][lane].into(), chain[lane].into());
    }
    for (side, lane) in sides_in(effects.captured, playing) {
        boards[lane].capture(around[side][lane].into());
    }
    for lane in lanes_in(playing & effects.may_spoil_an_eye.to_bitmask()) {
        boards[lane].release_near(at[lane].into());
    }
}

/// The side and the lane of each flag, among the lanes in a bitmask.
#[inline(always)]
fn sides_in(flags: BySide, lanes: u64) -> impl Iterator<Item = (usize, usize)> {
    let mut flags = flags & (lanes * 0x0001_0001_0001_0001);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let bit = (flags != 0).then(|| flags.trailing_zeros() as usize)?;
            flags &= flags - 1;
            Some((bit / LANES % 4, bit % LANES))
        },
    )
}
