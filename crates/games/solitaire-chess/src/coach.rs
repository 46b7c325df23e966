//! How cards are varied, classified and explained.

use parlour_core::Rng;
use parlour_kit::{Coach, Symmetry, Turn};

use crate::engine::themes::{THEMES, explanation, lessons};
use crate::{Piece, Setup, SolitaireChess, Square};

pub(crate) fn coach() -> Coach<SolitaireChess> {
    Coach::new()
        .with_symmetry(symmetry)
        .with_themes(THEMES, |problem| {
            lessons(&problem.start, &problem.solution).iter().map(|(theme, _)| theme.name).collect()
        })
        .with_explanation(|problem| explanation(&problem.start, &problem.solution))
}

/// A pawn captures upwards, so a board with one can only be mirrored from left to right.
fn symmetry(game: &SolitaireChess, rng: &mut Rng) -> Option<Symmetry<SolitaireChess>> {
    let (width, height) = (game.width(), game.height());
    let turn = match game.pieces().any(|(_, piece)| piece == Piece::Pawn) {
        true => Turn { flips_columns: true, ..Turn::default() },
        false => Turn::random(width, height, rng),
    };
    let mut setup = Setup::new().with_size(width, height).with_rules(game.rules());
    let mut names = Vec::new();
    for from in (0..width).flat_map(|file| (0..height).map(move |rank| (file, rank))) {
        let to = turn.apply(from, width, height);
        let (from, to) = (Square::new(from.0, from.1)?, Square::new(to.0, to.1)?);
        if let Some(piece) = game.piece_at(from) {
            setup = setup.with(to, piece).with_captures_made(to, game.captures_made(from));
        }
        names.push((from, to));
    }
    Some(Symmetry::of_places(setup.build().ok()?, names))
}
