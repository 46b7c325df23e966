//! Proving results: from the endgame tables, or by searching until they are reached.

use std::ops::ControlFlow;
use std::sync::Arc;

use parlour_core::{Budget, Game, Outcome, Side, Solution, Solver, Status, Verdict, mix};
use parlour_search::{AlphaBeta, Evaluator, Known};

use crate::rules::board::Board;
use crate::{Checkers, Colour, Endgames, Evaluation, Illegal, Move, Rules};

pub(crate) const WITHIN: &str = "within";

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
        CheckersSolver {
            endgames,
            within: None,
        }
    }

    /// Asks instead for a shot: whether the side to move can force, within this many plies,
    /// the end of the game or an ending that the tables show won. If not, that is its loss.
    ///
    /// A draw with many pieces is too hard to prove, and this question can always be answered.
    #[must_use]
    pub fn with_shot_within(self, plies: u8) -> CheckersSolver {
        CheckersSolver {
            within: Some(plies),
            ..self
        }
    }

    pub(crate) fn race(&self, race: &Race, budget: &Budget) -> Solution<Move> {
        let referee = Referee(&self.endgames);
        let Some(known) = referee.known(race) else {
            let mut solution = AlphaBeta::new(referee).solve(race, &Endgames::rest_of(budget));
            // The search measured the race, which ends before the game does.
            solution.plies = None;
            let mut race = race.clone();
            let is_end = |&mv: &Move| {
                race.play_unchecked(mv);
                referee.known(&race).is_some()
            };
            let last = solution.line.iter().position(is_end);
            solution
                .line
                .truncate(last.map_or(usize::MAX, |last| last + 1));
            return solution;
        };
        let line = self
            .endgames
            .line(&Checkers::on(race.board, Rules::NO_DRAWS));
        Solution::new(verdict_and_plies(known).0, line, 1)
    }
}

fn verdict_and_plies(known: Known) -> (Verdict, Option<u32>) {
    match known {
        Known::Win(plies) => (Verdict::Win, Some(plies)),
        Known::Loss(plies) => (Verdict::Loss, Some(plies)),
        Known::Draw => (Verdict::Draw, None),
    }
}

impl Solver<Checkers> for CheckersSolver {
    fn solve(&mut self, game: &Checkers, budget: &Budget) -> Solution<Move> {
        self.solve_after(game, &[], budget)
    }

    fn solve_after(&mut self, start: &Checkers, line: &[Move], budget: &Budget) -> Solution<Move> {
        let mut game = Checkers::on(start.board, Rules::NO_DRAWS);
        if line.iter().any(|&mv| game.play(mv).is_err()) {
            return Solution::new(Verdict::Unknown, Vec::new(), 0);
        }
        if let Some(plies) = self.within {
            let plies_left = usize::from(plies).saturating_sub(line.len()) as u8;
            return self.race(
                &Race {
                    board: game.board,
                    attacker: start.to_move(),
                    plies_left,
                },
                budget,
            );
        }
        let Some((verdict, plies)) = self.endgames.probe(&game).map(verdict_and_plies) else {
            let evaluation = Evaluation::new().with_endgames(self.endgames.clone());
            return AlphaBeta::new(evaluation).solve(&game, &Endgames::rest_of(budget));
        };
        let mut solution = Solution::new(verdict, self.endgames.line(&game), 1);
        solution.plies = plies;
        solution
    }
}

/// Checkers in which the defender wins by lasting.
#[derive(Clone)]
pub(crate) struct Race {
    pub(crate) board: Board,
    pub(crate) attacker: Colour,
    pub(crate) plies_left: u8,
}

impl Game for Race {
    type Move = Move;
    type Illegal = Illegal;

    #[inline(always)]
    fn status(&self) -> Status {
        match self.side() {
            side if self.board.can_move() => Status::Turn(side),
            side => Status::Over(Outcome::Won(side.opponent())),
        }
    }

    #[inline(always)]
    fn side(&self) -> Side {
        self.board.side.into()
    }

    #[inline(always)]
    fn visit_moves<B>(&self, mut visit: impl FnMut(Move) -> ControlFlow<B>) -> ControlFlow<B> {
        self.board.visit_successors(|mv, _| visit(mv))
    }

    fn check(&self, mv: Move) -> Result<(), Illegal> {
        self.board.check(mv)
    }

    #[inline(always)]
    fn play_unchecked(&mut self, mv: Move) {
        (self.board, self.plies_left) = (self.board.after(mv), self.plies_left.saturating_sub(1));
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key() ^ mix(self.plies_left.into())
    }
}

/// Ends a [`Race`] at the tables, or when its time is up.
#[derive(Clone, Copy)]
struct Referee<'a>(&'a Endgames);

impl Evaluator<Race> for Referee<'_> {
    #[inline(always)]
    fn evaluate(&self, race: &Race) -> i32 {
        race.board.own.pieces.count_ones() as i32 - race.board.enemy.pieces.count_ones() as i32
    }

    #[inline(always)]
    fn known(&self, race: &Race) -> Option<Known> {
        let is_attackers_turn = race.board.side == race.attacker;
        let mover_wins = match self.0.look_up(&race.board) {
            Some(Known::Win(_)) => true,
            Some(Known::Loss(_)) => false,
            None if race.plies_left > 0 => return None,
            None if !race.board.can_move() => false,
            Some(Known::Draw) | None => !is_attackers_turn,
        };
        Some(if mover_wins {
            Known::Win(0)
        } else {
            Known::Loss(0)
        })
    }
}
