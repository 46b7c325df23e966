//! All that comes with the game.

use parlour_kit::Kit;

use crate::coach::coach;
use crate::present::editor;
use crate::{
    BestPlayer, Klondike, KlondikeAnalyser, KlondikeGenerator, KlondikeSolver, SimplePlayer,
    Solvitaire,
};

/// Klondike with its players, solver, analyser, generator, file format, puzzles and editor.
pub fn kit() -> Kit<Klondike> {
    Kit::new()
        .with_player("simple", "takes the first useful move", |_| SimplePlayer::new())
        .with_player("best", "samples the unseen cards and searches", |context| {
            BestPlayer::new(context.seed)
        })
        .with_solver(|context| KlondikeSolver::from_options(&context.options))
        .with_analyser(|_| Ok(KlondikeAnalyser::new()))
        .with_generator(|context| KlondikeGenerator::from_options(&context.options))
        .with_format(Solvitaire)
        .with_pack(include_str!("../puzzles.ron"))
        .with_coach(coach())
        .with_editor(editor::open)
}
