//! A search on several threads: each grows a tree of its own, and their results are pooled.

use std::sync::Mutex;

use parlour_core::{Budget, Meter, Rng, locked, map_on_threads};

use super::tree::{MoveStats, Tree};
use crate::rules::playout::board::with_cells;
use crate::rules::{Go, Move};

const MOST_THREADS: usize = 64;

#[derive(Default)]
pub(crate) struct Forest {
    game: Go,
    trees: Vec<Mutex<Tree>>,
}

impl Forest {
    /// Roots a tree at `game` for each of the budget's threads. What is known of it is kept.
    pub(crate) fn plant(&mut self, game: &Go, may_pass: bool, budget: &Budget) {
        let threads = budget.threads().min(MOST_THREADS);
        self.game = game.clone();
        self.trees.resize_with(threads, Mutex::default);
        let memory = budget.memory() / threads;
        for tree in &self.trees {
            with_cells!(game, CELLS => locked(tree).plant::<CELLS>(game, may_pass, memory));
        }
    }

    /// Spends the meter on playouts. If there is a `focus`, each begins with whichever of those
    /// moves has had the fewest.
    pub(crate) fn grow(&mut self, focus: &[Move], rng: &mut Rng, meter: &mut Meter) {
        let (threads, seed) = (self.trees.len(), rng.next_u64());
        let playouts = map_on_threads(threads, threads, |index| {
            let mut share = Meter::new(&meter.remaining().per_thread(threads));
            let (mut tree, mut rng) = (locked(&self.trees[index]), Rng::stream(seed, index as u64));
            with_cells!(self.game, CELLS => tree.grow::<CELLS>(&self.game, focus, &mut rng, &mut share));
            share.nodes()
        });
        meter.charge(playouts.iter().sum());
    }

    /// How each move that is worth considering has fared. There is at least one.
    pub(crate) fn stats(&self) -> Vec<MoveStats> {
        let of_tree =
            |tree: &Mutex<Tree>| with_cells!(self.game, CELLS => locked(tree).stats::<CELLS>());
        // Every tree lists the same moves in the same order.
        let pool = |all: Vec<MoveStats>, more: Vec<MoveStats>| {
            all.into_iter().zip(more).map(|(all, more)| all.pooled(more)).collect()
        };
        self.trees.iter().map(of_tree).reduce(pool).unwrap_or_default()
    }

    /// The play that the first tree expects after one of those moves.
    pub(crate) fn line_after(&self, mv: Move) -> Vec<Move> {
        with_cells!(self.game, CELLS => locked(&self.trees[0]).line_after::<CELLS>(mv))
    }
}
