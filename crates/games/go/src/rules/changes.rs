//! What a move does, for an app to animate.

use parlour_core::Game;

use crate::{Colour, Go, Illegal, Move, Point};

/// One thing that a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// A stone is put on the board.
    Placed {
        /// Its colour.
        colour: Colour,
        /// Where it stands.
        point: Point,
    },
    /// A stone is captured.
    Removed {
        /// Its colour.
        colour: Colour,
        /// Where it stood.
        point: Point,
    },
}

impl Go {
    /// What a move would do, in order. A pass does nothing.
    ///
    /// # Errors
    /// The rule that the move breaks.
    pub fn changes(&self, mv: Move) -> Result<Vec<Change>, Illegal> {
        self.check(mv)?;
        let (own, enemy) = (self.to_move(), self.to_move().opponent());
        let placed = mv
            .point()
            .map(|point| Change::Placed { colour: own, point });
        let captured = self.stones(enemy) - self.after(mv).stones(enemy);
        let removed = captured.iter().map(|point| Change::Removed {
            colour: enemy,
            point,
        });
        Ok(placed.into_iter().chain(removed).collect())
    }
}
