//! What every search may assume of a game.

use parlour_core::Game;

/// No knowledge of a game beyond its rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blind;

/// The position as solvers see it.
pub(crate) fn without_claims<G: Game>(game: &G) -> G {
    let mut game = game.clone();
    game.waive_claims();
    game
}
