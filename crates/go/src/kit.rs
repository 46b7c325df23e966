//! Everything that comes with Go.

use parlour_core::Kit;

use crate::{Go, editor};

/// Go's players, solver, generator, formats, puzzles and editor.
pub fn kit() -> Kit<Go> {
    Kit::new().with_editor(editor::open)
}
