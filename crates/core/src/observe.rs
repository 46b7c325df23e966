//! What a player may see.

use crate::{Game, Rng};

/// A game that can tell what the side to move knows.
///
/// A [`Player`](crate::Player) is given only the view, so it cannot cheat. A game with nothing
/// hidden implements [`PerfectInformation`] instead, and is its own view.
pub trait Observe: Game {
    /// All that the side to move knows, including what it saw earlier.
    type View: Clone + Send + Sync;

    /// Whether a view can leave something out.
    const HIDES: bool = true;

    /// What the side to move knows.
    fn view(&self) -> Self::View;

    /// Lends the [view](Observe::view), which spares a copy if the game is its own.
    #[inline(always)]
    fn with_view<T>(&self, look: impl FnOnce(&Self::View) -> T) -> T {
        look(&self.view())
    }

    /// A whole position that fits the view, with what is hidden drawn at random.
    ///
    /// Every sample has the same legal moves as the real position.
    fn sample(view: &Self::View, rng: &mut Rng) -> Self;
}

/// Marks a game in which both sides see everything.
pub trait PerfectInformation: Game {}

impl<G: PerfectInformation> Observe for G {
    type View = G;

    const HIDES: bool = false;

    fn view(&self) -> G {
        self.clone()
    }

    #[inline(always)]
    fn with_view<T>(&self, look: impl FnOnce(&G) -> T) -> T {
        look(self)
    }

    fn sample(view: &G, _: &mut Rng) -> G {
        view.clone()
    }
}
