//! Depth-first proof-number search: the engine, and its use on any two-player game.

mod engine;
mod prover;
mod store;
mod team;
mod tree;

use std::collections::HashSet;
use std::marker::PhantomData;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use parlour_core::{
    Budget, Game, Meter, Side, Solution, Solver, Status, Verdict, locked, map_on_threads,
};

pub use prover::Prover;
pub use tree::{Answer, Branch, Question};

use crate::without_claims;

const FIRST_SLICE: u64 = 1024;

/// A thread looks up after so many nodes, to see whether the other has settled the matter.
const THREAD_SLICE: u64 = 16 * 1024;

/// Does this side win?
struct Wins<G>(Side, PhantomData<G>);

impl<G: Game> Question for Wins<G> {
    type Node = G;
    type Move = G::Move;
    type Grounds = ();

    #[inline(always)]
    fn key(&self, game: &G) -> u64 {
        game.key()
    }

    #[inline(always)]
    fn is_provers_turn(&self, game: &G) -> bool {
        game.side() == self.0
    }

    #[inline(always)]
    fn play(&self, game: &G, mv: G::Move) -> G {
        let mut child = game.clone();
        child.play_unchecked(mv);
        child
    }

    #[inline(always)]
    fn expand(
        &mut self,
        game: &G,
        branches: &mut Vec<Branch<G::Move>>,
    ) -> Option<Answer<G::Move, ()>> {
        if let Status::Over(outcome) = game.status() {
            let is_proved = outcome.winner() == Some(self.0);
            return Some(Answer::new(is_proved, ()));
        }
        game.for_each_move(|mv| branches.push(Branch::new(mv)));
        None
    }
}

/// Solves a two-player game by depth-first proof-number search.
///
/// It asks of each side whether it wins: by turns on one thread, or at once on two.
///
/// It follows the lines that leave the opponent fewest moves, so it can prove a long forced win
/// that is beyond [`AlphaBeta`](crate::AlphaBeta). The win need not be the quickest. Endless play
/// is a draw.
///
/// ```
/// use parlour_core::{Budget, Solver, Verdict};
/// use parlour_search::ProofNumber;
/// # mod toys { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/search/toys.rs")); }
/// # use toys::*;
///
/// let solution = ProofNumber::new().solve(&Nim::new(999), &Budget::new());
/// assert_eq!(solution.verdict, Verdict::Loss);
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ProofNumber {}

impl ProofNumber {
    /// The solver.
    pub fn new() -> ProofNumber {
        ProofNumber {}
    }
}

impl<G: Game> Solver<G> for ProofNumber {
    fn solve(&mut self, game: &G, budget: &Budget) -> Solution<G::Move> {
        let (game, side) = (without_claims(game), game.side());
        if let Some(outcome) = game.status().outcome() {
            return Solution::new(Verdict::of(outcome, side), Vec::new(), 0);
        }
        let mut meter = Meter::new(budget);
        let ask = |side| Prover::new(Wins(side, PhantomData), budget.memory() / 2);
        let mut provers = [ask(side), ask(side.opponent())];
        if cfg!(feature = "threads") && budget.threads() > 1 {
            race(&mut provers, &game, &mut meter);
        }
        let answers = answer_either(&mut provers, &game, &mut meter);
        let (verdict, line) = match answers.map(|answer| answer.map(|answer| answer.is_proved)) {
            [Some(true), _] => (Verdict::Win, won_line(&mut provers[0], &game, &mut meter)),
            [_, Some(true)] => (Verdict::Loss, won_line(&mut provers[1], &game, &mut meter)),
            [Some(false), Some(false)] => {
                (Verdict::Draw, answers[1].and_then(|safe| safe.best).into_iter().collect())
            }
            _ => (Verdict::Unknown, Vec::new()),
        };
        let mut solution = Solution::new(verdict, line, meter.nodes());
        let most_promising = |prover: &Prover<Wins<G>>| {
            let open = prover.open_moves(&game);
            open.iter().min_by(|a, b| a.work_to_win().total_cmp(&b.work_to_win())).map(Branch::mv)
        };
        solution.best = (solution.best)
            .or(answers[1].and_then(|safe| safe.best))
            .or_else(|| provers.iter().find_map(most_promising))
            .or_else(|| game.moves().first().copied());
        solution
    }
}

/// Works on each question on a thread of its own, until one is answered or cannot get further.
/// What they find stays in their tables.
fn race<G: Game>(provers: &mut [Prover<Wins<G>>; 2], game: &G, meter: &mut Meter) {
    let (budget, is_over) = (meter.remaining().per_thread(2), AtomicBool::new(false));
    let jobs = provers.each_mut().map(|prover| Mutex::new((prover, game.clone())));
    let nodes = map_on_threads(2, 2, |index| {
        let mut meter = Meter::new(&budget);
        let mut job = locked(&jobs[index]);
        let (prover, game) = &mut *job;
        while !is_over.load(Ordering::Relaxed) {
            let is_open = meter.slice(THREAD_SLICE, |meter| {
                prover.prove(game.clone(), meter).is_none() && meter.is_spent()
            });
            is_over.fetch_or(!is_open || meter.is_spent(), Ordering::Relaxed);
        }
        meter.nodes()
    });
    meter.charge(nodes.iter().sum());
}

/// Works on both questions in turn, until one is proved or neither can get further.
fn answer_either<G: Game>(
    provers: &mut [Prover<Wins<G>>; 2],
    game: &G,
    meter: &mut Meter,
) -> [Option<Answer<G::Move, ()>>; 2] {
    let mut answers = [None; 2];
    let mut is_open = [true; 2];
    let mut slice = FIRST_SLICE;
    while is_open.contains(&true) && meter.poll() {
        for (index, prover) in provers.iter_mut().enumerate() {
            if is_open[index] {
                let left = meter.remaining();
                let nodes = left.nodes().unwrap_or(u64::MAX).min(slice);
                let mut inner = Meter::new(&left.with_nodes(nodes));
                answers[index] = prover.prove(game.clone(), &mut inner);
                // To stop with nodes to spare is to have run out of memory.
                is_open[index] = answers[index].is_none() && inner.is_spent();
                meter.charge(inner.nodes());
            }
            if answers[index].is_some_and(|answer| answer.is_proved) {
                return answers;
            }
        }
        slice = slice.saturating_mul(2);
    }
    answers
}

/// A line of the proof. What the table has forgotten is proved again, while the budget lasts.
fn won_line<G: Game>(prover: &mut Prover<Wins<G>>, start: &G, meter: &mut Meter) -> Vec<G::Move> {
    let (mut game, mut line, mut seen) = (start.clone(), Vec::new(), HashSet::new());
    while seen.insert(game.key())
        && let Some(Answer { is_proved: true, best: Some(mv), .. }) =
            prover.prove(game.clone(), meter)
        && game.play(mv).is_ok()
    {
        line.push(mv);
    }
    line
}
