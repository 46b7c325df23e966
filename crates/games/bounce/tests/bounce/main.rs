//! Bounce, tested as a user of the crate sees it.

mod model;
mod puzzles;
mod rules;
mod search;
mod text;
mod themes;

use parlour_bounce::{Bounce, Rules};

fn game(text: &str) -> Bounce {
    text.parse().unwrap()
}

fn start(size: usize) -> Bounce {
    Bounce::new(Rules::new().with_size(size).unwrap())
}

/// The rows of a table in `fixtures/bounce`, without its heading.
fn table(name: &str) -> Vec<Vec<String>> {
    let path = format!("{}/../../../fixtures/bounce/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect()
}
