//! Random games, played to the end and tallied.

use std::ops::{Add, Range};

use serde::{Deserialize, Serialize};

use crate::{Game, Outcome, Playout, Rng, accelerated, map_on_threads};

/// The sum of many random games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The games played.
    pub playouts: u64,
    /// The moves played in all.
    pub moves: u64,
    /// The games won, by [`Side::index`](crate::Side::index).
    pub wins: [u64; 2],
    /// The games stopped at the [ply limit](Game::ply_limit).
    pub unfinished: u64,
}

impl Tally {
    #[inline(always)]
    fn record(&mut self, playout: Playout) {
        self.playouts += 1;
        self.moves += u64::from(playout.moves);
        match playout.outcome {
            Some(Outcome::Won(side)) => self.wins[side.index()] += 1,
            Some(Outcome::Drawn | Outcome::Lost) => {}
            None => self.unfinished += 1,
        }
    }
}

impl Add for Tally {
    type Output = Tally;

    fn add(self, other: Tally) -> Tally {
        Tally {
            playouts: self.playouts.saturating_add(other.playouts),
            moves: self.moves.saturating_add(other.moves),
            wins: [
                self.wins[0].saturating_add(other.wins[0]),
                self.wins[1].saturating_add(other.wins[1]),
            ],
            unfinished: self.unfinished.saturating_add(other.unfinished),
        }
    }
}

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
    let parts = threads.clamp(1, 256) * 8;
    let share = numbers.end.saturating_sub(numbers.start).div_ceil(parts as u64);
    let boundary = |part: usize| {
        numbers.start.saturating_add(share.saturating_mul(part as u64)).min(numbers.end)
    };
    let play_part = |part| numbered_playouts(game, boundary(part)..boundary(part + 1), seed);
    map_on_threads(parts, threads, play_part).into_iter().fold(Tally::default(), Add::add)
}

#[inline(never)]
fn numbered_playouts<G: Game>(game: &G, numbers: Range<u64>, seed: u64) -> Tally {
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
