//! Building a position.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Bounce, Colour, Invalid, Rules, Square};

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
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Setup {
    pub(crate) rules: Rules,
    pub(crate) checkers: BTreeMap<Square, Colour>,
    pub(crate) to_move: Colour,
}

impl Setup {
    /// An empty board under the default rules, with Red to move.
    pub fn new() -> Setup {
        Setup { rules: Rules::new(), checkers: BTreeMap::new(), to_move: Colour::Red }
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
        let count = |colour| self.checkers.values().filter(|&&other| other == colour).count();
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

impl Bounce {
    /// The position as a set-up, to change and build again.
    pub fn to_setup(&self) -> Setup {
        let mut setup = Setup::new().with_rules(self.rules).with_turn(self.to_move);
        for colour in Colour::BOTH {
            setup = self.checkers(colour).fold(setup, |setup, square| setup.with(square, colour));
        }
        setup
    }
}
