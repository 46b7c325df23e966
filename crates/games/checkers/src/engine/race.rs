//! The question of a shot: whether one side can force a won ending within some plies.

use std::ops::ControlFlow;

use parlour_core::{Budget, Game, Outcome, Side, Solution, Solver, Status, Verdict, mix};
use parlour_search::{AlphaBeta, Evaluator, Known};

use crate::engine::tables::distances::Distances;
use crate::rules::board::Board;
use crate::{Colour, Illegal, Move};

pub(crate) fn verdict_and_plies(known: Known) -> (Verdict, Option<u32>) {
    match known {
        Known::Win(plies) => (Verdict::Win, Some(plies)),
        Known::Loss(plies) => (Verdict::Loss, Some(plies)),
        Known::Draw => (Verdict::Draw, None),
    }
}

/// Checkers in which the defender wins by lasting.
#[derive(Clone)]
pub(crate) struct Race {
    pub(crate) board: Board,
    pub(crate) attacker: Colour,
    pub(crate) plies_left: u8,
}

impl Race {
    /// The question speaks of all the tables, so it has no answer without them.
    pub(crate) fn solve(&self, tables: &Distances, budget: &Budget) -> Solution<Move> {
        if !tables.is_complete() {
            return Solution::new(Verdict::Unknown, Vec::new(), 0);
        }
        let referee = Referee(tables);
        if let Some(known) = referee.known(self) {
            return Solution::new(verdict_and_plies(known).0, tables.line(self.board), 1);
        }
        let mut solution = AlphaBeta::new(referee).solve(self, budget);
        // The search measured the race, which ends before the game does.
        solution.plies = None;
        let mut race = self.clone();
        let is_end = |&mv: &Move| {
            race.play_unchecked(mv);
            referee.known(&race).is_some()
        };
        let last = solution.line.iter().position(is_end);
        solution.line.truncate(last.map_or(usize::MAX, |last| last + 1));
        solution
    }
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

    fn moves(&self) -> Vec<Move> {
        self.board.moves()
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
struct Referee<'a>(&'a Distances);

impl Evaluator<Race> for Referee<'_> {
    #[inline(always)]
    fn evaluate(&self, race: &Race) -> i32 {
        race.board.own.pieces.count_ones() as i32 - race.board.enemy.pieces.count_ones() as i32
    }

    #[inline(always)]
    fn known(&self, race: &Race) -> Option<Known> {
        let is_attackers_turn = race.board.side == race.attacker;
        let mover_wins = match self.0.probe(&race.board) {
            Some(Known::Win(_)) => true,
            Some(Known::Loss(_)) => false,
            None if race.plies_left > 0 => return None,
            None if !race.board.can_move() => false,
            Some(Known::Draw) | None => !is_attackers_turn,
        };
        Some(if mover_wins { Known::Win(0) } else { Known::Loss(0) })
    }
}
