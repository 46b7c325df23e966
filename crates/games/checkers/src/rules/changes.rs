//! What a move does, for an app to animate.

use parlour_core::Game;
use serde::{Deserialize, Serialize};

use crate::rules::moves::between;
use crate::{Checkers, Illegal, Move, Piece, Square};

/// One thing that a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Change {
    /// The piece makes one step or one jump.
    Moved {
        /// The piece.
        piece: Piece,
        /// Where it stood.
        from: Square,
        /// Where it lands.
        to: Square,
    },
    /// A piece is captured.
    Removed {
        /// The piece.
        piece: Piece,
        /// Where it stood.
        square: Square,
    },
    /// The man becomes a king.
    Crowned {
        /// Where it stands.
        square: Square,
    },
}

impl Checkers {
    /// What a move would do, in order.
    ///
    /// # Errors
    /// The rule that the move breaks.
    pub fn changes(&self, mv: Move) -> Result<Vec<Change>, Illegal> {
        self.check(mv)?;
        let piece = self.piece_at(mv.from()).ok_or(Illegal::NoPiece(mv.from()))?;
        let removed = |square| Some(Change::Removed { piece: self.piece_at(square)?, square });
        let mut changes = Vec::new();
        for (from, to) in mv.path().zip(mv.path().skip(1)) {
            changes.push(Change::Moved { piece, from, to });
            changes.extend(mv.is_jump().then(|| between(from, to)).and_then(removed));
        }
        if self.board.after(mv).piece_at(mv.to()) != Some(piece) {
            changes.push(Change::Crowned { square: mv.to() });
        }
        Ok(changes)
    }
}
