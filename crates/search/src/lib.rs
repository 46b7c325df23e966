//! Solvers and players for any game of the Parlour engine.

mod alpha_beta;
mod depth_first;
mod forecast;
mod limits;
mod table;

pub use alpha_beta::{AlphaBeta, Analysis, Evaluator, Known};
pub use depth_first::{DepthFirst, Guide};
pub use forecast::Forecast;

use parlour_core::Game;

/// No knowledge of a game beyond its rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blind;

/// The position as solvers see it.
fn without_claims<G: Game>(game: &G) -> G {
    let mut game = game.clone();
    game.waive_claims();
    game
}
