//! Counting how random games went.

use std::ops::Add;

use serde::{Deserialize, Serialize};

use crate::{Outcome, Playout};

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
    /// The games stopped at the [ply limit](crate::Game::ply_limit).
    pub unfinished: u64,
}

impl Tally {
    /// Counts one more game.
    #[inline(always)]
    pub fn record(&mut self, playout: Playout) {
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
