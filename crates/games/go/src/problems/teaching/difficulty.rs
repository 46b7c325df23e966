//! A quick guess at how hard a problem is.

use parlour_kit::{Problem, rating_of_level};

use crate::Go;

/// The plies of the solution and the moves in all the lines, for a problem that gives none.
const USUAL_LINES: (usize, usize) = (5, 20);

const POINTS_A_DOUBLING: f64 = 200.0;

/// The rating of a problem of one stone with no lines.
const BASE: f64 = -400.0;

/// How much a stated level counts, beside the guess.
const LEVEL_SHARE: f64 = 0.75;

/// A problem is harder for each doubling of its solution's length and of its stones, and half as
/// much for each doubling of the moves that its author thought worth showing.
pub(crate) fn estimate(problem: &Problem<Go>) -> f64 {
    let (plies, moves) = match problem.solution.len() {
        0 => USUAL_LINES,
        plies => (plies, problem.tree.branches().len()),
    };
    let stones = problem.start.size().area() - problem.start.empty_points().len();
    let doublings = |count: usize| (count.max(1) as f64).log2();
    let guess = BASE
        + POINTS_A_DOUBLING * (doublings(plies + 1) + doublings(stones) + doublings(moves) / 2.0);
    // Level 1 is also that of a problem that states none.
    match problem.puzzle.level {
        1 => guess,
        level => guess + LEVEL_SHARE * (f64::from(rating_of_level(level)) - guess),
    }
}
