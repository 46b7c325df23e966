//! Klondike's tests.

mod files;
mod model;
mod players;
mod puzzles;
mod rules;
mod shortest;
mod solver;
mod themes;

use std::num::NonZeroU8;

use parlour_core::{Game, Notation, Options, Rng};
use parlour_klondike::{Draw, Klondike, Rules};
use proptest::prelude::*;

/// The rows of a table in `fixtures/klondike`, without its heading.
fn table(name: &str) -> Vec<Vec<String>> {
    let path = format!("{}/../../../fixtures/klondike/{name}.tsv", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect()
}

fn position(text: &str, draw: &str) -> Klondike {
    Klondike::from_text(text, &Options::new().with("draw", draw)).unwrap()
}

/// Both draws, with and without worry-back, under each limit on passes from none to 3.
fn every_rule_set() -> Vec<Rules> {
    let nth = |n: u8| {
        Rules::new()
            .with_draw([Draw::One, Draw::Three][usize::from(n & 1)])
            .with_worry_back(n & 2 == 0)
            .with_passes(NonZeroU8::new(n / 4))
    };
    (0..16).map(nth).collect()
}

fn any_rules() -> impl Strategy<Value = Rules> {
    proptest::sample::select(every_rule_set())
}

/// A position some way into a random game.
fn any_position() -> impl Strategy<Value = Klondike> {
    (any_rules(), any::<u64>(), 0..400).prop_map(|(rules, seed, plies)| {
        let mut rng = Rng::new(seed);
        let mut game = Klondike::shuffled(&mut rng, rules);
        for _ in 0..plies {
            let Some(mv) = game.random_move(&mut rng) else {
                break;
            };
            game.play(mv).unwrap();
        }
        game
    })
}
