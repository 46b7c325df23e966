//! All that comes with the game.

use parlour_kit::Kit;

use crate::coach::coach;
use crate::present::editor;
use crate::rules::cards::PACK;
use crate::{
    BestPlayer, SolitaireChess, SolitaireChessAnalyser, SolitaireChessGenerator,
    SolitaireChessSolver,
};

/// Solitaire Chess with its player, solver, analyser, generator, cards and editor.
pub fn kit() -> Kit<SolitaireChess> {
    Kit::new()
        .with_player("best", "follows a solution, if there is one", |_| BestPlayer::new())
        .with_solver(|_| Ok(SolitaireChessSolver::new()))
        .with_analyser(|_| Ok(SolitaireChessAnalyser::new()))
        .with_generator(|context| SolitaireChessGenerator::from_options(&context.options))
        .with_pack(PACK)
        .with_coach(coach())
        .with_editor(editor::open)
}
