//! All that comes with the game.

use parlour_kit::Kit;

use crate::coach::coach;
use crate::present::editor;
use crate::{
    BestPlayer, Klondike, KlondikeGenerator, KlondikeSolver, Rules, SimplePlayer, Solvitaire,
};

/// Klondike with its players, solver, generator, file format, puzzles and editor.
pub fn kit() -> Kit<Klondike> {
    Kit::new()
        .with_player("simple", "takes the first useful move", |_| {
            SimplePlayer::new()
        })
        .with_player("best", "samples the unseen cards and searches", |context| {
            BestPlayer::new(context.seed)
        })
        .with_solver(|_| Ok(KlondikeSolver::new()))
        .with_generator(|context| {
            Ok(KlondikeGenerator::new().with_rules(Rules::new().with_options(&context.options)?))
        })
        .with_format(Solvitaire)
        .with_pack(include_str!("../puzzles.ron"))
        .with_coach(coach())
        .with_editor(editor::open)
}
