//! The exact solver.

mod actions;
mod deadlock;
mod line;
mod order;
mod search;
mod shortest;
mod state;
#[cfg(test)]
mod tests;
mod visited;

use std::fmt;

use parlour_core::{Budget, Facts, Game, Meter, Options, Result, Solution, Solver, Verdict};

pub(crate) use actions::Action;
pub(crate) use line::{drop_needless, real_moves};
pub use order::MoveOrder;
pub(crate) use search::{End, Search};
pub(crate) use state::{Deal, State, Step};
pub(crate) use visited::Visited;

use crate::engine::useful::useful_moves;
use crate::{Draw, Klondike, Move, Rules};

/// Most wins are found within this many nodes.
const QUICK_NODES: u64 = 1000;

/// What a line that takes no card back is worth.
const TIDYING_NODES: u64 = 5000;

/// What a short line for a person is worth.
const SHORTENING_NODES: u64 = 150_000;

/// Makes a winning line short enough for a person, if what is left of the budget allows.
pub(crate) fn abridge(game: &Klondike, line: &mut Vec<Move>, meter: &mut Meter) {
    let memory = meter.remaining().memory();
    meter.slice(SHORTENING_NODES, |meter| shortest::shorten(game, line, memory, meter));
}

/// How short a winning line must be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Brevity {
    #[default]
    Any,
    Short,
    Shortest,
}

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
    brevity: Brevity,
}

impl KlondikeSolver {
    /// A solver. It takes memory as it needs it, up to each budget's limit.
    pub fn new() -> KlondikeSolver {
        KlondikeSolver::default()
    }

    /// A solver whose wins are as short as can be, or else the shortest found within the budget.
    ///
    /// Each draw and each move of a card or a run counts as one, and turning the waste over is
    /// free. The fact `length` is that count, and `shortest` tells whether it is proved the least.
    ///
    /// ```
    /// use parlour_core::{Budget, Fact, Solver};
    /// use parlour_klondike::KlondikeSolver;
    ///
    /// let game = "- / (QH) KH / - / - / - / - / - | foundations KC KD JH QS | stock KS".parse()?;
    /// let facts = KlondikeSolver::shortest().solve(&game, &Budget::new()).facts;
    /// assert_eq!(facts.get("length"), Some(&Fact::Number(5)));
    /// assert_eq!(facts.get("shortest"), Some(&Fact::Flag(true)));
    /// # Ok::<(), parlour_core::Error>(())
    /// ```
    pub fn shortest() -> KlondikeSolver {
        KlondikeSolver { brevity: Brevity::Shortest, ..KlondikeSolver::default() }
    }

    /// Tries moves in this order, which bears only on speed.
    #[must_use]
    pub fn with_order(mut self, order: MoveOrder) -> KlondikeSolver {
        self.search.order = order;
        self
    }

    pub(crate) fn from_options(options: &Options) -> Result<KlondikeSolver> {
        Ok(match options.switch("shortest")? {
            Some(true) => KlondikeSolver::shortest(),
            _ => KlondikeSolver::new(),
        })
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
        let (verdict, mut line) = match self.decide(game, budget.memory(), &mut meter) {
            End::Won => {
                let line = self.line(game, budget.memory(), &mut meter);
                debug_assert!(line.is_some(), "the line found for {game:?} does not replay");
                line.map_or((Verdict::Unknown, Vec::new()), |line| (Verdict::Win, line))
            }
            End::Lost => (Verdict::Loss, Vec::new()),
            End::Paused | End::Stopped => (Verdict::Unknown, Vec::new()),
        };
        self.search.release();
        if (verdict, self.brevity) == (Verdict::Win, Brevity::Short) {
            abridge(game, &mut line, &mut meter);
        }
        let is_shortest = (verdict, self.brevity) == (Verdict::Win, Brevity::Shortest)
            && shortest::shorten(game, &mut line, budget.memory(), &mut meter);
        let mut solution = Solution::new(verdict, line, meter.nodes());
        if self.brevity == Brevity::Shortest {
            let length = || u64::from(shortest::length(game, &solution.line));
            let length = (verdict == Verdict::Win).then(length);
            solution.facts = Facts::new().with("length", length).with("shortest", is_shortest);
        }
        solution.plies = (verdict == Verdict::Win).then_some(solution.line.len() as u32);
        let useful = || useful_moves(game).first().map(|&(mv, _)| mv);
        solution.best = solution.best.or_else(useful).or_else(|| game.moves().pop());
        solution
    }

    fn prefer_short_lines(&mut self) {
        self.brevity = self.brevity.max(Brevity::Short);
    }

    /// None: any way of winning will do.
    fn rival_moves(&mut self, _: &Klondike) -> Vec<Move> {
        Vec::new()
    }
}
