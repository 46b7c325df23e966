//! All that comes with the game.

use parlour_core::Kit;

use crate::{Klondike, Solvitaire};

/// Klondike with its players, solver, generator, file format, editor and puzzles.
pub fn kit() -> Kit<Klondike> {
    Kit::new().with_format(Solvitaire)
}
