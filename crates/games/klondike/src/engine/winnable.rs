//! Dealing only games that can be won.

use parlour_core::{Budget, Rng, Solver, Verdict};

use crate::{Klondike, KlondikeSolver, Rules};

/// How long a dealer of winnable games searches each deal.
const DEALER_NODES: u64 = 5_000_000;

impl Klondike {
    /// The first random deal that the solver wins. One that it cannot decide within a second or
    /// so is passed over.
    pub fn winnable(rng: &mut Rng, rules: Rules) -> Klondike {
        loop {
            let game = Klondike::shuffled(rng, rules);
            if game.verdict_as_dealt() == Verdict::Win {
                return game;
            }
        }
    }

    pub(crate) fn verdict_as_dealt(&self) -> Verdict {
        KlondikeSolver::new().solve(self, &Budget::new().with_nodes(DEALER_NODES)).verdict
    }
}
