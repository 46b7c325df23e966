//! The exact solver.

mod actions;
mod deadlock;
mod line;
mod order;
mod search;
mod state;
#[cfg(test)]
mod tests;
mod visited;

use std::fmt;

use parlour_core::{Budget, Game, Meter, Solution, Solver, Verdict};

pub(crate) use actions::Action;
pub(crate) use line::{drop_needless, real_moves};
pub(crate) use search::{End, Search};
pub(crate) use state::{Deal, State, Step};
pub(crate) use visited::Visited;

use crate::engine::useful::useful_moves;
use crate::{Draw, Klondike, Move, Rules};

/// Most wins are found within this many nodes.
const QUICK_NODES: u64 = 1000;

/// What a line that takes no card back is worth.
const TIDYING_NODES: u64 = 5000;

/// The exact solver. It sees every card, and handles every rule option and any position.
///
/// A win comes with a line that has been replayed to the last card, though it need not be the
/// shortest. A loss rests on exact keys. A node is one card's move, together with the moves that
/// prepare it or are forced after it.
///
/// ```
/// use parlour_core::{Budget, Game, Solver, Verdict};
/// use parlour_klondike::{Klondike, KlondikeSolver, Rules};
///
/// let mut game = Klondike::from_seed(1, Rules::new());
/// let solution = KlondikeSolver::new().solve(&game, &Budget::new());
/// assert_eq!(solution.verdict, Verdict::Win);
/// solution.line.into_iter().try_for_each(|mv| game.play(mv))?;
/// assert!(game.status().is_over());
/// # Ok::<(), parlour_klondike::Illegal>(())
/// ```
#[derive(Clone, Default)]
pub struct KlondikeSolver {
    search: Search,
}

impl KlondikeSolver {
    /// A solver. It takes memory as it needs it, up to each budget's limit.
    pub fn new() -> KlondikeSolver {
        KlondikeSolver::default()
    }

    /// Starts a search of `game` as if it had these rules.
    fn start(&mut self, game: &Klondike, rules: Rules) -> Deal {
        let (deal, root) = Deal::settled(game, rules);
        self.search.start(&deal, root);
        deal
    }

    fn decide(&mut self, game: &Klondike, memory: usize, meter: &mut Meter) -> End {
        let deal = self.start(game, game.rules);
        if !game.rules.is_stock_open() {
            match self.search.run(&deal, QUICK_NODES, memory, meter) {
                End::Paused if is_lost_with_open_stock(game, memory, meter) => return End::Lost,
                End::Paused => {}
                end => return end,
            }
        }
        self.search.run(&deal, u64::MAX, memory, meter)
    }

    /// The steps of the win that was just found under these rules.
    fn steps(&self, game: &Klondike, rules: Rules) -> Vec<Step> {
        let (deal, start) = Deal::of(game, rules);
        let (mut steps, end) = start.steps(&deal, self.search.line());
        steps.extend(end.last_steps());
        line::drop_round_trips(&deal, start, &mut steps);
        steps
    }

    /// The line of the win that was just found. If it takes a card back from a foundation, a
    /// short search looks for one that does not.
    fn line(&mut self, game: &Klondike, memory: usize, meter: &mut Meter) -> Option<Vec<Move>> {
        let mut steps = self.steps(game, game.rules);
        let cards_to_send = 52 - game.home.count_ones() as usize;
        if steps.iter().filter(|step| step.goes_home).count() > cards_to_send {
            let strict = game.rules.with_worry_back(false);
            let deal = self.start(game, strict);
            if self.search.run(&deal, TIDYING_NODES, memory, meter) == End::Won {
                steps = self.steps(game, strict);
            }
        }
        let (line, end) = real_moves(game, &steps)?;
        end.is_won().then_some(line)
    }
}

impl fmt::Debug for KlondikeSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KlondikeSolver").finish_non_exhaustive()
    }
}

/// *A draw-1 loss is a loss.* An open stock allows every line that another stock does, and is
/// far quicker to search.
fn is_lost_with_open_stock(game: &Klondike, memory: usize, meter: &mut Meter) -> bool {
    let mut solver = KlondikeSolver::new();
    let deal = solver.start(game, game.rules.with_draw(Draw::One).with_passes(None));
    solver.search.run(&deal, u64::MAX, memory, meter) == End::Lost
}

impl Solver<Klondike> for KlondikeSolver {
    fn solve(&mut self, game: &Klondike, budget: &Budget) -> Solution<Move> {
        let mut meter = Meter::new(budget);
        let (verdict, line) = match self.decide(game, budget.memory(), &mut meter) {
            End::Won => {
                let line = self.line(game, budget.memory(), &mut meter);
                debug_assert!(
                    line.is_some(),
                    "the line found for {game:?} does not replay"
                );
                line.map_or((Verdict::Unknown, Vec::new()), |line| (Verdict::Win, line))
            }
            End::Lost => (Verdict::Loss, Vec::new()),
            End::Paused | End::Stopped => (Verdict::Unknown, Vec::new()),
        };
        self.search.release();
        let mut solution = Solution::new(verdict, line, meter.nodes());
        solution.plies = (verdict == Verdict::Win).then_some(solution.line.len() as u32);
        let useful = || useful_moves(game).first().map(|&(mv, _)| mv);
        solution.best = solution.best.or_else(useful).or_else(|| game.moves().pop());
        solution
    }

    /// None: any way of winning will do.
    fn rival_moves(&mut self, _: &Klondike) -> Vec<Move> {
        Vec::new()
    }
}
