//! What a move does, for an app to animate.

use parlour_core::Game;
use serde::{Deserialize, Serialize};

use crate::rules::colour::Colour;
use crate::rules::moves::{Illegal, Move};
use crate::rules::point::Point;
use crate::rules::position::Go;

/// One thing that a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Change {
    /// A stone is put on the board.
    Placed {
        /// Its colour.
        colour: Colour,
        /// Where it stands.
        point: Point,
    },
    /// A stone is captured, or lost by suicide.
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
        let Move::Place(point) = mv else {
            return Ok(Vec::new());
        };
        let (colour, after) = (self.to_move(), self.after(mv));
        let gone = after.empty_points() - (self.empty_points() - point.into());
        let removed = gone
            .iter()
            .map(|point| Change::Removed { colour: self.stone_at(point).unwrap_or(colour), point });
        Ok([Change::Placed { colour, point }].into_iter().chain(removed).collect())
    }
}
