//! Playouts on sixteen boards at once, up to 9×9.

mod boards;
mod points;

use std::ops::Range;

use fearless_simd::Level;
use fearless_simd::prelude::*;
use parlour_core::lanes::{Playouts, Words, lanes_in, nth_bit};
use parlour_core::{Game, Outcome, Tally, vectorised};

use crate::rules::colour::Colour;
use crate::rules::moves::Move;
use crate::rules::plane::{Plane, SMALL};
use crate::rules::playout::watcher::Watcher;
use crate::rules::position::Go;
use crate::rules::stones::Stones;
use boards::Boards;
use points::Points;

/// Plays from a game under simple ko and area scoring, whose last move was no pass.
pub(super) fn tally(
    level: Level,
    start: &Go,
    stones: &Stones<SMALL>,
    numbers: Range<u64>,
    seed: u64,
    watcher: Option<Watcher>,
) -> Tally {
    vectorised!(level, simd => play(Playouts::new(simd, numbers, seed), start, stones, watcher))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn play<S: Simd>(
    mut playouts: Playouts<S>,
    start: &Go,
    stones: &Stones<SMALL>,
    mut watcher: Option<Watcher>,
) -> Tally {
    let simd = playouts.moves.simd;
    let first = Boards::splat(simd, stones, start.ko().map_or(Plane::EMPTY, Plane::of));
    // The games begin together. Chains are short early on, and no lane then waits for a long one.
    while playouts.begin().any_true() {
        let (mut boards, mut mover, mut passed) = (first, start.to_move(), 0);
        for moves in 1..=start.ply_limit() {
            let Points([a, b, c]) = boards.sensible();
            let sizes = [a.count_ones(), b.count_ones(), c.count_ones()];
            let count = sizes[0] + sizes[1] + sizes[2];
            let stone = Points(nth_bit([a, b, c], sizes, playouts.below(count)));
            boards.play(stone);
            (playouts.moves, mover) = (Words::splat(simd, moves), mover.opponent());
            if let Some(watch) = &mut watcher {
                let mv = |lane| stone.get(lane).first().map_or(Move::Pass, Move::Place);
                lanes_in(playouts.busy()).for_each(|lane| watch(playouts.number(lane), mv(lane)));
            }
            let passing = count.simd_eq(0).to_bitmask() & playouts.busy();
            if passing & passed != 0 {
                let lead = if mover == Colour::Black { boards.lead() } else { -boards.lead() };
                for lane in lanes_in(passing & passed) {
                    let black_wins = start.rules().black_wins_with(lead[lane].into());
                    let winner = if black_wins { Colour::Black } else { Colour::White };
                    playouts.end(lane, Some(Outcome::Won(winner.into())));
                }
                if playouts.busy() == 0 {
                    break;
                }
            }
            passed = passing;
        }
        lanes_in(playouts.busy()).for_each(|lane| playouts.end(lane, None));
    }
    playouts.tally()
}
