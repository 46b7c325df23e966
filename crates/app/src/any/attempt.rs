//! An attempt at a puzzle of any game.

use std::sync::Arc;

use super::sealed::Sealed;
use super::session::ErasedSession;
use super::{AnySession, Erasable};
use parlour_core::{Budget, Error, Options, Result, Side};
use parlour_kit::{Attempt, Kit, Progress, Response};

/// An [`Attempt`] at a puzzle of any game, with moves in the game's notation.
pub trait AnyAttempt: Sealed + Send {
    /// A copy of the game so far.
    fn session(&self) -> Box<dyn AnySession>;

    /// The learner's side.
    fn learner(&self) -> Side;

    /// How the attempt stands.
    fn progress(&self) -> Progress;

    /// See [`Attempt::restart`].
    fn restart(&mut self);

    /// See [`Attempt::hint`].
    fn hint(&mut self, budget: &Budget) -> Option<String>;

    /// See [`Attempt::play`].
    ///
    /// # Errors
    /// The text is no legal move, or the attempt has ended. Neither counts against the learner.
    fn play(&mut self, mv: &str, budget: &Budget) -> Result<Response<String>>;
}

pub(super) struct ErasedAttempt<G: Erasable> {
    pub(super) kit: Arc<Kit<G>>,
    pub(super) attempt: Attempt<G>,
    pub(super) options: Options,
}

impl<G: Erasable> Sealed for ErasedAttempt<G> {}

impl<G: Erasable> AnyAttempt for ErasedAttempt<G> {
    fn session(&self) -> Box<dyn AnySession> {
        Box::new(ErasedSession::new(
            &self.kit,
            self.attempt.session().clone(),
            &self.options,
        ))
    }

    fn learner(&self) -> Side {
        self.attempt.learner()
    }

    fn progress(&self) -> Progress {
        self.attempt.progress()
    }

    fn restart(&mut self) {
        self.attempt.restart();
    }

    fn hint(&mut self, budget: &Budget) -> Option<String> {
        let mv = self.attempt.hint(budget)?;
        Some(self.attempt.session().game().move_text(mv))
    }

    fn play(&mut self, mv: &str, budget: &Budget) -> Result<Response<String>> {
        let mut game = self.attempt.session().game().clone();
        let mv = game.play_text(mv)?;
        Ok(self
            .attempt
            .play(mv, budget)
            .map_err(Error::new)?
            .worded(&game))
    }
}
