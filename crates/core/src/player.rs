//! The interface of players.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::{AnyReason, Budget, Observe, Result, Rng};

/// A player's move, and its reason.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Advice<M, R> {
    /// A legal move.
    #[serde(rename = "move")]
    pub mv: M,
    /// Why, as a typed value that also prints.
    pub reason: R,
}

impl<M, R> Advice<M, R> {
    /// A move with its reason.
    pub const fn new(mv: M, reason: R) -> Advice<M, R> {
        Advice { mv, reason }
    }

    /// The same move, with its reason in another form.
    pub fn map_reason<T>(self, change: impl FnOnce(R) -> T) -> Advice<M, T> {
        Advice::new(self.mv, change(self.reason))
    }
}

/// Something that chooses moves from what the side to move may see.
///
/// A player may remember its earlier searches, but must answer for any position: people undo.
pub trait Player<G: Observe>: Send {
    /// Why it chose a move.
    type Reason: Display + Send + Sync + 'static;

    /// A legal move, or `None` if the game is over or the player gives up.
    ///
    /// A spent budget still gives a move. If the budget limits neither nodes nor time, the
    /// player decides how long to think.
    fn choose(&mut self, view: &G::View, budget: &Budget) -> Option<Advice<G::Move, Self::Reason>>;

    /// The same for a player that can fail, so that a failure is not taken for giving up. Matches
    /// and sittings ask this.
    ///
    /// # Errors
    /// It relies on something that failed, such as another program.
    fn try_choose(
        &mut self,
        view: &G::View,
        budget: &Budget,
    ) -> Result<Option<Advice<G::Move, Self::Reason>>> {
        Ok(self.choose(view, budget))
    }
}

/// A player of any kind, whose reasons print as text and keep their types.
pub struct AnyPlayer<G: Observe>(Box<dyn Player<G, Reason = AnyReason>>);

impl<G: Observe> AnyPlayer<G> {
    /// Hides a player's type.
    pub fn new(player: impl Player<G> + 'static) -> AnyPlayer<G> {
        AnyPlayer(Box::new(Erased(player)))
    }
}

impl<G: Observe> Player<G> for AnyPlayer<G> {
    type Reason = AnyReason;

    fn choose(&mut self, view: &G::View, budget: &Budget) -> Option<Advice<G::Move, AnyReason>> {
        self.0.choose(view, budget)
    }

    fn try_choose(
        &mut self,
        view: &G::View,
        budget: &Budget,
    ) -> Result<Option<Advice<G::Move, AnyReason>>> {
        self.0.try_choose(view, budget)
    }
}

struct Erased<P>(P);

impl<G: Observe, P: Player<G>> Player<G> for Erased<P> {
    type Reason = AnyReason;

    fn choose(&mut self, view: &G::View, budget: &Budget) -> Option<Advice<G::Move, AnyReason>> {
        Some(self.0.choose(view, budget)?.map_reason(AnyReason::new))
    }

    fn try_choose(
        &mut self,
        view: &G::View,
        budget: &Budget,
    ) -> Result<Option<Advice<G::Move, AnyReason>>> {
        let advice = self.0.try_choose(view, budget)?;
        Ok(advice.map(|advice| advice.map_reason(AnyReason::new)))
    }
}

/// The player that makes a [playout's move](crate::Game::random_move).
#[derive(Clone, Debug)]
pub struct RandomPlayer(Rng);

impl RandomPlayer {
    /// A player whose moves depend on the seed alone.
    pub fn new(seed: u64) -> RandomPlayer {
        RandomPlayer(Rng::new(seed))
    }
}

impl<G: Observe> Player<G> for RandomPlayer {
    type Reason = &'static str;

    fn choose(&mut self, view: &G::View, _: &Budget) -> Option<Advice<G::Move, &'static str>> {
        let mv = G::sample(view, &mut self.0).random_move(&mut self.0)?;
        Some(Advice { mv, reason: "chosen at random" })
    }
}
