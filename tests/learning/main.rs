//! Every game as numbers: alone, in a batch, and under a guided search.

mod batches;
mod encodings;

use parlour::{Encode, Notation, Options, Rng};

/// Options written as `name=value name=value`.
fn options(text: &str) -> Options {
    let pairs = text.split_whitespace().filter_map(|it| it.split_once('='));
    pairs.fold(Options::new(), |all, (name, value)| all.with(name, value))
}

fn start<G: Notation>(settings: &str) -> G {
    G::start(&options(settings), &mut Rng::new(1)).unwrap()
}

fn observation<G: Encode>(game: &G) -> Vec<f32> {
    let mut cells = vec![f32::NAN; game.spaces().cells()];
    G::write_observation(&game.view(), &mut cells);
    cells
}
