//! All that comes with the game.

use parlour_core::Kit;

use crate::{Bounce, editor};

/// Bounce with its players, solver, generator, puzzles and editor.
pub fn kit() -> Kit<Bounce> {
    Kit::new().with_editor(editor::open)
}
