//! All that comes with the game.

use parlour_core::{Budget, Game, Rng};
use parlour_kit::Kit;

use crate::coach::coach;
use crate::engine::analyse::GoAnalyser;
use crate::engine::critic::missed_fight;
use crate::engine::players::{BestPlayer, TutorPlayer, dead_stones};
use crate::formats::sgf::Sgf;
use crate::present::editor;
use crate::problems::generate::GoGenerator;
use crate::problems::solve::GoSolver;
use crate::rules::{Go, Move};

/// Go with its players, solver, analyser, generator, file format, puzzles and editor.
pub fn kit() -> Kit<Go> {
    Kit::new()
        .with_player("tutor", "follows named rules, and says which", |context| {
            TutorPlayer::new(context.seed)
        })
        .with_player("best", "searches a tree of playouts", |context| BestPlayer::new(context.seed))
        .with_solver(|context| GoSolver::from_options(&context.options))
        .with_analyser(|context| Ok(GoAnalyser::new(context.seed)))
        .with_critic(missed_fight)
        .with_generator(|context| GoGenerator::from_options(&context.options))
        .with_opening(opening)
        .with_referee(referee)
        .with_format(Sgf)
        .with_pack(include_str!("../puzzles.ron"))
        .with_coach(coach())
        .with_editor(editor::open)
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
