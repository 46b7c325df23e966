//! Everything that comes with Go.

use parlour_core::{Budget, Game, Kit, Rng};

use crate::players::{TreeSearch, Tutor, dead_stones};
use crate::{Go, Move, Sgf, editor, generate, solve};

/// Go's players, solver, generator, formats, puzzles and editor.
pub fn kit() -> Kit<Go> {
    let kit = Kit::new()
        .with_player("tutor", "follows named rules, and says which", |context| {
            Tutor::new(context.seed)
        })
        .with_player("best", "searches a tree of playouts", |context| TreeSearch::new(context.seed))
        .with_opening(opening)
        .with_referee(referee)
        .with_format(Sgf)
        .with_editor(editor::open);
    generate::equip(solve::equip(kit))
}

/// A stone each, off the two outer lines, where a random one would be a move thrown away.
fn opening(start: &Go, rng: &mut Rng) -> Vec<Move> {
    let mut game = start.clone();
    let play = |_| {
        let mut moves = game.moves();
        moves.retain(|mv| mv.point().is_some_and(|point| game.size().line(point) > 2));
        let mv = *rng.choose(&moves)?;
        game.play_unchecked(mv);
        Some(mv)
    };
    (0..2).map_while(play).collect()
}

fn referee(game: &Go, rng: &mut Rng, budget: &Budget) -> Vec<String> {
    dead_stones(game, rng, budget).iter().map(String::from).collect()
}
