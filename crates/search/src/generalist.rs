//! The player and solver that any game gets from its rules alone.

use parlour_core::{Advice, Budget, Game, Meter, Observe, Player, Rng};
use parlour_core::{Solution, Solver, Verdict};

use crate::limits::{NODES_FOR_A_MOVE, share_in_turn};
use crate::{AlphaBeta, Blind, DepthFirst, Forecast, MonteCarlo, ProofNumber};

/// The most nodes spent on looking for a quickest win, before looking for any.
const NODES_FOR_QUICK_WINS: u64 = 200_000;

/// A player and solver for any game, which picks the search that suits it.
///
/// | game | solves by | plays by |
/// |---|---|---|
/// | one player | [`DepthFirst`] | the shortest solution, or else [`MonteCarlo`] |
/// | two players | a short [`AlphaBeta`], then [`ProofNumber`] | a result that [`AlphaBeta`] proves, or else [`MonteCarlo`] |
/// | something hidden | as above, seeing everything | [`MonteCarlo`] |
#[derive(Clone, Debug)]
pub struct Generalist {
    sampler: MonteCarlo,
}

impl Generalist {
    /// The seed bears only on its play.
    pub fn new(seed: u64) -> Generalist {
        Generalist {
            sampler: MonteCarlo::new(seed),
        }
    }
}

impl<G: Game> Solver<G> for Generalist {
    fn solve(&mut self, game: &G, budget: &Budget) -> Solution<G::Move> {
        if G::SIDES.len() == 1 {
            return DepthFirst::new().find(game, budget);
        }
        let mut meter = Meter::new(budget);
        let share = share_in_turn(budget, 2);
        let nodes = share.nodes().unwrap_or(u64::MAX).min(NODES_FOR_QUICK_WINS);
        let quick = AlphaBeta::new(Blind).solve(game, &share.with_nodes(nodes));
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
        let budget = budget.or_nodes(NODES_FOR_A_MOVE);
        let mut meter = Meter::new(&budget);
        if !G::HIDES {
            let game = G::sample(view, &mut Rng::new(0));
            let (line, reason, nodes) = if G::SIDES.len() == 1 {
                let found = DepthFirst::new().shortest(&game, &share_in_turn(&budget, 2));
                let plies = Some(found.line.len() as u32);
                (found.line, Forecast::Wins { plies }, found.nodes)
            } else {
                let found = AlphaBeta::new(Blind).analyse(&game, &share_in_turn(&budget, 4));
                let reason = found.forecast();
                (found.line, reason, found.nodes)
            };
            // In a lost game, the playouts find the move that is hardest to answer.
            if let (Some(&mv), Forecast::Wins { .. } | Forecast::Draws) = (line.first(), reason) {
                return Some(Advice::new(mv, reason));
            }
            meter.charge(nodes);
        }
        Player::<G>::choose(&mut self.sampler, view, &meter.remaining())
    }
}
