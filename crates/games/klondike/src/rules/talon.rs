//! The stock and the waste.

use crate::rules::bits::Ones;
use crate::{Card, Draw};

/// The most cards that the stock and the waste hold together.
pub(crate) const TALON_CARDS: usize = 24;

/// The stock and the waste. Their cards keep their order for the whole game, so they stay in
/// one array, and two masks tell which places are in the stock and which in the waste.
#[derive(Clone, Copy)]
pub(crate) struct Talon {
    cards: [Card; 32],
    stock: u32,
    waste: u32,
    /// The waste's top card as a set, which is empty if the waste is.
    top: u64,
}

impl Talon {
    /// The waste from the bottom and the stock in turning order: [`TALON_CARDS`] at most.
    pub(crate) fn new(waste: &[Card], stock: &[Card]) -> Talon {
        let mut cards = [Card::FILLER; 32];
        cards.iter_mut().zip(waste.iter().chain(stock)).for_each(|(place, card)| *place = *card);
        Talon {
            cards,
            stock: ((1 << stock.len()) - 1) << waste.len(),
            waste: (1 << waste.len()) - 1,
            top: waste.last().map_or(0, |card| card.bit()),
        }
    }

    pub(crate) fn stock(&self) -> impl Iterator<Item = Card> + Clone {
        Ones(self.stock.into()).map(|place| self.cards[place])
    }

    pub(crate) fn waste(&self) -> impl Iterator<Item = Card> + Clone {
        Ones(self.waste.into()).map(|place| self.cards[place])
    }

    /// Replaces each card of the stock, in turning order.
    pub(crate) fn restock(&mut self, mut next: impl FnMut() -> Card) {
        Ones(self.stock.into()).for_each(|place| self.cards[place] = next());
    }

    #[inline(always)]
    pub(crate) fn top(&self) -> u64 {
        self.top
    }

    #[inline(always)]
    pub(crate) fn has_stock(&self) -> bool {
        self.stock != 0
    }

    #[inline(always)]
    pub(crate) fn has_waste(&self) -> bool {
        self.waste != 0
    }

    #[inline(always)]
    pub(crate) fn turn(&mut self, draw: Draw) {
        let without_first = |places: u32| places & places.wrapping_sub(1);
        let rest = match draw {
            Draw::One => without_first(self.stock),
            Draw::Three => without_first(without_first(without_first(self.stock))),
        };
        self.waste |= self.stock ^ rest;
        self.stock = rest;
        self.find_top();
    }

    #[inline(always)]
    pub(crate) fn turn_over(&mut self) {
        (self.stock, self.waste, self.top) = (self.waste, 0, 0);
    }

    #[inline(always)]
    pub(crate) fn take_top(&mut self) {
        self.waste ^= 1 << (self.waste | 1).ilog2();
        self.find_top();
    }

    /// Undoes any taking from the waste since it was `before`.
    #[inline(always)]
    pub(crate) fn put_back(&mut self, before: &Talon) {
        (self.waste, self.top) = (before.waste, before.top);
    }

    #[inline(always)]
    fn find_top(&mut self) {
        let card = self.cards[(self.waste | 1).ilog2() as usize];
        self.top = u64::from(self.waste != 0) << card.index();
    }
}
