//! What a move does, for an app to animate.

use parlour_core::Game;
use serde::{Deserialize, Serialize};

use crate::{Bounce, Colour, Illegal, Move, Square};

/// One thing that a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Change {
    /// A checker goes from one square to another.
    Moved {
        /// Its colour.
        colour: Colour,
        /// Where it stood.
        from: Square,
        /// Where it stands.
        to: Square,
    },
    /// A checker leaves the board.
    Removed {
        /// Its colour.
        colour: Colour,
        /// Where it stood.
        square: Square,
    },
}

impl Bounce {
    /// What a move would do.
    ///
    /// # Errors
    /// The rule that the move breaks.
    pub fn changes(&self, mv: Move) -> Result<Vec<Change>, Illegal> {
        self.check(mv)?;
        let colour = self.to_move;
        Ok(vec![match mv {
            Move::Shift { from, to } => Change::Moved { colour, from, to },
            Move::Remove(square) => Change::Removed { colour, square },
        }])
    }
}
