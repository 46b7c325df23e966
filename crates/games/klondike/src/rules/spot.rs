//! The piles, and the other places where a card can lie.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{ParseError, Suit};

/// One of the seven piles, numbered from 1 at the left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Pile(u8);

impl Pile {
    /// The piles, from the left.
    pub const ALL: [Pile; 7] = [Pile(0), Pile(1), Pile(2), Pile(3), Pile(4), Pile(5), Pile(6)];

    /// The pile of this number, from 1 to 7.
    pub fn new(number: u8) -> Option<Pile> {
        Pile::ALL.get(usize::from(number).checked_sub(1)?).copied()
    }

    /// Its number, from 1 to 7.
    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    /// Its place in an array, from 0 to 6.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize & 7
    }

    #[inline(always)]
    pub(crate) const fn at(index: usize) -> Pile {
        Pile(index as u8)
    }
}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl fmt::Debug for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pile({self})")
    }
}

impl From<Pile> for u8 {
    fn from(pile: Pile) -> u8 {
        pile.number()
    }
}

impl TryFrom<u8> for Pile {
    type Error = ParseError;

    fn try_from(number: u8) -> Result<Pile, ParseError> {
        Pile::new(number).ok_or(ParseError::Pile(number))
    }
}

/// Where a card can lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Spot {
    /// The stock.
    Stock,
    /// The waste.
    Waste,
    /// The foundation of this suit.
    Foundation(Suit),
    /// A pile.
    Pile(Pile),
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Spot::Stock => f.write_str("the stock"),
            Spot::Waste => f.write_str("the waste"),
            Spot::Foundation(_) => f.write_str("its foundation"),
            Spot::Pile(pile) => write!(f, "pile {pile}"),
        }
    }
}
