//! The solver: the generic search, with this game's evaluation.

use parlour_core::{Budget, Solution, Solver};
use parlour_search::AlphaBeta;

use crate::{Bounce, Evaluation, Move};

/// The exact solver: an alpha-beta search, which finds the quickest win.
///
/// ```
/// use parlour_bounce::{Bounce, Rules, BounceSolver};
/// use parlour_core::{Budget, Solver, Verdict};
///
/// let start = Bounce::new(Rules::new().with_size(4)?);
/// let solution = BounceSolver::new().solve(&start, &Budget::new());
/// assert_eq!((solution.verdict, solution.plies), (Verdict::Loss, Some(6)));
/// # Ok::<(), parlour_bounce::Invalid>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BounceSolver {}

impl BounceSolver {
    /// A solver. It takes memory as it needs it, up to each budget's limit.
    pub fn new() -> BounceSolver {
        BounceSolver::default()
    }
}

impl Solver<Bounce> for BounceSolver {
    fn solve(&mut self, game: &Bounce, budget: &Budget) -> Solution<Move> {
        AlphaBeta::new(Evaluation).solve(game, budget)
    }
}
