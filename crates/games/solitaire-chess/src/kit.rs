//! All that comes with the game.

use std::sync::LazyLock;

use parlour_kit::{Kit, Pack, Puzzle};

use crate::coach::coach;
use crate::present::editor;
use crate::{BestPlayer, SolitaireChess, SolitaireChessGenerator, SolitaireChessSolver};

const PACK: &str = include_str!("../puzzles.ron");

/// Solitaire Chess with its player, SolitaireChessSolver, generator, cards and editor.
pub fn kit() -> Kit<SolitaireChess> {
    Kit::new()
        .with_player("best", "follows a solution, if there is one", |_| {
            BestPlayer::new()
        })
        .with_solver(|_| Ok(SolitaireChessSolver::new()))
        .with_generator(|context| SolitaireChessGenerator::from_options(&context.options))
        .with_pack(PACK)
        .with_coach(coach())
        .with_editor(editor::open)
}

/// The sixty challenge cards, from the easiest: fifteen at each of four levels.
pub(crate) fn cards() -> &'static [Puzzle] {
    static CARDS: LazyLock<Pack> =
        LazyLock::new(|| Pack::from_ron(PACK).expect("the tests read the bundled pack"));
    &CARDS.puzzles
}
