//! The sizes of a game's actions and observations.

use std::fmt;

use serde::Serialize;

/// The number of a game's actions, and the shape of its observations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Spaces {
    /// Every action is below this number.
    pub actions: usize,
    /// The planes, rows and columns of an observation. A row's cells lie side by side.
    pub shape: [usize; 3],
}

impl Spaces {
    /// The number of cells in an observation.
    #[inline]
    pub const fn cells(self) -> usize {
        let [planes, rows, columns] = self.shape;
        planes * rows * columns
    }
}

impl fmt::Display for Spaces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [planes, rows, columns] = self.shape;
        let actions = self.actions;
        write!(f, "{actions} actions and {planes}×{rows}×{columns} cells")
    }
}
