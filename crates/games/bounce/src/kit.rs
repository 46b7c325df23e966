//! All that comes with the game.

use parlour_kit::Kit;

use crate::coach::coach;
use crate::present::editor;
use crate::{
    BestPlayer, Bounce, BounceAnalyser, BounceGenerator, BounceSolver, EasyPlayer, GreedyPlayer,
    Rules,
};

/// Bounce with its players, solver, analyser, generator, puzzles and editor.
pub fn kit() -> Kit<Bounce> {
    Kit::new()
        .with_player("easy", "plays the first legal move", |_| EasyPlayer::new())
        .with_player("greedy", "makes the largest group it can", |_| GreedyPlayer::new())
        .with_player("best", "searches ahead", |_| BestPlayer::new())
        .with_solver(|_| Ok(BounceSolver::new()))
        .with_analyser(|_| Ok(BounceAnalyser::new()))
        .with_generator(|context| {
            Ok(BounceGenerator::new().with_rules(Rules::new().with_options(&context.options)?))
        })
        .with_pack(include_str!("../puzzles.ron"))
        .with_coach(coach())
        .with_editor(editor::open)
}
