//! Building a position.

use crate::rules::board::Board;
use crate::{Checkers, Colour, Invalid, Piece, Rules, Square};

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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    pub(crate) board: Board,
    pub(crate) rules: Rules,
}

impl Setup {
    /// An empty board under the default rules, with Black to move.
    pub fn new() -> Setup {
        Setup { board: Board::empty(Colour::Black), rules: Rules::new() }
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
        if to_move == self.board.side { self } else { Setup { board: self.board.passed(), ..self } }
    }

    /// The position.
    ///
    /// # Errors
    /// There is no piece, a side has too many, or a man stands on its last row.
    pub fn build(&self) -> Result<Checkers, Invalid> {
        Ok(Checkers::on(Board::validated(self.board.pieces(), self.board.side)?, self.rules))
    }
}

impl Default for Setup {
    fn default() -> Setup {
        Setup::new()
    }
}

impl Checkers {
    /// The position as a set-up, to change and build again. The history is left out.
    pub fn to_setup(&self) -> Setup {
        Setup { board: self.board, rules: self.rules }
    }
}
