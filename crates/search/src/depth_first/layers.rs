//! Counting the solutions of a [layered](Guide::IS_LAYERED) game, one move at a time.
//!
//! Only one layer is looked up in, and a position is kept as a move from its parent, so the work
//! stays in the processor's cache.

use std::ops::ControlFlow;

use parlour_core::{Game, Meter, accelerated};

use super::Guide;
use super::stack::{NodeKind, classify};
use crate::without_claims;

const FREE: u32 = u32::MAX;

/// The index has at least this many slots for each position, so that few keys share one.
const SLOTS_EACH: usize = 4;

/// A position's key, and the number of lines that lead to it.
type Tally = (u64, u64);

/// The place of a position's parent in the layer above, and the move from there.
type Link<G> = (u32, <G as Game>::Move);

/// The positions after some number of moves, as they are gathered.
struct Layer<G: Game> {
    links: Vec<Link<G>>,
    tallies: Vec<Tally>,
    /// Places in those lists, by open addressing. Its length is a power of two.
    index: Vec<u32>,
    most_games: usize,
}

impl<G: Game> Layer<G> {
    /// Adds lines that lead to a position, unless the memory or the counter runs out.
    #[inline(always)]
    fn add(&mut self, key: u64, link: Link<G>, lines: u64) -> Option<()> {
        let slot = self.slot_of(key);
        if let Some((_, sum)) = self.tallies.get_mut(self.index[slot] as usize) {
            *sum = sum.checked_add(lines)?;
            return Some(());
        }
        if self.links.len() >= self.most_games {
            return None;
        }
        self.index[slot] = self.links.len() as u32;
        self.links.push(link);
        self.tallies.push((key, lines));
        if self.links.len() * SLOTS_EACH > self.index.len() {
            self.build_index(self.links.len());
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

/// A finished layer, and the one position of it that is set up.
struct Level<G: Game> {
    links: Vec<Link<G>>,
    place: u32,
    game: G,
}

/// Sets up a position of the last layer. Neighbours share most of their ancestors, so this takes
/// little more than one move.
#[inline(always)]
fn set_up<G: Game>(levels: &mut [Level<G>], mut place: u32) -> &mut G {
    let last = levels.len() - 1;
    let mut depth = last;
    while levels[depth].place != place {
        levels[depth].place = place;
        place = levels[depth].links[place as usize].0;
        depth -= 1;
    }
    for depth in depth..last {
        let [above, level, ..] = &mut levels[depth..] else {
            break;
        };
        level.game.clone_from(&above.game);
        level.game.play_unchecked(level.links[level.place as usize].1);
    }
    &mut levels[last].game
}

/// The number of solutions, unless the budget runs out or a position has 2⁶⁴ lines to it.
pub(super) fn count<G: Game>(
    guide: &impl Guide<G>,
    start: &G,
    memory: usize,
    meter: &mut Meter,
) -> Option<u128> {
    // A list that doubles holds three times its items for a moment.
    let bytes_each = 3 * size_of::<(Link<G>, Tally, [u32; SLOTS_EACH])>();
    let most_games = (memory / bytes_each).min(FREE as usize);
    let mut next = Layer { links: Vec::new(), tallies: Vec::new(), index: Vec::new(), most_games };
    let mut levels = vec![Level { links: Vec::new(), place: 0, game: without_claims(start) }];
    let (mut tallies, mut solutions) = (vec![(0, 1)], 0_u128);
    while !tallies.is_empty() {
        next.tallies.clear();
        next.build_index(tallies.len());
        let found = accelerated(
            #[inline(always)]
            || advance(guide, &mut levels, &tallies, &mut next, meter),
        );
        solutions = solutions.checked_add(found?)?;
        std::mem::swap(&mut tallies, &mut next.tallies);
        let taken = tallies.len() + (3 * size_of::<Level<G>>()).div_ceil(bytes_each);
        next.most_games = next.most_games.checked_sub(taken)?;
        let links = std::mem::take(&mut next.links);
        levels.push(Level { links, place: FREE, game: start.clone() });
    }
    Some(solutions)
}

/// Fills the next layer, and answers with the solutions that need not go through it.
#[inline(always)]
fn advance<G: Game>(
    guide: &impl Guide<G>,
    levels: &mut [Level<G>],
    tallies: &[Tally],
    next: &mut Layer<G>,
    meter: &mut Meter,
) -> Option<u128> {
    let mut solutions = 0_u128;
    for (&(_, lines), place) in tallies.iter().zip(0..) {
        let game = set_up(levels, place);
        let (mut ways, nodes_before) = (0_u64, meter.nodes());
        if !guide.is_hopeless(game) {
            let flow = game.visit_children(
                #[inline(always)]
                |mv, child| {
                    let added = match guide.solutions(child) {
                        _ if !meter.tick() => None,
                        Some(count) => ways.checked_add(count).map(|sum| ways = sum),
                        None => next.add(guide.key(child), (place, mv), lines),
                    };
                    added.map_or(ControlFlow::Break(()), ControlFlow::Continue)
                },
            );
            flow.continue_value()?;
        }
        // Only a position with no child can be the end of a solution.
        if meter.nodes() == nodes_before && matches!(classify(guide, game), NodeKind::Won) {
            ways = 1;
        }
        solutions = solutions.checked_add(u128::from(ways) * u128::from(lines))?;
    }
    Some(solutions)
}
