//! Counting the solutions of a [layered](Guide::IS_LAYERED) game, one move at a time.
//!
//! Only two layers are held, so the tables stay in the processor's cache, and no look-up waits
//! for the one before it.

use std::ops::ControlFlow;

use parlour_core::{Game, Meter, accelerated};

use super::Guide;
use crate::without_claims;

const FREE: u32 = u32::MAX;

/// The index has at least this many slots for each position, so that few keys share one.
const SLOTS_EACH: usize = 4;

/// The positions after some number of moves.
struct Layer<G> {
    games: Vec<G>,
    /// Each position's key, and the number of lines that lead to it.
    tallies: Vec<(u64, u64)>,
    /// Places in those lists, by open addressing. Its length is a power of two.
    index: Vec<u32>,
    most_games: usize,
}

impl<G: Game> Layer<G> {
    fn within(bytes: usize) -> Layer<G> {
        // A list that doubles holds three times its items for a moment.
        let bytes_each = 3 * (size_of::<(G, u64, u64)>() + SLOTS_EACH * size_of::<u32>());
        let most_games = (bytes / bytes_each).min(FREE as usize);
        Layer { games: Vec::new(), tallies: Vec::new(), index: vec![FREE; 2], most_games }
    }

    /// Empties the layer, with room for `expected` positions.
    fn reset(&mut self, expected: usize) {
        let expected = expected.min(self.most_games);
        self.games.clear();
        self.games.reserve_exact(expected);
        self.tallies.clear();
        self.build_index(expected / 2);
    }

    /// Adds lines that lead to `game`, unless the memory or the counter runs out.
    #[inline(always)]
    fn add(&mut self, key: u64, game: &G, lines: u64) -> Option<()> {
        let slot = self.slot_of(key);
        if let Some((_, sum)) = self.tallies.get_mut(self.index[slot] as usize) {
            *sum = sum.checked_add(lines)?;
            return Some(());
        }
        if self.games.len() == self.most_games {
            return None;
        }
        self.index[slot] = self.games.len() as u32;
        self.games.push(game.clone());
        self.tallies.push((key, lines));
        if self.games.len() * SLOTS_EACH > self.index.len() {
            self.build_index(self.games.len());
        }
        Some(())
    }

    /// The slot that leads to `key`, or the free one where it belongs.
    #[inline(always)]
    fn slot_of(&self, key: u64) -> usize {
        let spread = (key ^ key >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut slot = (spread >> (u64::BITS - self.index.len().ilog2())) as usize;
        while self.tallies.get(self.index[slot] as usize).is_some_and(|tally| tally.0 != key) {
            slot = (slot + 1) & (self.index.len() - 1);
        }
        slot
    }

    #[cold]
    fn build_index(&mut self, games: usize) {
        self.index.clear();
        self.index.resize((games.max(1) * SLOTS_EACH).next_power_of_two(), FREE);
        for (place, &(key, _)) in self.tallies.iter().enumerate() {
            let slot = self.slot_of(key);
            self.index[slot] = place as u32;
        }
    }
}

/// The number of solutions, unless the budget runs out or a position has 2⁶⁴ lines to it.
pub(super) fn count<G: Game>(
    guide: &impl Guide<G>,
    start: &G,
    memory: usize,
    meter: &mut Meter,
) -> Option<u128> {
    let start = without_claims(start);
    let (mut layer, mut next) = (Layer::within(memory / 2), Layer::within(memory / 2));
    layer.add(guide.key(&start), &start, 1)?;
    let mut solutions = 0_u128;
    while !layer.games.is_empty() {
        next.reset(3 * layer.games.len());
        let found = accelerated(
            #[inline(always)]
            || advance(guide, &mut layer, &mut next, meter),
        );
        solutions = solutions.checked_add(found?)?;
        std::mem::swap(&mut layer, &mut next);
    }
    Some(solutions)
}

/// Fills the next layer, and answers with the solutions that need not go through it.
#[inline(always)]
fn advance<G: Game>(
    guide: &impl Guide<G>,
    layer: &mut Layer<G>,
    next: &mut Layer<G>,
    meter: &mut Meter,
) -> Option<u128> {
    let mut solutions = 0_u128;
    for (game, &(_, lines)) in layer.games.iter_mut().zip(&layer.tallies) {
        let mut ways = 0_u64;
        match game.status().outcome() {
            Some(outcome) => ways = outcome.winner().is_some().into(),
            None if guide.is_hopeless(game) => {}
            None => game
                .visit_children(
                    #[inline(always)]
                    |_, child| {
                        let added = match guide.solutions(child) {
                            _ if !meter.tick() => None,
                            Some(count) => ways.checked_add(count).map(|sum| ways = sum),
                            None => next.add(guide.key(child), child, lines),
                        };
                        added.map_or(ControlFlow::Break(()), ControlFlow::Continue)
                    },
                )
                .continue_value()?,
        }
        solutions = solutions.checked_add(u128::from(ways) * u128::from(lines))?;
    }
    Some(solutions)
}
