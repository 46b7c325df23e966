//! All that comes with the game.

use std::sync::LazyLock;

use parlour_core::{Kit, Pack, Puzzle};

use crate::{SolitaireChess, SolitaireChessGenerator, editor, solver};

const PACK: &str = include_str!("../puzzles.ron");

/// Solitaire Chess with its player, solver, generator, cards and editor.
pub fn kit() -> Kit<SolitaireChess> {
    Kit::new()
        .with_player("best", "follows a solution, if there is one", |_| solver())
        .with_solver(|_| Ok(solver()))
        .with_generator(|context| SolitaireChessGenerator::read(&context.options))
        .with_pack(PACK)
        .with_editor(editor::open)
}

/// The sixty challenge cards, from the easiest: fifteen at each of four levels.
///
/// ```
/// use parlour_solitaire_chess::{SolitaireChess, cards};
///
/// let first: SolitaireChess = cards()[0].start()?;
/// assert_eq!(first.piece_count(), 3);
/// # Ok::<(), parlour_core::Error>(())
/// ```
pub fn cards() -> &'static [Puzzle] {
    static CARDS: LazyLock<Pack> =
        LazyLock::new(|| Pack::from_ron(PACK).expect("the tests read the bundled pack"));
    &CARDS.puzzles
}
