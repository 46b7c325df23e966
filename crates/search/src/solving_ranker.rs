//! Ranking moves by solving the position after each.

use parlour_core::{Analyser, Budget, Game, Meter, Query, RankedMove, Ranking, Result};
use parlour_core::{Solution, Solver, Verdict};

use crate::limits::NODES_FOR_A_RANKING;
use crate::{Undecided, without_claims};

/// The nodes that each position gets in the first round, and how they grow from round to round.
const FIRST_SLICE: u64 = 2000;
const GROWTH: u64 = 4;

/// An [`Analyser`] made from a [`Solver`], for games that can be solved, such as solitaires.
///
/// In rounds of growing length it solves the position itself, and those after its moves, until
/// the moves asked for are proved. A lost position settles all its moves at once.
///
/// ```
/// use parlour_core::{Analyser, Budget};
/// use parlour_search::{DepthFirst, SolvingRanker, Undecided};
/// # mod toys { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/search/toys.rs")); }
/// # use toys::*;
///
/// let mut analyser = SolvingRanker::new(DepthFirst::new(), Undecided::EVEN);
/// assert_eq!(analyser.analyse(&Stairs(2), &Budget::new())?.moves[0].line, [2]);
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SolvingRanker<S> {
    solver: S,
    chances: Undecided,
}

impl<S> SolvingRanker<S> {
    /// An analyser that gives these chances to the moves that it cannot decide.
    pub fn new(solver: S, chances: Undecided) -> SolvingRanker<S> {
        SolvingRanker { solver, chances }
    }
}

impl<G: Game, S: Solver<G>> Analyser<G> for SolvingRanker<S> {
    fn analyse_with(
        &mut self,
        game: &G,
        query: &Query<G::Move>,
        budget: &Budget,
        progress: &mut dyn FnMut(&Ranking<G::Move>),
    ) -> Result<Ranking<G::Move>> {
        let untried = |mv| RankedMove::proved(mv, Verdict::Unknown);
        let moves = game.moves().into_iter().map(untried).collect();
        let meter = Meter::new(&budget.or_nodes(NODES_FOR_A_RANKING));
        let proofs =
            Proofs { chances: Some(self.chances), ..Proofs::new(game, moves, query, meter) };
        Ok(proofs.run(&mut self.solver, progress))
    }
}

/// The moves of a position, as they are being proved.
pub(crate) struct Proofs<'a, G: Game> {
    game: &'a G,
    moves: Vec<RankedMove<G::Move>>,
    verdict: Verdict,
    query: &'a Query<G::Move>,
    meter: Meter,
    /// What replaces the estimates, if anything does.
    chances: Option<Undecided>,
}

impl<'a, G: Game> Proofs<'a, G> {
    /// Starts from every legal move with an estimate, in the order to try them.
    pub(crate) fn new(
        game: &'a G,
        moves: Vec<RankedMove<G::Move>>,
        query: &'a Query<G::Move>,
        meter: Meter,
    ) -> Proofs<'a, G> {
        Proofs { game, moves, verdict: Verdict::Unknown, query, meter, chances: None }
    }

    /// Proves what the budget allows.
    pub(crate) fn run(
        mut self,
        solver: &mut dyn Solver<G>,
        progress: &mut dyn FnMut(&Ranking<G::Move>),
    ) -> Ranking<G::Move> {
        if let Some(ranking) = Ranking::if_over(self.game) {
            return ranking;
        }
        let mut slice = FIRST_SLICE;
        // A solver that stops short of its slice is out of memory, and would gain nothing by more.
        let mut could_go_on = true;
        while could_go_on && self.meter.poll() {
            could_go_on = self.verdict == Verdict::Unknown && self.prove_position(solver, slice);
            for index in 0..self.moves.len() {
                if self.is_wanted(index) && self.meter.poll() {
                    could_go_on |= self.prove_move(solver, index, slice);
                }
            }
            let ranking = self.ranking();
            self.verdict = ranking.verdict;
            progress(&ranking);
            slice = slice.saturating_mul(GROWTH);
        }
        self.ranking()
    }

    /// Whether a move is still to be proved: it is asked for, or could yet be among the best.
    fn is_wanted(&self, index: usize) -> bool {
        let best_possible = match self.verdict {
            Verdict::Unknown => Verdict::Win,
            verdict => verdict,
        };
        let best = self.moves.iter().filter(|mv| mv.verdict == best_possible);
        self.moves[index].verdict == Verdict::Unknown
            && (best.count() < self.query.top || self.query.also == Some(self.moves[index].mv))
    }

    fn solve(&mut self, solver: &mut dyn Solver<G>, game: &G, slice: u64) -> Solution<G::Move> {
        let solution = solver.solve(game, &self.meter.remaining().capped(slice));
        self.meter.charge(solution.nodes.max(1));
        solution
    }

    /// Tells whether a longer search might help.
    fn prove_position(&mut self, solver: &mut dyn Solver<G>, slice: u64) -> bool {
        let solution = self.solve(solver, self.game, slice);
        self.verdict = solution.verdict;
        for ranked in &mut self.moves {
            if solution.line.first() == Some(&ranked.mv) && solution.verdict != Verdict::Unknown {
                *ranked = RankedMove::proved(ranked.mv, solution.verdict)
                    .followed_by(solution.line[1..].iter().copied())
                    .with_plies(solution.plies);
            } else if solution.verdict == Verdict::Loss && ranked.verdict == Verdict::Unknown {
                *ranked = RankedMove::proved(ranked.mv, Verdict::Loss);
            }
        }
        ran_out(&solution, slice)
    }

    /// Tells whether a longer search might help.
    fn prove_move(&mut self, solver: &mut dyn Solver<G>, index: usize, slice: u64) -> bool {
        let (mv, side) = (self.moves[index].mv, self.game.side());
        let mut child = without_claims(self.game);
        child.play_unchecked(mv);
        if let Some(outcome) = child.status().outcome() {
            let verdict = Verdict::of(outcome, side);
            self.moves[index] = RankedMove::proved(mv, verdict).with_plies(Some(1));
            return false;
        }
        let reply = self.solve(solver, &child, slice);
        let could_go_on = ran_out(&reply, slice);
        let ranked = &mut self.moves[index];
        if reply.verdict != Verdict::Unknown {
            let verdict = match child.side() == side {
                true => reply.verdict,
                false => reply.verdict.reversed(),
            };
            *ranked = RankedMove::proved(mv, verdict)
                .followed_by(reply.line)
                .with_plies(reply.plies.map(|plies| plies + 1))
                .with_nodes(reply.nodes);
        } else {
            ranked.nodes = ranked.nodes.max(reply.nodes);
        }
        could_go_on
    }

    fn ranking(&self) -> Ranking<G::Move> {
        let mut moves = self.moves.clone();
        if let Some(chances) = &self.chances {
            let is_won = moves.iter().any(|ranked| ranked.verdict == Verdict::Win);
            let position = if is_won { Verdict::Win } else { self.verdict };
            for ranked in moves.iter_mut().filter(|ranked| ranked.verdict == Verdict::Unknown) {
                let chance = chances.chance(position, ranked.nodes);
                *ranked = RankedMove::estimated(ranked.mv, chance).with_nodes(ranked.nodes);
            }
        }
        if self.verdict == Verdict::Draw {
            // No move of a drawn position is worth more than the draw.
            moves.iter_mut().for_each(|mv| mv.chance = mv.chance.min(0.5));
        }
        let mut ranking = Ranking::new(moves, self.moves.len(), self.meter.nodes());
        if ranking.verdict == Verdict::Unknown {
            ranking.verdict = self.verdict;
        }
        ranking.answering(self.query)
    }
}

fn ran_out<M>(solution: &Solution<M>, slice: u64) -> bool {
    solution.verdict == Verdict::Unknown && solution.nodes >= slice / 2
}
