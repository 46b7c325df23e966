//! The player, solver and analyser that any game gets from its rules alone.

use parlour_core::{Advice, Budget, Game, Meter, Observe, Player, Rng};
use parlour_core::{Analyser, Query, Ranking, Result, Solution, Solver, Verdict};

use crate::limits::NODES_FOR_A_MOVE;
use crate::plan::Plan;
use crate::solving_ranker::Proofs;
use crate::{
    AlphaBeta, Blind, DepthFirst, Forecast, MonteCarlo, ProofNumber, SolvingRanker, Undecided,
};

/// The most nodes spent on looking for a quickest win, before looking for any.
const NODES_FOR_QUICK_WINS: u64 = 200_000;

/// A player, solver and analyser for any game, which picks the search that suits it.
///
/// | game | solves by | plays by |
/// |---|---|---|
/// | one player | [`DepthFirst`] | a solution, the shortest if time allows, or else [`MonteCarlo`] |
/// | two players | a short [`AlphaBeta`], then [`ProofNumber`] | a result that [`AlphaBeta`] proves, or else [`MonteCarlo`] |
/// | something hidden | as above, seeing everything | [`MonteCarlo`] |
///
/// It ranks moves by solving them. Between two players, one that is not proved has the chance
/// that [`MonteCarlo`] gives it.
#[derive(Clone, Debug)]
pub struct Generalist {
    sampler: MonteCarlo,
    plan: Plan,
}

impl Generalist {
    /// The seed bears only on its play and its estimates.
    pub fn new(seed: u64) -> Generalist {
        Generalist { sampler: MonteCarlo::new(seed), plan: Plan::default() }
    }
}

impl<G: Game> Solver<G> for Generalist {
    fn solve(&mut self, game: &G, budget: &Budget) -> Solution<G::Move> {
        if G::SIDES.len() == 1 {
            return DepthFirst::new().find(game, budget);
        }
        let mut meter = Meter::new(budget);
        let quick =
            AlphaBeta::new(Blind).solve(game, &budget.share(2).capped(NODES_FOR_QUICK_WINS));
        if quick.verdict != Verdict::Unknown {
            return quick;
        }
        meter.charge(quick.nodes);
        let mut deep = ProofNumber::new().solve(game, &meter.remaining());
        deep.nodes += quick.nodes;
        deep
    }

    fn count(&mut self, game: &G, budget: &Budget) -> Option<Solution<G::Move>> {
        (G::SIDES.len() == 1).then(|| DepthFirst::new().count(game, budget))
    }
}

impl<G: Observe> Player<G> for Generalist {
    type Reason = Forecast;

    fn choose(&mut self, view: &G::View, budget: &Budget) -> Option<Advice<G::Move, Forecast>> {
        let mut meter = Meter::new(&budget.or_nodes(NODES_FOR_A_MOVE));
        if G::HIDES {
            return Player::<G>::choose(&mut self.sampler, view, budget);
        }
        let game = G::sample(view, &mut Rng::new(0));
        let (best, reason, nodes) = if G::SIDES.len() == 1 {
            let found = self.plan.solve(&game, budget);
            let plies = Some(found.line.len() as u32);
            let reason = match found.verdict {
                Verdict::Win => Forecast::Wins { plies },
                _ => Forecast::Unclear,
            };
            // With no limit set, the playouts do not pay for the search.
            let nodes = if budget.is_limited() { found.nodes } else { 0 };
            (found.best, reason, nodes)
        } else {
            let found = AlphaBeta::new(Blind).analyse(&game, &meter.remaining().share(4));
            (found.line.first().copied(), found.forecast(), found.nodes)
        };
        meter.charge(nodes);
        // In a lost game, the playouts find the move that is hardest to answer.
        let is_settled = matches!(reason, Forecast::Wins { .. } | Forecast::Draws);
        match best {
            Some(mv) if is_settled || meter.is_spent() => Some(Advice::new(mv, reason)),
            _ => Player::<G>::choose(&mut self.sampler, view, &meter.remaining()),
        }
    }
}

impl<G: Game> Analyser<G> for Generalist {
    fn analyse_with(
        &mut self,
        game: &G,
        query: &Query<G::Move>,
        budget: &Budget,
        progress: &mut dyn FnMut(&Ranking<G::Move>),
    ) -> Result<Ranking<G::Move>> {
        if G::SIDES.len() == 1 {
            // Random games say little of a solitaire: they lose nearly all that can be won.
            let mut ranker = SolvingRanker::new(DepthFirst::new(), Undecided::EVEN);
            return ranker.analyse_with(game, query, budget, progress);
        }
        if let Some(ranking) = Ranking::if_over(game) {
            return Ok(ranking);
        }
        let mut meter = Meter::new(&budget.or_nodes(NODES_FOR_A_MOVE));
        let share = meter.remaining().share(4).capped(NODES_FOR_A_MOVE);
        let estimates = self.sampler.estimate(game, &share);
        meter.charge(estimates.nodes);
        progress(&estimates.clone().answering(query));
        Ok(Proofs::new(game, estimates.moves, query, meter).run(self, progress))
    }
}
