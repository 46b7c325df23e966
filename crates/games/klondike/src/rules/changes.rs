//! What a move does, for an app to animate.

use parlour_core::Game;
use serde::{Deserialize, Serialize};

use crate::{Card, Illegal, Klondike, Move, Pile, Spot};

/// One thing that a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Change {
    /// A card goes to the top of another spot.
    Moved {
        /// The card.
        card: Card,
        /// Where it was.
        from: Spot,
        /// Where it goes.
        to: Spot,
    },
    /// A pile's top card is uncovered, and turns face up.
    TurnedUp {
        /// The card.
        card: Card,
        /// Its pile.
        pile: Pile,
    },
}

impl Klondike {
    /// What a move would do, in order. That includes the cards that it would show.
    ///
    /// # Errors
    /// The rule that the move breaks.
    pub fn changes(&self, mv: Move) -> Result<Vec<Change>, Illegal> {
        self.check(mv)?;
        let moved = |from, to| move |card| Change::Moved { card, from, to };
        let (card, to) = match mv {
            Move::Draw if self.talon.has_stock() => {
                let turned = self.stock().take(self.rules.draw() as usize);
                return Ok(turned.map(moved(Spot::Stock, Spot::Waste)).collect());
            }
            Move::Draw => {
                let waste: Vec<_> = self.waste().collect();
                return Ok(waste.into_iter().rev().map(moved(Spot::Waste, Spot::Stock)).collect());
            }
            Move::ToPile(card, pile) => (card, Spot::Pile(pile)),
            Move::ToFoundation(card) => (card, Spot::Foundation(card.suit())),
        };
        let from = self.spot(card);
        let Spot::Pile(pile) = from else {
            return Ok(vec![moved(from, to)(card)]);
        };
        let run = self.face_up(pile).skip_while(|&other| other != card);
        let turned = self.uncovered_by(card).map(|card| Change::TurnedUp { card, pile });
        Ok(run.map(moved(from, to)).chain(turned).collect())
    }

    /// The face-down card that lies right under this face-up one.
    pub(crate) fn uncovered_by(&self, card: Card) -> Option<Card> {
        let pile = self.pile_showing(card.bit());
        self.face_down(pile).last().copied().filter(|_| self.face_up(pile).next() == Some(card))
    }
}
