//! Moves by hand: the stock alone, or a card and then where it goes.

use parlour_core::{Error, Notation, Result};
use parlour_diagram::{Change, Gesture};

use crate::present::look::place;
use crate::{Klondike, Move, Spot, Suit};

pub(crate) fn of(game: &Klondike, mv: Move) -> Gesture {
    let mut gesture = match mv {
        Move::Draw => Gesture::new([place(Spot::Stock)]),
        Move::ToPile(card, pile) => Gesture::new([card.to_string(), place(Spot::Pile(pile))]),
        Move::ToFoundation(card) => {
            Gesture::new([card.to_string(), place(Spot::Foundation(card.suit()))])
        }
    };
    gesture.is_quick = matches!(mv, Move::ToFoundation(_));
    // A card that is face down, before or after, is named only by its pile.
    let shown = |change| match change {
        crate::Change::Moved { from, to, .. } if mv == Move::Draw => {
            vec![Change::moved(place(from), place(to)), Change::turned(place(to))]
        }
        crate::Change::Moved { card, to, .. } => vec![Change::moved(card, place(to))],
        crate::Change::TurnedUp { pile, .. } => vec![Change::turned(place(Spot::Pile(pile)))],
    };
    gesture.with_changes(game.changes(mv).into_iter().flatten().flat_map(shown))
}

/// A card that is put on any foundation is meant for its own.
pub(crate) fn read(game: &Klondike, places: &[String]) -> Result<Move> {
    let is_foundation =
        |name: &String| Suit::ALL.iter().any(|&suit| *name == place(Spot::Foundation(suit)));
    let is_talon = |name: &String| [Spot::Stock, Spot::Waste].map(place).contains(name);
    match places {
        [stock] if *stock == place(Spot::Stock) => Ok(Move::Draw),
        [card, ..] if card.parse::<crate::Card>().is_err() => {
            Err(Error::new("pick up a face-up card, or turn the stock"))
        }
        [_, to] if is_talon(to) => Err(Error::new("a card goes only to a pile or a foundation")),
        [card, to] if is_foundation(to) => game.parse_move(&format!("{card}-f")),
        _ => game.parse_move(&places.join("-")),
    }
}
