//! A game of your own gets every command: try `play domineering --players human,best`, or `--help`.
//!
//! The game is that of the library's `own_game` and `own_game_extras` examples.

#[allow(dead_code, reason = "its `main` runs as an example of its own")]
#[path = "../../../examples/own_game_extras.rs"]
mod game;

use std::process::ExitCode;

use game::own_game::Domineering;
use parlour::any::Games;

fn main() -> ExitCode {
    let games = Games::new().with(parlour::search::kit::<Domineering>());
    parlour_cli::run("dominoes", &games)
}
