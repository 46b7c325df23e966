//! An attempt at a puzzle of any game.

use std::sync::Arc;

use parlour_core::{Budget, Error, Options, Result, Side};
use parlour_diagram::Mark;
use parlour_kit::{Attempt, Comment, Kit, Pointer, Progress, Puzzle, Response};

use super::Erasable;
use super::sealed::Sealed;
use super::session::{AnySession, ErasedSession};

/// An [`Attempt`] at a puzzle of any game, with moves in the game's notation.
pub trait AnyAttempt: Sealed + Send {
    /// The puzzle.
    fn puzzle(&self) -> &Puzzle;

    /// A copy of the game so far.
    fn session(&self) -> Box<dyn AnySession>;

    /// The learner's side.
    fn learner(&self) -> Side;

    /// How the attempt stands.
    fn progress(&self) -> Progress;

    /// See [`Attempt::comment_at`].
    fn comment_at(&self, plies: usize) -> Comment;

    /// See [`Attempt::marks`].
    fn marks(&self) -> Vec<Mark>;

    /// See [`Attempt::restart`].
    fn restart(&mut self);

    /// See [`Attempt::open`].
    fn open(&mut self, budget: &Budget);

    /// See [`Attempt::lists`].
    fn lists(&self, mv: &str) -> bool;

    /// See [`Attempt::listed_way`].
    fn listed_way(&self) -> Option<Vec<String>>;

    /// See [`Attempt::way`].
    fn way(&self, budget: &Budget) -> Option<Vec<String>>;

    /// See [`Attempt::hint`].
    fn hint(&self, budget: &Budget) -> Option<String>;

    /// The puzzle's [idea](parlour_kit::Coach::idea). With no right line, it is read from the
    /// moves so far and `way`.
    fn idea(&self, way: &[String]) -> Option<String>;

    /// The game's own [pointer](parlour_kit::Coach::pointer) towards a move from here.
    fn pointer(&self, mv: &str) -> Option<Pointer>;

    /// [Why](parlour_kit::Coach::explain) the moves so far work, given that they are a solution.
    fn explain(&self) -> String;

    /// See [`Attempt::play`].
    ///
    /// # Errors
    /// The text is no legal move, or the attempt has ended. Neither counts against the learner.
    fn play(&mut self, mv: &str, budget: &Budget) -> Result<Response<String>>;

    /// See [`Attempt::is_unrefuted`].
    fn is_unrefuted(&self) -> bool;

    /// See [`Attempt::refute`].
    fn refute(&mut self, budget: &Budget);

    /// See [`Attempt::reveal`].
    fn reveal(&mut self, budget: &Budget) -> Option<Comment>;

    /// A copy that goes its own way.
    fn fork(&self) -> Box<dyn AnyAttempt>;
}

#[derive(Clone)]
pub(super) struct ErasedAttempt<G: Erasable> {
    pub(super) kit: Arc<Kit<G>>,
    pub(super) attempt: Attempt<G>,
    pub(super) options: Options,
}

impl<G: Erasable> ErasedAttempt<G> {
    fn now(&self) -> &G {
        self.attempt.session().game()
    }
}

impl<G: Erasable> Sealed for ErasedAttempt<G> {}

impl<G: Erasable> AnyAttempt for ErasedAttempt<G> {
    fn puzzle(&self) -> &Puzzle {
        &self.attempt.problem().puzzle
    }

    fn session(&self) -> Box<dyn AnySession> {
        let session = self.attempt.session().clone();
        Box::new(ErasedSession::new(&self.kit, session, &self.options))
    }

    fn learner(&self) -> Side {
        self.attempt.learner()
    }

    fn progress(&self) -> Progress {
        self.attempt.progress()
    }

    fn comment_at(&self, plies: usize) -> Comment {
        self.attempt.comment_at(plies)
    }

    fn marks(&self) -> Vec<Mark> {
        self.attempt.marks()
    }

    fn restart(&mut self) {
        self.attempt.restart();
    }

    fn open(&mut self, budget: &Budget) {
        self.attempt.open(budget);
    }

    fn lists(&self, mv: &str) -> bool {
        let mv = self.now().parse_move(mv);
        mv.is_ok_and(|mv| self.attempt.lists(mv))
    }

    fn listed_way(&self) -> Option<Vec<String>> {
        Some(self.now().line_text(&self.attempt.listed_way()?))
    }

    fn way(&self, budget: &Budget) -> Option<Vec<String>> {
        Some(self.now().line_text(&self.attempt.way(budget)?))
    }

    fn hint(&self, budget: &Budget) -> Option<String> {
        Some(self.now().move_text(self.attempt.hint(budget)?))
    }

    fn idea(&self, way: &[String]) -> Option<String> {
        let mut problem = self.attempt.problem().clone();
        if problem.solution.is_empty() {
            let way = self.now().clone().play_line(way).ok()?;
            problem.solution = [self.attempt.session().moves(), &way].concat();
        }
        self.kit.coach().idea(&problem)
    }

    fn pointer(&self, mv: &str) -> Option<Pointer> {
        let mv = self.now().clone().play_text(mv).ok()?;
        self.kit.coach().pointer(self.now(), mv)
    }

    fn explain(&self) -> String {
        let mut problem = self.attempt.problem().clone();
        problem.solution = self.attempt.session().moves().to_vec();
        self.kit.coach().explain(&problem)
    }

    fn play(&mut self, mv: &str, budget: &Budget) -> Result<Response<String>> {
        let mut game = self.now().clone();
        let mv = game.play_text(mv)?;
        let response = self.attempt.play(mv, budget).map_err(Error::new)?;
        Ok(response.worded(&game))
    }

    fn is_unrefuted(&self) -> bool {
        self.attempt.is_unrefuted()
    }

    fn refute(&mut self, budget: &Budget) {
        self.attempt.refute(budget);
    }

    fn reveal(&mut self, budget: &Budget) -> Option<Comment> {
        self.attempt.reveal(budget)
    }

    fn fork(&self) -> Box<dyn AnyAttempt> {
        Box::new(self.clone())
    }
}
