//! Go, tested through its public interface.

mod allocation;
mod analysis;
mod endings;
mod gtp;
#[cfg(unix)]
mod gtp_client;
mod model;
mod notation;
mod players;
mod problems;
mod puzzles;
mod rules;
mod sgf_problems;
mod sgf_reading;
mod sgf_rules;
mod sgf_trees;
mod sgf_writing;
mod themes;
mod tutor;

use parlour_core::{Game, Notation, Rng};
use parlour_go::{Go, Point, Rules, Size};

fn at(name: &str) -> Point {
    name.parse().unwrap()
}

fn position(text: &str) -> Go {
    text.parse().unwrap()
}

fn after(size: &str, rules: Rules, moves: &str) -> Go {
    let mut game = Go::new(size.parse().unwrap(), rules);
    game.play_line(moves.split_whitespace()).unwrap();
    game
}

/// A position up to `plies` random moves into a game that is not yet over.
fn random_position(size: Size, rules: Rules, plies: usize, seed: u64) -> Go {
    let (mut game, mut rng) = (Go::new(size, rules), Rng::new(seed));
    for _ in 0..plies {
        if game.passes() == 0 {
            game.play(game.random_move(&mut rng).unwrap()).unwrap();
        }
    }
    game
}
