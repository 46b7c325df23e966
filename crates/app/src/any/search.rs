//! Players, solvers and analysers of any game.

use super::sealed::Sealed;
use super::{AnySession, Erasable};
use parlour_core::{
    Advice, Analyser, AnyPlayer, AnyReason, Budget, Error, Player, Query, Ranking, Result,
    Solution, Solver,
};

/// A [`Player`] of any game.
pub trait AnyAdviser: Sealed + Send {
    /// Its move, from what the side to move may see, or `None` if the game is over or it gives up.
    ///
    /// # Errors
    /// The session is of another game, or the player [fails](Player::try_choose).
    fn advise(
        &mut self,
        session: &dyn AnySession,
        budget: &Budget,
    ) -> Result<Option<Advice<String, AnyReason>>>;
}

/// A [`Solver`] of any game.
pub trait AnySolver: Sealed + Send {
    /// Proves the result for the side to move.
    ///
    /// # Errors
    /// The session is of another game, or the solver does not [accept](Solver::accepts) it.
    fn solve(&mut self, session: &dyn AnySession, budget: &Budget) -> Result<Solution<String>>;

    /// Solves the position now with the question that the session's start poses. See
    /// [`Solver::solve_after`].
    ///
    /// # Errors
    /// Those of [`solve`](AnySolver::solve).
    fn solve_after(
        &mut self,
        session: &dyn AnySession,
        budget: &Budget,
    ) -> Result<Solution<String>>;

    /// Solves a one-player game and counts its solutions.
    ///
    /// # Errors
    /// Those of [`solve`](AnySolver::solve), or this solver cannot count.
    fn count(&mut self, session: &dyn AnySession, budget: &Budget) -> Result<Solution<String>>;

    /// See [`Solver::prefer_short_lines`].
    fn prefer_short_lines(&mut self);
}

/// An [`Analyser`] of any game.
pub trait AnyAnalyser: Sealed + Send {
    /// See [`Analyser::analyse_with`].
    ///
    /// # Errors
    /// The session is of another game, the query names no move, or the analyser fails.
    fn analyse(
        &mut self,
        session: &dyn AnySession,
        query: &Query<String>,
        budget: &Budget,
        progress: &mut dyn FnMut(&Ranking<String>),
    ) -> Result<Ranking<String>>;
}

pub(super) struct ErasedAnalyser<G>(pub(super) Box<dyn Analyser<G>>);

impl<G> Sealed for ErasedAnalyser<G> {}

impl<G: Erasable> AnyAnalyser for ErasedAnalyser<G> {
    fn analyse(
        &mut self,
        session: &dyn AnySession,
        query: &Query<String>,
        budget: &Budget,
        progress: &mut dyn FnMut(&Ranking<String>),
    ) -> Result<Ranking<String>> {
        let game = session.typed::<G>()?.game();
        let also = query.also.as_ref().map(|mv| game.parse_move(mv)).transpose()?;
        let query = also.into_iter().fold(Query::top(query.top), Query::and);
        let mut report = |so_far: &Ranking<G::Move>| progress(&so_far.worded(game));
        Ok(self.0.analyse_with(game, &query, budget, &mut report)?.worded(game))
    }
}

impl<G: Erasable> Sealed for AnyPlayer<G> {}

impl<G: Erasable> AnyAdviser for AnyPlayer<G> {
    fn advise(
        &mut self,
        session: &dyn AnySession,
        budget: &Budget,
    ) -> Result<Option<Advice<String, AnyReason>>> {
        let session = session.typed::<G>()?;
        if session.status().is_over() {
            return Ok(None);
        }
        let game = session.game();
        let advice = self.try_choose(&game.view(), budget)?;
        Ok(advice.map(|Advice { mv, reason, .. }| Advice::new(game.move_text(mv), reason)))
    }
}

pub(super) struct ErasedSolver<G>(pub(super) Box<dyn Solver<G>>);

impl<G> Sealed for ErasedSolver<G> {}

impl<G: Erasable> AnySolver for ErasedSolver<G> {
    fn solve(&mut self, session: &dyn AnySession, budget: &Budget) -> Result<Solution<String>> {
        let game = session.typed::<G>()?.game();
        self.0.accepts(game)?;
        Ok(worded(game, self.0.solve(game, budget)))
    }

    fn solve_after(
        &mut self,
        session: &dyn AnySession,
        budget: &Budget,
    ) -> Result<Solution<String>> {
        let session = session.typed::<G>()?;
        self.0.accepts(session.start())?;
        Ok(worded(session.game(), self.0.solve_after(session.start(), session.moves(), budget)))
    }

    fn count(&mut self, session: &dyn AnySession, budget: &Budget) -> Result<Solution<String>> {
        let game = session.typed::<G>()?.game();
        self.0.accepts(game)?;
        let cannot = || Error::new(format!("the solutions of {} cannot be counted", G::TITLE));
        Ok(worded(game, self.0.count(game, budget).ok_or_else(cannot)?))
    }

    fn prefer_short_lines(&mut self) {
        self.0.prefer_short_lines();
    }
}

fn worded<G: Erasable>(game: &G, solution: Solution<G::Move>) -> Solution<String> {
    let mut game = game.clone();
    game.waive_claims();
    solution.worded(&game)
}
