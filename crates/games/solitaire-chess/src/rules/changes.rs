//! What a move does, for an app to animate.

use serde::{Deserialize, Serialize};

use crate::{Illegal, Move, Piece, SolitaireChess, Square};

/// One thing that a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Change {
    /// A piece is captured.
    Removed {
        /// Its kind.
        piece: Piece,
        /// Where it stood.
        square: Square,
    },
    /// A piece goes to a square that has been emptied.
    Moved {
        /// Its kind.
        piece: Piece,
        /// Where it stood.
        from: Square,
        /// Where it stands.
        to: Square,
    },
}

impl SolitaireChess {
    /// What a move would do, in order.
    ///
    /// # Errors
    /// The rule that the move breaks.
    pub fn changes(&self, mv: Move) -> Result<Vec<Change>, Illegal> {
        let (hunter, prey) = self.parties(mv)?;
        Ok(vec![
            Change::Removed { piece: prey, square: mv.to },
            Change::Moved { piece: hunter, from: mv.from, to: mv.to },
        ])
    }
}
