//! Solving one-player games: find a solution, find the shortest, or count them all.

mod count;
mod find;
mod guide;
mod layers;
mod stack;

use parlour_core::{Advice, Budget, Game, Meter, PerfectInformation, Player};
use parlour_core::{Solution, Solver, Verdict};

pub use guide::Guide;

use crate::limits::{NODES_FOR_A_MOVE, NODES_FOR_A_SOLUTION};
use crate::{Blind, Forecast};

/// Depth-first search of a one-player game, with a table of the positions seen.
///
/// ```
/// use parlour_core::{Budget, Verdict};
/// use parlour_search::DepthFirst;
/// # mod toys { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/search/toys.rs")); }
/// # use toys::*;
///
/// // Climb ten stairs, one or two at a time.
/// let (search, budget) = (DepthFirst::new(), Budget::new());
/// assert_eq!(search.find(&Stairs(10), &budget).verdict, Verdict::Win);
/// assert_eq!(search.shortest(&Stairs(10), &budget).line, [2, 2, 2, 2, 2]);
/// assert_eq!(search.count(&Stairs(10), &budget).solutions, Some(89));
/// ```
#[derive(Clone, Debug, Default)]
pub struct DepthFirst<K = Blind> {
    guide: K,
}

impl DepthFirst {
    /// A search that knows only the rules.
    pub fn new() -> DepthFirst {
        DepthFirst { guide: Blind }
    }
}

impl<K> DepthFirst<K> {
    /// A search that uses a game's own knowledge.
    pub fn guided(guide: K) -> DepthFirst<K> {
        DepthFirst { guide }
    }

    /// Finds a solution, or proves that there is none.
    pub fn find<G: Game>(&self, game: &G, budget: &Budget) -> Solution<G::Move>
    where
        K: Guide<G>,
    {
        find::any(&self.guide, game, budget)
    }

    /// Finds a solution with the fewest moves, by iterative deepening.
    ///
    /// [`plies`](Solution::plies) is set only if the line is proved the shortest. If the budget
    /// runs out before that, the answer may still be a win with a longer line.
    pub fn shortest<G: Game>(&self, game: &G, budget: &Budget) -> Solution<G::Move>
    where
        K: Guide<G>,
    {
        // Deepening alone could never prove a loss where positions repeat.
        let mut meter = Meter::new(budget);
        let first = self.find(game, &budget.share(2));
        meter.charge(first.nodes);
        match first.verdict {
            Verdict::Loss => first,
            _ => find::shorter(&self.guide, game, first, budget.memory(), meter),
        }
    }

    /// A player's search. Finding any solution may take the whole budget, and what is left goes
    /// to a shorter one.
    pub(crate) fn find_short<G: Game>(&self, game: &G, budget: &Budget) -> Solution<G::Move>
    where
        K: Guide<G>,
    {
        let mut meter = Meter::new(&budget.or_nodes(NODES_FOR_A_SOLUTION));
        let found = self.find(game, &meter.remaining());
        if found.verdict != Verdict::Win {
            return found;
        }
        meter.charge(found.nodes);
        let meter = Meter::new(&meter.remaining().capped(NODES_FOR_A_MOVE));
        find::shorter(&self.guide, game, found, budget.memory(), meter)
    }

    /// Counts the sequences of moves that win, and gives one of them.
    ///
    /// [`solutions`](Solution::solutions) is `None` if the budget runs out, or if they are
    /// beyond counting: a solution can pass a position twice, or there are 2¹²⁸ or more.
    pub fn count<G: Game>(&self, game: &G, budget: &Budget) -> Solution<G::Move>
    where
        K: Guide<G>,
    {
        if !K::IS_LAYERED {
            return count::all(&self.guide, game, budget);
        }
        let mut meter = Meter::new(budget);
        let mut solution = self.find(game, budget);
        meter.charge(solution.nodes);
        solution.solutions = match solution.verdict {
            Verdict::Win => {
                layers::count(&self.guide, game, budget.memory(), &mut meter).or_else(|| {
                    // This is slower, but can forget positions when memory is short.
                    let counted = count::all(&self.guide, game, &meter.remaining());
                    meter.charge(counted.nodes);
                    counted.solutions
                })
            }
            Verdict::Loss => Some(0),
            Verdict::Draw | Verdict::Unknown => None,
        };
        solution.nodes = meter.nodes();
        solution
    }
}

impl<G: Game, K: Guide<G>> Solver<G> for DepthFirst<K> {
    fn solve(&mut self, game: &G, budget: &Budget) -> Solution<G::Move> {
        self.find(game, budget)
    }

    fn count(&mut self, game: &G, budget: &Budget) -> Option<Solution<G::Move>> {
        Some(DepthFirst::count(self, game, budget))
    }
}

/// It follows a shortest solution, since any other could lead round in a circle.
impl<G: PerfectInformation, K: Guide<G>> Player<G> for DepthFirst<K> {
    type Reason = Forecast;

    fn choose(&mut self, game: &G, budget: &Budget) -> Option<Advice<G::Move, Forecast>> {
        game.status().turn()?;
        let solution = self.find_short(game, budget);
        let reason = match solution.verdict {
            Verdict::Win => Forecast::Wins { plies: Some(solution.line.len() as u32) },
            Verdict::Loss => Forecast::Loses { plies: None },
            Verdict::Draw | Verdict::Unknown => Forecast::Unclear,
        };
        Some(Advice::new(solution.best.or_else(|| game.moves().pop())?, reason))
    }
}
