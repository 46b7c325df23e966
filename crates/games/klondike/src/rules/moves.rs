//! A move, and why one may be refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::card::Spelling;
use crate::{Card, Pile};

/// A move. It is written `draw`, `7H-3` or `AS-f`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Move {
    /// Turns cards from the stock, or turns the waste over if the stock is empty.
    Draw,
    /// Moves a card, and all that lie on it, to a pile.
    ToPile(Card, Pile),
    /// Moves a card to its foundation.
    ToFoundation(Card),
}

impl Move {
    /// The card that it names.
    pub fn card(self) -> Option<Card> {
        match self {
            Move::Draw => None,
            Move::ToPile(card, _) | Move::ToFoundation(card) => Some(card),
        }
    }
}

/// Why a move is refused. It depends only on what the player can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// Every card is on the foundations.
    GameWon,
    /// The stock and the waste are both empty.
    NothingToDraw,
    /// The stock is empty, and this was the last pass.
    NoPassLeft,
    /// The card is not face up in a pile, nor on top of the waste or a foundation.
    OutOfReach(Card),
    /// The card is on a foundation, and the rules let none return.
    NoWorryBack(Card),
    /// The card already lies where it is sent.
    AlreadyThere(Card),
    /// Only a king may fill an empty pile.
    NotAKing(Card),
    /// The card is not one rank below the pile's top card and of the other colour.
    DoesNotFit {
        /// The card moved.
        card: Card,
        /// The pile's top card.
        on: Card,
    },
    /// The foundation takes another card first.
    OutOfTurn {
        /// The card moved.
        card: Card,
        /// The card that its foundation takes next.
        next: Card,
    },
    /// Other cards lie on it, and only one at a time goes to a foundation.
    Covered(Card),
}

impl Illegal {
    pub(crate) fn describe(self, spelling: Spelling) -> String {
        let name = |card| spelling.write(card);
        match self {
            Illegal::GameWon => "the game is already won".into(),
            Illegal::NothingToDraw => "the stock and the waste are empty".into(),
            Illegal::NoPassLeft => "that was the last pass through the stock".into(),
            Illegal::OutOfReach(card) => format!(
                "{} is not face up in a pile, nor on top of the waste or a foundation",
                name(card)
            ),
            Illegal::NoWorryBack(card) => {
                format!("{} cannot leave its foundation: worry-back is off", name(card))
            }
            Illegal::AlreadyThere(card) => format!("{} is already there", name(card)),
            Illegal::NotAKing(card) => {
                format!("only a king can fill an empty pile, not {}", name(card))
            }
            Illegal::DoesNotFit { card, on } => format!(
                "{} does not fit on {}: piles build down in alternating colours",
                name(card),
                name(on)
            ),
            Illegal::OutOfTurn { card, next } => {
                format!("the foundation takes {} next, not {}", name(next), name(card))
            }
            Illegal::Covered(card) => format!("{} has other cards on it", name(card)),
        }
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Spelling::ENGLISH))
    }
}
