//! Building a position, and why one may be refused.

use crate::rules::board::{Board, MOST_PIECES};
use crate::{Checkers, Colour, Piece, Rules, Square};

/// Why a position is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// Two pieces are put on this square.
    #[error("square {0} is given twice")]
    Twice(Square),
    /// A man stands on this square of its last row.
    #[error("the man on {0} is on its last row, where it would have been crowned a king")]
    Uncrowned(Square),
    /// This side has more than twelve pieces.
    #[error("{0} has more than {MOST_PIECES} pieces")]
    TooMany(Colour),
    /// There are no pieces.
    #[error("the board is empty")]
    Empty,
}

/// Pieces on a board, which need not be a possible position until it is [built](Setup::build).
///
/// ```
/// use parlour_checkers::{Colour, Piece, Setup};
///
/// let setup = Setup::new().with("10".parse()?, Piece::King(Colour::Black));
/// let setup = setup.with("30".parse()?, Piece::Man(Colour::White)).with_turn(Colour::White);
/// assert_eq!(setup.build()?.to_string(), "W:W30:BK10");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub(crate) board: Board,
    pub(crate) rules: Rules,
}

impl Setup {
    /// An empty board under the default rules, with Black to move.
    pub fn new() -> Setup {
        Setup {
            board: Board::empty(Colour::Black),
            rules: Rules::new(),
        }
    }

    /// Sets the rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Setup {
        Setup { rules, ..self }
    }

    /// Puts a piece on a square, in place of any that is there.
    #[must_use]
    pub fn with(mut self, square: Square, piece: Piece) -> Setup {
        self.board.put(square, Some(piece));
        self
    }

    /// Empties a square.
    #[must_use]
    pub fn without(mut self, square: Square) -> Setup {
        self.board.put(square, None);
        self
    }

    /// Sets the side to move.
    #[must_use]
    pub fn with_turn(self, to_move: Colour) -> Setup {
        if to_move == self.board.side {
            self
        } else {
            Setup {
                board: self.board.passed(),
                ..self
            }
        }
    }

    /// The position.
    ///
    /// # Errors
    /// There is no piece, a side has too many, or a man stands on its last row.
    pub fn build(&self) -> Result<Checkers, Invalid> {
        Ok(Checkers::on(
            Board::validated(self.board.pieces(), self.board.side)?,
            self.rules,
        ))
    }
}

impl Default for Setup {
    fn default() -> Setup {
        Setup::new()
    }
}
