//! Iterative alpha-beta search for two-player games.

mod analysis;
mod evaluator;
mod negamax;
mod ordering;
mod ranker;
mod scores;
mod transpositions;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use parlour_core::{Advice, Budget, Game, Meter, PerfectInformation, Player, locked};
use parlour_core::{Solution, Solver, Verdict, map_on_threads};

pub use analysis::Analysis;
pub use evaluator::{Evaluator, Known, Shortcut};
use negamax::{Negamax, Worker, most_plies};
pub use ranker::Ranker;
use scores::WON;
use transpositions::TranspositionTable;

use crate::limits::{NODES_FOR_A_MOVE, threads};
use crate::{Forecast, without_claims};

/// Until a search has used this many nodes, starting threads costs more than it gains.
const NODES_BEFORE_THREADS: u64 = 20_000;

/// Iterative alpha-beta search, with a transposition table and quiescence.
///
/// It is both a [`Player`] and a [`Solver`]. Turns need not alternate, and a position that
/// repeats on a line is a draw.
///
/// ```
/// use parlour_core::{Budget, Verdict};
/// use parlour_search::{AlphaBeta, Blind};
/// # mod toys { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/search/toys.rs")); }
/// # use toys::*;
///
/// // Take one or two of ten stones. Whoever takes the last one wins.
/// let analysis = AlphaBeta::new(Blind).analyse(&Nim::new(10), &Budget::new());
/// assert_eq!((analysis.verdict, analysis.line[0]), (Verdict::Win, 1));
/// assert_eq!(analysis.plies(), Some(7));
/// ```
#[derive(Debug)]
pub struct AlphaBeta<E> {
    evaluator: E,
    most_depth: u32,
    table: TranspositionTable,
}

impl<E: Default> Default for AlphaBeta<E> {
    fn default() -> AlphaBeta<E> {
        AlphaBeta::new(E::default())
    }
}

impl<E> AlphaBeta<E> {
    /// A search that goes as deep as its budget allows.
    pub fn new(evaluator: E) -> AlphaBeta<E> {
        AlphaBeta { evaluator, most_depth: u32::MAX, table: TranspositionTable::default() }
    }

    /// Looks at most this many plies ahead, and at least one, quiescence aside.
    #[must_use]
    pub fn with_depth(self, plies: u32) -> AlphaBeta<E> {
        AlphaBeta { most_depth: plies.max(1), ..self }
    }

    /// Forgets the earlier searches. Do so before going on to a game with other rules.
    pub fn forget(&mut self) {
        self.table = TranspositionTable::default();
    }

    /// Searches until the result and its distance are known, or the budget or depth runs out.
    ///
    /// It keeps its table from call to call, and respects draws that a player could claim.
    pub fn analyse<G: Game>(&mut self, game: &G, budget: &Budget) -> Analysis<G::Move>
    where
        E: Evaluator<G>,
    {
        self.deepen(game, budget, |found| found.plies().is_some_and(|plies| plies <= found.depth))
    }

    fn deepen<G: Game>(
        &mut self,
        game: &G,
        budget: &Budget,
        is_enough: impl Fn(&Analysis<G::Move>) -> bool,
    ) -> Analysis<G::Move>
    where
        E: Evaluator<G>,
    {
        let mut found = Analysis {
            verdict: Verdict::Unknown,
            score: 0,
            depth: 0,
            line: Vec::new(),
            nodes: 0,
            is_quickest: true,
        };
        if let Some(outcome) = game.status().outcome() {
            found.verdict = Verdict::of(outcome, game.side());
            found.score = WON * sign(found.verdict);
            return found;
        }
        let mut meter = Meter::new(budget);
        let mut workers = self.begin::<G>(budget);
        let mut best = None;
        for depth in 1..=self.deepest::<G>() {
            self.grow::<G>(&mut workers, &meter, budget);
            let (value, worker) = self.on_all_threads(&mut workers, &mut meter, |search| {
                search.worker.best = best;
                search.root(&mut game.clone(), depth)
            });
            // An unfinished depth has tried the last best move first, so its choice is no worse.
            best = worker.best;
            let Some(value) = value else { break };
            (found.score, found.depth) = (value.score, depth);
            found.verdict = value.verdict();
            found.is_quickest = value.is_final_at(0)
                || (!worker.has_reduced && found.plies().is_some_and(|plies| plies <= depth + 1));
            if value.is_final_at(0) || is_enough(&found) {
                break;
            }
        }
        let first = best.map(|(mv, ..)| mv).or_else(|| game.moves().first().copied());
        found.line = self.expected_line(game, first, &found);
        found.nodes = meter.nodes();
        found
    }

    /// Starts a search, on one thread.
    fn begin<G: Game>(&mut self, budget: &Budget) -> Vec<Mutex<Worker<G::Move>>> {
        self.table.begin(table_bytes(budget));
        vec![Mutex::new(Worker::new(most_plies::<G>()))]
    }

    fn deepest<G: Game>(&self) -> u32 {
        self.most_depth.min(most_plies::<G>() as u32)
    }

    /// Fits the table and the threads to the next depth.
    fn grow<G: Game>(
        &mut self,
        workers: &mut Vec<Mutex<Worker<G::Move>>>,
        meter: &Meter,
        budget: &Budget,
    ) {
        self.table.reserve(meter.nodes().saturating_mul(3), table_bytes(budget));
        if meter.nodes() >= NODES_BEFORE_THREADS {
            workers.resize_with(threads(budget), || Mutex::new(Worker::new(most_plies::<G>())));
        }
    }

    /// Sets every worker on the same job, and answers with the first to finish (Lazy SMP).
    fn on_all_threads<'w, G: Game, T: Send>(
        &self,
        workers: &'w mut [Mutex<Worker<G::Move>>],
        meter: &mut Meter,
        job: impl Fn(&mut Negamax<'_, G, E>) -> Option<T> + Sync,
    ) -> (Option<T>, &'w Worker<G::Move>)
    where
        E: Evaluator<G>,
    {
        let share = meter.remaining().per_thread(workers.len());
        let is_done = &AtomicBool::new(false);
        let mut results = map_on_threads(workers.len(), workers.len(), |thread| {
            let worker = &mut *locked(&workers[thread]);
            let (evaluator, table, meter) = (&self.evaluator, &self.table, Meter::new(&share));
            let mut search = Negamax { evaluator, table, worker, meter, is_done, thread };
            let value = job(&mut search);
            is_done.store(true, Relaxed);
            (value, search.meter.nodes())
        });
        meter.charge(results.iter().map(|(_, nodes)| nodes).sum());
        let first = results.iter().position(|(value, _)| value.is_some()).unwrap_or(0);
        (results[first].0.take(), workers[first].get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// Follows the table's best moves, as far as they agree with the result.
    fn expected_line<G: Game>(
        &self,
        start: &G,
        first: Option<G::Move>,
        found: &Analysis<G::Move>,
    ) -> Vec<G::Move> {
        let (mut game, mut line, mut next) = (start.clone(), Vec::new(), first);
        let length = found.plies().unwrap_or(found.depth).max(1);
        while let Some(mv) = next.filter(|_| (line.len() as u32) < length) {
            line.push(mv);
            game.play_unchecked(mv);
            let score = if game.side() == start.side() { found.score } else { -found.score };
            let expected = scores::nearer(score, line.len() as i32);
            let entry = self.table.get(game.key()).filter(|entry| {
                found.verdict == Verdict::Unknown
                    || (entry.is_lower_bound && i32::from(entry.score) == expected)
            });
            next = entry.and_then(|entry| game.moves().get(usize::from(entry.best)).copied());
        }
        line
    }
}

/// The rest is for the threads' lists of moves.
fn table_bytes(budget: &Budget) -> usize {
    budget.memory() / 16 * 15
}

fn sign(verdict: Verdict) -> i32 {
    i32::from(verdict == Verdict::Win) - i32::from(verdict == Verdict::Loss)
}

impl<G: Game, E: Evaluator<G>> Solver<G> for AlphaBeta<E> {
    /// Stops at the first proof, and starts afresh each time, so that the answer depends on
    /// nothing that was asked before.
    fn solve(&mut self, game: &G, budget: &Budget) -> Solution<G::Move> {
        self.forget();
        let mut game = without_claims(game);
        let mut meter = Meter::new(budget);
        let found = self.deepen(&game, budget, |found| found.verdict != Verdict::Unknown);
        meter.charge(found.nodes);
        let plies = found.plies();
        let mut solution = Solution::new(found.verdict, Vec::new(), 0);
        solution.best = found.line.first().copied();
        solution.plies = plies.filter(|_| found.is_quickest);
        // The table may have lost the end of the line.
        let mut rest = found;
        while rest.verdict != Verdict::Unknown && !rest.line.is_empty() {
            rest.line.iter().for_each(|&mv| game.play_unchecked(mv));
            solution.line.append(&mut rest.line);
            let Some(left) = plies.and_then(|plies| plies.checked_sub(solution.line.len() as u32))
            else {
                break;
            };
            let is_enough = |found: &Analysis<_>| found.plies().is_some_and(|plies| plies <= left);
            rest = self.deepen(&game, &meter.remaining(), is_enough);
            meter.charge(rest.nodes);
        }
        solution.nodes = meter.nodes();
        solution
    }
}

impl<G: PerfectInformation, E: Evaluator<G>> Player<G> for AlphaBeta<E> {
    type Reason = Forecast;

    fn choose(&mut self, game: &G, budget: &Budget) -> Option<Advice<G::Move, Forecast>> {
        if let [mv] = game.moves()[..] {
            return Some(Advice::new(mv, Forecast::OnlyMove));
        }
        let found = self.analyse(game, &budget.or_nodes(NODES_FOR_A_MOVE));
        Some(Advice::new(*found.line.first()?, found.forecast()))
    }
}
