//! Fitting the order of the solver's moves, by trying each weight a little higher and lower.

use std::num::NonZeroU8;

use parlour_core::{Budget, Result, Rng, Solver, Verdict};
use parlour_klondike::{Draw, Klondike, KlondikeSolver, MoveOrder, Rules};

use crate::checkpoint::Rounds;

/// A deal that takes more nodes than this counts as if it took that many.
const MOST_NODES: u64 = 3000;

const STEPS: [i32; 6] = [-100, -20, -4, 4, 20, 100];

#[derive(clap::Args)]
pub(crate) struct Fit {
    #[command(flatten)]
    rounds: Rounds,
    /// The deals of each round
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    deals: u32,
}

impl Fit {
    pub(super) fn run(&self) -> Result<()> {
        let improve =
            |weights, rng: &mut Rng| descend(MoveOrder(weights), &deals(self.deals, rng)).0;
        let fitted = MoveOrder(self.rounds.run("Klondike's order", improve)?);
        let fresh = deals(self.deals, &mut Rng::new(u64::MAX));
        let [new, old] = [fitted, MoveOrder::default()].map(|order| mean_nodes(order, &fresh));
        println!("{:?} takes {new:.0} nodes a fresh deal, and the solver's own {old:.0}", fitted.0);
        Ok(())
    }
}

/// Deals that are not quickly lost: proving a loss takes the same work in any order.
fn deals(count: u32, rng: &mut Rng) -> Vec<Klondike> {
    let by_three = Rules::new().with_draw(Draw::Three);
    let rules = [Rules::new(), by_three, by_three, by_three.with_passes(NonZeroU8::new(3))];
    let (mut solver, budget) = (KlondikeSolver::new(), Budget::new().with_nodes(MOST_NODES));
    (rules.into_iter().cycle())
        .map(|rules| Klondike::shuffled(rng, rules))
        .filter(|deal| solver.solve(deal, &budget).verdict != Verdict::Loss)
        .take(count as usize)
        .collect()
}

fn mean_nodes(order: MoveOrder, deals: &[Klondike]) -> f64 {
    let (mut solver, budget) =
        (KlondikeSolver::new().with_order(order), Budget::new().with_nodes(MOST_NODES));
    let nodes = deals.iter().map(|deal| solver.solve(deal, &budget).nodes);
    nodes.sum::<u64>() as f64 / deals.len() as f64
}

fn descend(mut best: MoveOrder, deals: &[Klondike]) -> MoveOrder {
    let mut fewest = mean_nodes(best, deals);
    for (index, step) in (0..best.0.len()).flat_map(|index| STEPS.map(|step| (index, step))) {
        let mut order = best;
        order.0[index] += step;
        let nodes = mean_nodes(order, deals);
        if nodes < fewest {
            (best, fewest) = (order, nodes);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_from_nothing_saves_nodes() {
        let (deals, blind) = (deals(3, &mut Rng::new(1)), MoveOrder(Default::default()));
        assert!(mean_nodes(descend(blind, &deals), &deals) < mean_nodes(blind, &deals));
    }
}
