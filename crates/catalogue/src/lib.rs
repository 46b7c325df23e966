//! The bundled games, with their types erased.
//!
//! Erasing a game compiles all of `any` for it, and none of that is a hot path. In a crate of its
//! own it can be optimised less than the programs that use it.

use parlour_app::any::Games;

/// The games whose features are on.
#[allow(clippy::let_and_return, reason = "each game's line depends on its feature")]
pub fn games() -> Games {
    let games = Games::new();
    #[cfg(feature = "solitaire-chess")]
    let games = games.with(parlour_solitaire_chess::kit());
    #[cfg(feature = "klondike")]
    let games = games.with(parlour_klondike::kit());
    #[cfg(feature = "checkers")]
    let games = games.with(parlour_checkers::kit());
    #[cfg(feature = "go")]
    let games = games.with(parlour_go::kit());
    #[cfg(feature = "bounce")]
    let games = games.with(parlour_bounce::kit());
    games
}
