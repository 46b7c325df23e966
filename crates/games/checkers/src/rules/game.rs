//! Checkers as a [`Game`].

use std::ops::{ControlFlow, Range};

use fearless_simd::Level;
use parlour_core::{Game, Outcome, PerfectInformation, Rng, Side, Status, Tally};

use crate::rules::board::{Army, Board};
use crate::rules::history::is_idle;
use crate::rules::lanes::{perft, playout};
use crate::{Checkers, Illegal, Move, Rules};

impl Game for Checkers {
    type Move = Move;
    type Illegal = Illegal;

    const SIDES: &'static [&'static str] = &["black", "white"];

    #[inline(always)]
    fn status(&self) -> Status {
        if !self.board.can_move() {
            Status::Over(Outcome::Won(self.side().opponent()))
        } else if self.history.draw.is_some() {
            Status::Over(Outcome::Drawn)
        } else {
            Status::Turn(self.side())
        }
    }

    #[inline(always)]
    fn side(&self) -> Side {
        self.board.side.into()
    }

    #[inline(always)]
    fn visit_moves<B>(&self, mut visit: impl FnMut(Move) -> ControlFlow<B>) -> ControlFlow<B> {
        if self.history.draw.is_some() {
            return ControlFlow::Continue(());
        }
        self.board.visit_successors(
            #[inline(always)]
            |mv, _| visit(mv),
        )
    }

    fn moves(&self) -> Vec<Move> {
        match self.history.draw {
            Some(_) => Vec::new(),
            None => self.board.moves(),
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.history.draw.is_some() { 0 } else { self.board.count_moves() as usize }
    }

    #[inline]
    fn check(&self, mv: Move) -> Result<(), Illegal> {
        if self.status().is_over() { Err(Illegal::GameOver) } else { self.board.check(mv) }
    }

    #[inline(always)]
    fn play_unchecked(&mut self, mv: Move) {
        if self.rules.draw_rules() {
            self.history.record(&self.board, mv);
        }
        self.board = self.board.after(mv);
    }

    /// Most moves end the history, so the child seldom needs a copy of it.
    #[inline(always)]
    fn with_move_unchecked<T>(&mut self, mv: Move, look: impl FnOnce(&mut Checkers) -> T) -> T {
        let mut child = Checkers::on(self.board.after(mv), self.rules);
        if self.rules.draw_rules() && is_idle(&self.board, mv) {
            child.history.clone_from(&self.history);
            child.history.record(&self.board, mv);
        }
        look(&mut child)
    }

    #[inline(always)]
    fn visit_children<B>(
        &mut self,
        mut visit: impl FnMut(Move, &mut Checkers) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.history.draw.is_some() {
            return ControlFlow::Continue(());
        }
        // One position serves for all the children.
        let (board, mut child) = (self.board, Checkers::new(self.rules));
        if board.own.kings == 0 {
            // Only a king's step starts a history. Restating that there is none drops their code.
            return Board { own: Army { kings: 0, ..board.own }, ..board }.visit_successors(
                #[inline(always)]
                |mv, after| {
                    child.board = after;
                    visit(mv, &mut child)
                },
            );
        }
        board.visit_successors(
            #[inline(always)]
            |mv, after| {
                child.board = after;
                if self.rules.draw_rules() {
                    child.history.clone_from(&self.history);
                    child.history.record(&board, mv);
                }
                visit(mv, &mut child)
            },
        )
    }

    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        let count = self.count_moves();
        let mut skip = (count > 0).then(|| rng.index(count))?;
        if !self.board.can_jump() {
            let links = (0..skip).fold(self.board.step_links(), |links, _| links & (links - 1));
            return Some(self.board.step_along(links.trailing_zeros()).0);
        }
        let pick = |mv| {
            skip = skip.wrapping_sub(1);
            if skip == usize::MAX { ControlFlow::Break(mv) } else { ControlFlow::Continue(()) }
        };
        self.visit_moves(pick).break_value()
    }

    fn tally_playouts(&self, numbers: Range<u64>, seed: u64) -> Option<Tally> {
        (self.history.len == 0).then(|| playout::tally(Level::new(), self, numbers, seed))
    }

    #[inline]
    fn count_sequences(&self, depth: u8) -> Option<u64> {
        perft::DEPTHS.contains(&depth).then(|| perft::perft(Level::new(), &self.board, depth))
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key()
    }

    #[inline]
    fn waive_claims(&mut self) {
        *self = Checkers::on(self.board, Rules::NO_DRAWS);
    }
}

impl PerfectInformation for Checkers {}
