//! Everything that comes with checkers.

use parlour_core::Kit;

use crate::{Checkers, Pdn, editor};

/// Checkers with its players, solver, generator, file format and puzzles.
pub fn kit() -> Kit<Checkers> {
    Kit::new().with_format(Pdn).with_editor(editor::open)
}
