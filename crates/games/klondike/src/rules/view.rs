//! What the player knows.

use arrayvec::ArrayVec;
use parlour_core::{Game, Observe, Rng};
use serde::{Deserialize, Serialize};

use crate::rules::bits::{self, Cards};
use crate::{Card, Klondike, Move, Pile, Rules, Suit};

/// What the player knows: the face-up cards, and every card of the stock that has been turned.
///
/// ```
/// use parlour_core::Observe;
/// use parlour_klondike::{Klondike, Rules};
///
/// let view = Klondike::from_seed(7, Rules::new()).view();
/// assert_eq!(view.unseen().count(), 45);
/// assert!(view.stock().all(|card| card.is_none()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Klondike", into = "Klondike")]
pub struct View {
    /// The position with its unseen cards put in order, which leaves no trace of how they lie.
    pub(crate) stand_in: Klondike,
}

impl View {
    /// The rules of the game.
    pub fn rules(&self) -> Rules {
        self.stand_in.rules()
    }

    /// The legal moves.
    pub fn moves(&self) -> Vec<Move> {
        self.stand_in.moves()
    }

    /// How many cards of a pile are face down.
    pub fn face_down(&self, pile: Pile) -> usize {
        self.stand_in.face_down(pile).len()
    }

    /// A pile's face-up cards, from the bottom.
    pub fn face_up(&self, pile: Pile) -> impl DoubleEndedIterator<Item = Card> + Clone + use<> {
        self.stand_in.face_up(pile)
    }

    /// The top card of a foundation.
    pub fn foundation(&self, suit: Suit) -> Option<Card> {
        self.stand_in.foundation(suit)
    }

    /// The stock in the order that it will be turned, with `None` for a card not yet seen.
    pub fn stock(&self) -> impl Iterator<Item = Option<Card>> + Clone {
        let is_known = self.stand_in.is_stock_known();
        self.stand_in.stock().map(move |card| is_known.then_some(card))
    }

    /// The waste, from the bottom.
    pub fn waste(&self) -> impl Iterator<Item = Card> + Clone {
        self.stand_in.waste()
    }

    /// Which [pass](Klondike::pass) through the stock this is.
    pub fn pass(&self) -> u8 {
        self.stand_in.pass()
    }

    /// The cards that have not been seen, from the lowest rank.
    pub fn unseen(&self) -> impl Iterator<Item = Card> + Clone + use<> {
        Cards(self.stand_in.unseen())
    }
}

impl Klondike {
    fn unseen(&self) -> u64 {
        let down = Pile::ALL.into_iter().flat_map(|pile| self.face_down(pile)).copied();
        bits::set_of(down) | if self.is_stock_known() { 0 } else { bits::set_of(self.stock()) }
    }

    /// This position with its unseen cards replaced by these, which are as many.
    fn with_unseen(&self, cards: impl IntoIterator<Item = Card>) -> Klondike {
        let mut cards = cards.into_iter();
        let mut next = || cards.next().unwrap_or(Card::FILLER);
        let mut game = self.clone();
        for (down, &count) in game.down.iter_mut().zip(&self.down_count) {
            down[..count.into()].fill_with(&mut next);
        }
        if !self.is_stock_known() {
            game.talon.restock(next);
        }
        game
    }
}

impl From<Klondike> for View {
    fn from(game: Klondike) -> View {
        game.view()
    }
}

/// The position with its unseen cards put in order.
impl From<View> for Klondike {
    fn from(view: View) -> Klondike {
        view.stand_in
    }
}

impl Observe for Klondike {
    type View = View;

    fn view(&self) -> View {
        View { stand_in: self.with_unseen(Cards(self.unseen())) }
    }

    fn sample(view: &View, rng: &mut Rng) -> Klondike {
        let mut unseen: ArrayVec<Card, 52> = view.unseen().collect();
        rng.shuffle(&mut unseen);
        view.stand_in.with_unseen(unseen)
    }
}
