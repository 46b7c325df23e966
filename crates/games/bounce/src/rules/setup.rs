//! Building a position, and why one may be refused.

use std::collections::BTreeMap;

use crate::{Bounce, Colour, Rules, Square};

/// Why a position, or a part of one, is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// The board cannot have this size.
    #[error("the board's size must be an even number from 4 to 16, not {0}")]
    Size(String),
    /// The position is not of the size that the options ask for.
    #[error("the position is {found}×{found}, but the option size is {asked}")]
    OtherSize {
        /// The size in the options.
        asked: u8,
        /// The size of the position.
        found: u8,
    },
    /// The board is not square.
    #[error("row {row} from the top has {found} squares, but the board has {size} rows")]
    RowLength {
        /// The row, from 1 at the top.
        row: usize,
        /// Its squares.
        found: usize,
        /// The number of rows.
        size: u8,
    },
    /// A character stands for no checker.
    #[error("{square} holds {found:?}; use R, B or a dot")]
    Character {
        /// Where it is.
        square: Square,
        /// The character.
        found: char,
    },
    /// The text does not end in the side to move.
    #[error("a position is its rows and then r or b to move, as in \".BR./BRBR/RBRB/.RB. r\"")]
    SideToMove,
    /// This text names no square.
    #[error("\"{0}\" is not a square, such as b1")]
    Square(String),
    /// A checker stands off the board.
    #[error("{0} is off the board")]
    OffBoard(Square),
    /// A side has no checkers. Its last one would have been a group, and won.
    #[error("{0} has no checkers")]
    NoCheckers(Colour),
    /// The side to move has a single checker, which would have won on its last turn.
    #[error("{0} is to move with a single checker, which would have won already")]
    AlreadyWon(Colour),
}

/// Checkers on a board, which need not be a possible position until it is [built](Setup::build).
///
/// ```
/// use parlour_bounce::{Colour, Rules, Setup};
///
/// let mut setup = Setup::new().with_rules(Rules::new().with_size(4)?);
/// for (red, blue) in [("a1", "b2"), ("d4", "c3")] {
///     setup = setup.with(red.parse()?, Colour::Red).with(blue.parse()?, Colour::Blue);
/// }
/// assert_eq!(setup.build()?.to_string(), "...R/..B./.B../R... r");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub(crate) rules: Rules,
    pub(crate) checkers: BTreeMap<Square, Colour>,
    pub(crate) to_move: Colour,
}

impl Setup {
    /// An empty board under the default rules, with Red to move.
    pub fn new() -> Setup {
        Setup {
            rules: Rules::new(),
            checkers: BTreeMap::new(),
            to_move: Colour::Red,
        }
    }

    /// Sets the rules, which give the size of the board.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Setup {
        Setup { rules, ..self }
    }

    /// Puts a checker on a square, in place of any that is there.
    #[must_use]
    pub fn with(mut self, square: Square, colour: Colour) -> Setup {
        self.checkers.insert(square, colour);
        self
    }

    /// Empties a square.
    #[must_use]
    pub fn without(mut self, square: Square) -> Setup {
        self.checkers.remove(&square);
        self
    }

    /// Sets the side to move.
    #[must_use]
    pub fn with_turn(self, to_move: Colour) -> Setup {
        Setup { to_move, ..self }
    }

    /// The position. It is over if the side that is not to move has one group.
    ///
    /// # Errors
    /// A checker is off the board, or a side has too few.
    pub fn build(&self) -> Result<Bounce, Invalid> {
        if let Some(&square) = self.checkers.keys().find(|at| !at.fits(self.rules.size())) {
            return Err(Invalid::OffBoard(square));
        }
        let count = |colour| {
            self.checkers
                .values()
                .filter(|&&other| other == colour)
                .count()
        };
        if let Some(colour) = Colour::BOTH.into_iter().find(|&c| count(c) == 0) {
            return Err(Invalid::NoCheckers(colour));
        }
        let checker_at = |square| self.checkers.get(&square).copied();
        let game = Bounce::from_squares(self.rules, self.to_move, checker_at);
        if count(self.to_move) == 1 && !game.is_over {
            return Err(Invalid::AlreadyWon(self.to_move));
        }
        Ok(game)
    }
}

impl Default for Setup {
    fn default() -> Setup {
        Setup::new()
    }
}
