//! How checkers problems are varied, classified and explained.

use parlour_core::Rng;
use parlour_kit::{Coach, Problem, Symmetry};

use crate::engine::commentary::explain;
use crate::engine::themes::{Study, THEMES};
use crate::{Checkers, Piece, Setup, Square};

pub(crate) fn coach() -> Coach<Checkers> {
    Coach::new()
        .with_symmetry(symmetry)
        .with_themes(&THEMES, |problem| study(problem).themes())
        .with_explanation(|problem| explain(&study(problem)))
}

fn study(problem: &Problem<Checkers>) -> Study {
    Study::new(problem.start.board, &problem.solution, problem.learner.into())
}

/// The players change places. A mirror would put the pieces on the light squares.
fn symmetry(game: &Checkers, _: &mut Rng) -> Option<Symmetry<Checkers>> {
    let opposite = |square: Square| Square::new(33 - square.number());
    let mut setup = Setup::new().with_rules(game.rules()).with_turn(game.to_move().opponent());
    for (square, piece) in game.pieces() {
        let piece = match piece {
            Piece::Man(colour) => Piece::Man(colour.opponent()),
            Piece::King(colour) => Piece::King(colour.opponent()),
        };
        setup = setup.with(opposite(square)?, piece);
    }
    let names =
        Square::all().filter_map(|square| Some((square.number(), opposite(square)?.number())));
    Some(Symmetry::of_places(setup.build().ok()?, names))
}
