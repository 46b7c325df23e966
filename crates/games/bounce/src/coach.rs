//! How Bounce puzzles are varied, classified and explained.

use parlour_core::{Game, Rng};
use parlour_kit::{Coach, Pointer, Problem, Symmetry, Turn};

use crate::engine::themes::{THEMES, explanation, lessons};
use crate::{Bounce, Colour, Move, Setup, Square};

pub(crate) fn coach() -> Coach<Bounce> {
    Coach::new()
        .with_symmetry(symmetry)
        .with_themes(THEMES, |problem| {
            lessons(&steps(problem)).iter().map(|(theme, _)| theme.name).collect()
        })
        .with_explanation(|problem| explanation(&steps(problem)))
        .with_pointer(|game, mv| Some(pointer(game, mv)))
}

fn steps(problem: &Problem<Bounce>) -> Vec<(Bounce, Move)> {
    problem.replay().skip_while(|(game, _)| game.side() != problem.learner).collect()
}

/// The group that the checker leaves.
fn pointer(game: &Bounce, mv: Move) -> Pointer {
    let verb = if mv.to().is_some() { "Move" } else { "Remove" };
    let group = game.group_at(mv.from());
    let words = match group[..] {
        [any, _, ..] => {
            format!("{verb} a checker of the group of {} that holds {any}.", group.len())
        }
        _ => format!("{verb} the lone checker on {}.", mv.from()),
    };
    Pointer::new(words, group)
}

/// The board is turned or mirrored, and half the time the colours change too.
fn symmetry(game: &Bounce, rng: &mut Rng) -> Option<Symmetry<Bounce>> {
    let (size, swaps) = (game.rules().size(), rng.below(2) == 0);
    let turn = Turn::random(size, size, rng);
    let recoloured = |colour: Colour| if swaps { colour.opponent() } else { colour };
    let mut setup = Setup::new().with_rules(game.rules()).with_turn(recoloured(game.to_move()));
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
