//! Everything that comes with Go.

use parlour_core::Kit;

use crate::{Go, Sgf, editor};

/// Go's players, solver, generator, formats, puzzles and editor.
pub fn kit() -> Kit<Go> {
    Kit::new().with_format(Sgf).with_editor(editor::open)
}
