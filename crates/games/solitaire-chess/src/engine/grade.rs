//! How hard a puzzle is: the number of positions in which a person can get lost.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use parlour_core::Game;

use crate::SolitaireChess;

/// The fewest positions of a puzzle of level 2, 3 and 4.
const THRESHOLDS: [usize; 3] = [15, 45, 140];

/// By the number of pieces, the levels that puzzles have, as a walk over all of them shows.
pub(crate) const LEVELS_BY_PIECES: [RangeInclusive<u8>; 10] =
    [1..=1, 1..=1, 1..=1, 1..=1, 1..=2, 1..=3, 1..=4, 1..=4, 2..=4, 3..=4];

/// What lies ahead of a position, by any captures at all.
pub(crate) struct Reachable {
    /// The different positions, itself included.
    pub(crate) positions: usize,
    /// The squares that some capture starts or ends on.
    pub(crate) touched: u64,
    pub(crate) fewest_pieces: usize,
}

impl Reachable {
    pub(crate) fn of(start: &SolitaireChess) -> Reachable {
        let mut reachable =
            Reachable { positions: 0, touched: 0, fewest_pieces: start.piece_count() };
        let (mut waiting, mut seen) = (vec![*start], BTreeSet::new());
        while let Some(game) = waiting.pop() {
            reachable.positions += 1;
            reachable.fewest_pieces = reachable.fewest_pieces.min(game.piece_count());
            game.for_each_move(|mv| {
                reachable.touched |= mv.from.bit() | mv.to.bit();
                let mut child = game;
                child.play_unchecked(mv);
                waiting.extend(seen.insert(child.key()).then_some(child));
            });
        }
        reachable
    }
}

pub(crate) fn level_of(game: &SolitaireChess) -> u8 {
    let positions = Reachable::of(game).positions;
    1 + THRESHOLDS.iter().filter(|&&least| positions >= least).count() as u8
}
