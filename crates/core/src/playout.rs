//! Random games, played to the end and tallied.

use std::ops::{Add, Range};

use crate::{Game, Rng, Tally, accelerated, map_on_threads};

/// Plays `count` random games from a position.
pub fn playouts<G: Game>(game: &G, count: u64, seed: u64) -> Tally {
    numbered_playouts(game, 0..count, seed)
}

/// Plays the random games with these numbers on up to `threads` threads.
///
/// Each game's chance depends on the seed and its number alone, so the tallies of adjacent
/// ranges add up to that of [`playouts`], on any number of threads.
pub fn playouts_on_threads<G: Game>(
    game: &G,
    numbers: Range<u64>,
    seed: u64,
    threads: usize,
) -> Tally {
    let parts = if threads > 1 { threads.min(256) * 8 } else { 1 };
    let share = numbers.end.saturating_sub(numbers.start).div_ceil(parts as u64);
    let boundary = |part: usize| {
        numbers.start.saturating_add(share.saturating_mul(part as u64)).min(numbers.end)
    };
    let play_part = |part| numbered_playouts(game, boundary(part)..boundary(part + 1), seed);
    map_on_threads(parts, threads, play_part).into_iter().fold(Tally::default(), Add::add)
}

#[inline(never)]
fn numbered_playouts<G: Game>(game: &G, numbers: Range<u64>, seed: u64) -> Tally {
    if let Some(tally) = game.tally_playouts(numbers.clone(), seed) {
        return tally;
    }
    let cap = game.ply_limit();
    accelerated(
        #[inline(always)]
        || {
            let mut tally = Tally::default();
            for number in numbers {
                tally.record(game.playout(&mut Rng::stream(seed, number), cap));
            }
            tally
        },
    )
}
