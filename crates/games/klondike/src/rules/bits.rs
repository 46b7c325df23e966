//! Sets of cards as the bits of a `u64`.
//!
//! Each rank takes four bits, and the colours change places from one rank to the next:
//!
//! ```text
//! bit    0  1  2  3    4  5  6  7    8  9 10 11   …   48 49 50 51
//! card  AC AS AD AH   2D 2H 2C 2S   3C 3S 3D 3H   …   KC KS KD KH
//! ```
//!
//! So *twins*, the two cards of one rank and colour, are neighbours, and the two *parents* that
//! a card fits on lie four bits above it and its twin. A pair of twins is a *kind*.

use crate::{Card, Rank, Suit};

pub(crate) const DECK: u64 = (1 << 52) - 1;
pub(crate) const ACES: u64 = 0xF;
pub(crate) const KINGS: u64 = 0xF << 48;

const FIRST_TWINS: u64 = 0x5555_5555_5555_5555;
const FIRST_KINDS: u64 = 0x3333_3333_3333_3333;

/// The cards of each suit, in the order of [`Suit::ALL`].
pub(crate) const SUITS: [u64; 4] = {
    let mut suits = [0; 4];
    let mut index = 0;
    while index < 52 {
        suits[index % 4] |= Card::new(Rank::ALL[index / 4], Suit::ALL[index % 4]).bit();
        index += 1;
    }
    suits
};

/// All the cards of this card's suit.
#[inline(always)]
pub(crate) const fn suit_of(card: Card) -> u64 {
    SUITS[card.suit() as usize]
}

/// The twin of each card.
#[inline(always)]
pub(crate) const fn twins(set: u64) -> u64 {
    (set & FIRST_TWINS) << 1 | (set >> 1) & FIRST_TWINS
}

/// For each card, one of the same rank and the other colour.
#[inline(always)]
pub(crate) const fn recoloured(set: u64) -> u64 {
    (set & FIRST_KINDS) << 2 | (set >> 2) & FIRST_KINDS
}

/// The next card of each card's suit. Those of kings fall outside [`DECK`].
#[inline(always)]
pub(crate) const fn successors(set: u64) -> u64 {
    recoloured(set) << 4
}

/// The cards that the foundations take next, when they hold `home`.
#[inline(always)]
pub(crate) const fn wanted(home: u64) -> u64 {
    (successors(home) | ACES) & !home & DECK
}

/// The top card of each foundation, when they hold `home`.
#[inline(always)]
pub(crate) const fn uppermost(home: u64) -> u64 {
    home & !(recoloured(home) >> 4)
}

/// The lowest bit alone.
#[inline(always)]
pub(crate) const fn lowest(set: u64) -> u64 {
    set & set.wrapping_neg()
}

/// The set without its `count` lowest bits.
#[inline(always)]
pub(crate) fn skip(set: u64, count: u32) -> u64 {
    // Sets are small, so the first steps are taken without a branch.
    let set = set & set.wrapping_sub(u64::from(count > 0));
    let set = set & set.wrapping_sub(u64::from(count > 1));
    (2..count).fold(set, |set, _| set & set.wrapping_sub(1))
}

pub(crate) fn set_of(cards: impl IntoIterator<Item = Card>) -> u64 {
    cards.into_iter().fold(0, |set, card| set | card.bit())
}

/// The places of the bits that are set, from the lowest.
#[derive(Clone)]
pub(crate) struct Ones(pub(crate) u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(place)
    }
}

/// The cards of a set, from the lowest rank.
#[derive(Clone)]
pub(crate) struct Cards(pub(crate) u64);

impl Iterator for Cards {
    type Item = Card;

    #[inline(always)]
    fn next(&mut self) -> Option<Card> {
        let card = (self.0 != 0).then_some(Card::lowest(self.0))?;
        self.0 &= self.0 - 1;
        Some(card)
    }
}

impl DoubleEndedIterator for Cards {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Card> {
        let card = (self.0 != 0).then_some(Card::highest(self.0))?;
        self.0 ^= card.bit();
        Some(card)
    }
}
