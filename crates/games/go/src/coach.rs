//! How Go problems are varied, explained and rated.

use parlour_core::Rng;
use parlour_kit::{Coach, Symmetry, Turn};

use crate::problems::teaching;
use crate::rules::{Colour, Go, Point, Setup};

pub(crate) fn coach() -> Coach<Go> {
    Coach::new()
        .with_symmetry(symmetry)
        .with_themes(teaching::THEMES, teaching::themes)
        .with_explanation(teaching::explain)
        .with_estimate(teaching::estimate)
}

/// The board is turned or mirrored, and half the time the colours change too.
fn symmetry(game: &Go, rng: &mut Rng) -> Option<Symmetry<Go>> {
    let (size, swaps) = (game.size(), rng.below(2) == 0);
    let turn = Turn::random(size.width(), size.height(), rng);
    let moved = |point: Point| {
        let (column, row) = turn.apply((point.column(), point.row()), size.width(), size.height());
        Point::new(column, row)
    };
    let recoloured = |colour: Colour| if swaps { colour.opponent() } else { colour };
    let mut setup = Setup::new(size)
        .with_rules(game.rules())
        .with_turn(recoloured(game.to_move()))
        .with_ko(game.ko().and_then(moved))
        .with_passes(game.passes());
    for colour in Colour::BOTH {
        setup = setup.with_stones(recoloured(colour), game.stones(colour).iter().filter_map(moved));
    }
    let names = size.points().iter().filter_map(|point| Some((point, moved(point)?)));
    Some(Symmetry::of_places(setup.build().ok()?, names))
}
