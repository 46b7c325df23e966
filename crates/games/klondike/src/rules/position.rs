//! The position, and reading it through types.

use std::hash::{Hash, Hasher};

use crate::rules::bits::{self, Cards, SUITS};
use crate::rules::talon::Talon;
use crate::{Card, Pile, Rules, Spot, Suit};

/// A game of Klondike, hidden cards included. A player should get only its [`View`](crate::View).
///
/// ```
/// use parlour_core::Game;
/// use parlour_klondike::{Klondike, Move, Pile, Rules};
///
/// let mut game = Klondike::pysol(1, Rules::new())?;
/// assert_eq!(game.face_down(Pile::ALL[6]).len(), 6);
/// game.play(Move::Draw)?;
/// assert_eq!(game.waste().collect::<Vec<_>>(), ["4H".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Klondike {
    /// The face-up cards of each pile. They descend in rank, so the set gives their order.
    /// The arrays have an eighth, unused place, so that indexing needs no check.
    pub(crate) runs: [u64; 8],
    /// The face-down cards of each pile, from the bottom, and how many there are.
    pub(crate) down: [[Card; 8]; 8],
    pub(crate) down_count: [u8; 8],
    /// The union of the runs.
    pub(crate) shown: u64,
    /// The top card of each run.
    pub(crate) tops: u64,
    /// The cards on the foundations.
    pub(crate) home: u64,
    /// A bit for each empty pile.
    pub(crate) vacant: u8,
    pub(crate) talon: Talon,
    pub(crate) pass: u8,
    pub(crate) rules: Rules,
}

/// For each bit of a pile's index, the face-up cards of the piles that have it.
#[derive(Clone, Copy)]
pub(crate) struct PileFinder([u64; 3]);

impl PileFinder {
    #[inline(always)]
    pub(crate) fn pile_showing(self, card: u64) -> Pile {
        let bit = |place: usize| usize::from(self.0[place] & card != 0) << place;
        Pile::at(bit(0) | bit(1) | bit(2))
    }
}

impl Klondike {
    /// The rules that it is played by.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// A pile's face-down cards, from the bottom.
    pub fn face_down(&self, pile: Pile) -> &[Card] {
        &self.down[pile.index()][..self.down_count[pile.index()].into()]
    }

    /// A pile's face-up cards, from the bottom.
    pub fn face_up(&self, pile: Pile) -> impl DoubleEndedIterator<Item = Card> + Clone + use<> {
        Cards(self.runs[pile.index()]).rev()
    }

    /// The top card of a foundation.
    pub fn foundation(&self, suit: Suit) -> Option<Card> {
        Cards(self.home & SUITS[suit as usize]).next_back()
    }

    /// The stock, in the order that it will be turned.
    pub fn stock(&self) -> impl Iterator<Item = Card> + Clone {
        self.talon.stock()
    }

    /// The waste, from the bottom.
    pub fn waste(&self) -> impl Iterator<Item = Card> + Clone {
        self.talon.waste()
    }

    /// Which pass through the stock this is, from 1.
    ///
    /// With no limit on passes it counts no further than 2, where the whole stock has been seen.
    pub fn pass(&self) -> u8 {
        self.pass
    }

    /// Where a card lies.
    pub fn spot(&self, card: Card) -> Spot {
        let holds = |pile: &Pile| {
            self.runs[pile.index()] & card.bit() != 0 || self.face_down(*pile).contains(&card)
        };
        match Pile::ALL.into_iter().find(holds) {
            Some(pile) => Spot::Pile(pile),
            None if self.home & card.bit() != 0 => Spot::Foundation(card.suit()),
            None if self.waste().any(|other| other == card) => Spot::Waste,
            None => Spot::Stock,
        }
    }

    /// The cards that lie on this one in a pile.
    pub(crate) fn cards_on(&self, card: Card) -> u64 {
        let run = self.runs[self.pile_showing(card.bit()).index()];
        if run & card.bit() == 0 { 0 } else { run & (card.bit() - 1) }
    }

    /// The top card of a pile as a set, which is empty if the pile is.
    #[inline(always)]
    pub(crate) fn top(&self, pile: Pile) -> u64 {
        bits::lowest(self.runs[pile.index()])
    }

    /// The pile that shows a card of this set. There must be just one.
    #[inline(always)]
    pub(crate) fn pile_showing(&self, card: u64) -> Pile {
        self.pile_finder().pile_showing(card)
    }

    #[inline(always)]
    pub(crate) fn pile_finder(&self) -> PileFinder {
        let [_, b, c, d, e, f, g, _] = self.runs;
        PileFinder([b | d | f, c | d | g, e | f | g])
    }

    #[inline(always)]
    pub(crate) fn is_won(&self) -> bool {
        self.home == bits::DECK
    }

    pub(crate) fn face_down_count(&self) -> usize {
        self.down_count.iter().map(|&count| usize::from(count)).sum()
    }

    /// Whether the player has seen every card of the stock.
    pub(crate) fn is_stock_known(&self) -> bool {
        self.pass > 1 || !self.talon.has_stock()
    }
}

impl PartialEq for Klondike {
    fn eq(&self, other: &Klondike) -> bool {
        (self.runs, self.pass, self.rules) == (other.runs, other.pass, other.rules)
            && Pile::ALL.into_iter().all(|pile| self.face_down(pile) == other.face_down(pile))
            && self.stock().eq(other.stock())
            && self.waste().eq(other.waste())
    }
}

impl Eq for Klondike {}

impl Hash for Klondike {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.runs, self.down_count, self.talon.top()).hash(state);
        Pile::ALL.map(|pile| self.face_down(pile)).hash(state);
    }
}
