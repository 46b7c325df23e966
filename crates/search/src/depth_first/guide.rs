//! What depth-first search asks a game about its positions and moves.

use parlour_core::Game;

use crate::Blind;

/// What is known about a one-player game besides its rules. Every method has a default.
pub trait Guide<G: Game>: Send + Sync {
    /// Whether all the lines to a position are equally long, as when every move takes a piece.
    /// Solutions are then counted several times faster.
    const IS_LAYERED: bool = false;

    /// Whether the game surely cannot be won. The answer for a finished game is ignored.
    #[inline(always)]
    fn is_hopeless(&self, _game: &G) -> bool {
        false
    }

    /// A key that may be shared by positions with equally many solutions of each length, such
    /// as mirror images.
    #[inline(always)]
    fn key(&self, game: &G) -> u64 {
        game.key()
    }

    /// Puts the moves in the order to try them, the most promising first.
    #[inline(always)]
    fn order(&self, _game: &G, _moves: &mut [G::Move]) {}

    /// A number of moves that no solution from here can beat.
    #[inline(always)]
    fn fewest_moves(&self, _game: &G) -> u32 {
        0
    }

    /// The number of solutions from here, if that is quicker to work out than to look up.
    #[inline(always)]
    fn solutions(&self, _game: &G) -> Option<u64> {
        None
    }
}

impl<G: Game> Guide<G> for Blind {}
