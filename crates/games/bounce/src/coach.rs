//! How Bounce puzzles are varied.

use parlour_core::Rng;
use parlour_kit::{Coach, Symmetry, Turn};

use crate::{Bounce, Colour, Setup, Square};

pub(crate) fn coach() -> Coach<Bounce> {
    Coach::new().with_symmetry(symmetry)
}

/// The board is turned or mirrored, and half the time the colours change too.
fn symmetry(game: &Bounce, rng: &mut Rng) -> Option<Symmetry<Bounce>> {
    let (size, swaps) = (game.rules().size(), rng.below(2) == 0);
    let turn = Turn::random(size, size, rng);
    let recoloured = |colour: Colour| if swaps { colour.opponent() } else { colour };
    let mut setup = Setup::new()
        .with_rules(game.rules())
        .with_turn(recoloured(game.to_move()));
    let mut names = Vec::new();
    for from in (0..size).flat_map(|file| (0..size).map(move |rank| (file, rank))) {
        let to = turn.apply(from, size, size);
        let (from, to) = (Square::new(from.0, from.1)?, Square::new(to.0, to.1)?);
        if let Some(colour) = game.checker_at(from) {
            setup = setup.with(to, recoloured(colour));
        }
        names.push((from, to));
    }
    Some(Symmetry::of_places(setup.build().ok()?, names))
}
