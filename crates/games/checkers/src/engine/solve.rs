//! Proving results: from the endgame tables, or by searching until they are reached.

use std::sync::Arc;

use parlour_core::{Budget, Game, Meter, Solution, Solver, Verdict};
use parlour_search::AlphaBeta;

use crate::engine::race::{Race, verdict_and_plies};
use crate::engine::technique::Technique;
use crate::{Checkers, Endgames, Evaluation, Move};

/// The solver of checkers.
///
/// ```
/// use std::sync::Arc;
/// use parlour_checkers::{Endgames, CheckersSolver};
/// use parlour_core::{Budget, Solver, Verdict};
///
/// let mut solver = CheckersSolver::new(Arc::new(Endgames::build()));
/// let solution = solver.solve(&"W:W17,21,27,31:B11,16,18,19".parse()?, &Budget::new());
/// assert_eq!((solution.verdict, solution.best), (Verdict::Win, Some("27-23".parse()?)));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CheckersSolver {
    endgames: Arc<Endgames>,
    within: Option<u8>,
}

impl CheckersSolver {
    /// A solver that asks who wins.
    pub fn new(endgames: Arc<Endgames>) -> CheckersSolver {
        CheckersSolver { endgames, within: None }
    }

    /// Asks instead for a shot: whether the side to move can force, within this many plies,
    /// the end of the game or an ending that the tables show won. If not, that is its loss.
    ///
    /// A draw with many pieces is too hard to prove, and this question can always be answered.
    #[must_use]
    pub fn with_shot_within(self, plies: u8) -> CheckersSolver {
        CheckersSolver { within: Some(plies), ..self }
    }

    fn search(&self, mut game: Checkers, budget: &Budget) -> Solution<Move> {
        let mut meter = Meter::new(budget);
        let evaluation = Evaluation::new().with_endgames(self.endgames.clone());
        let mut solution = AlphaBeta::new(evaluation).solve(&game, budget);
        meter.charge(solution.nodes);
        // A proof stops where it meets the large tables, and they know how to go on.
        if matches!(solution.verdict, Verdict::Win | Verdict::Loss) {
            game.waive_claims();
            solution.line.iter().for_each(|&mv| game.play_unchecked(mv));
            if let Some(rest) =
                Technique::new(self.endgames.clone()).solve(&game, &meter.remaining())
            {
                solution.line.extend(rest.line);
                solution.nodes += rest.nodes;
            }
        }
        solution
    }
}

impl Solver<Checkers> for CheckersSolver {
    fn solve(&mut self, game: &Checkers, budget: &Budget) -> Solution<Move> {
        self.solve_after(game, &[], budget)
    }

    fn solve_after(&mut self, start: &Checkers, line: &[Move], budget: &Budget) -> Solution<Move> {
        let mut game = start.clone();
        if line.iter().any(|&mv| game.play(mv).is_err()) {
            return Solution::new(Verdict::Unknown, Vec::new(), 0);
        }
        if game.draw().is_some() {
            return Solution::new(Verdict::Draw, Vec::new(), 0);
        }
        let budget = &self.endgames.make_room(&game, budget);
        if let Some(plies) = self.within {
            let plies_left = usize::from(plies).saturating_sub(line.len()) as u8;
            let race = Race { board: game.board, attacker: start.to_move(), plies_left };
            return race.solve(&self.endgames.distances, budget);
        }
        let Some((verdict, plies)) = self.endgames.probe(&game).map(verdict_and_plies) else {
            let looked_up = Technique::new(self.endgames.clone()).solve(&game, budget);
            return looked_up.unwrap_or_else(|| self.search(game, budget));
        };
        let mut solution = Solution::new(verdict, self.endgames.line(&game), 1);
        solution.plies = plies;
        solution
    }
}
