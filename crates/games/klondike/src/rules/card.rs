//! Cards, ranks and suits.

use std::fmt;
use std::str::FromStr;

use parlour_core::text::excerpt;
use parlour_core::{Error, stored_as_text};
use serde::{Deserialize, Serialize};

use crate::ParseError;

/// A suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// The suits, in alphabetical order.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    /// Whether it is diamonds or hearts.
    pub const fn is_red(self) -> bool {
        matches!(self, Suit::Diamonds | Suit::Hearts)
    }
}

/// A rank. The ace is low.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Rank {
    Ace = 1,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
}

impl Rank {
    /// The ranks, from the ace up.
    pub const ALL: [Rank; 13] = {
        use Rank::*;
        [Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King]
    };

    /// The rank of this number, from 1 to 13.
    pub fn new(number: u8) -> Option<Rank> {
        Rank::ALL.get(usize::from(number).checked_sub(1)?).copied()
    }

    /// 1 for the ace, up to 13 for the king.
    pub const fn number(self) -> u8 {
        self as u8
    }
}

/// One of the 52 cards. It is written as a rank from `A23456789TJQK` and a suit from `CDHS`.
///
/// ```
/// use parlour_klondike::{Card, Rank, Suit};
///
/// let ten = Card::new(Rank::Ten, Suit::Hearts);
/// assert_eq!(ten.to_string(), "TH");
/// assert_eq!("10♥".parse::<Card>()?, ten);
/// assert!(ten.fits_on("JS".parse()?));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Card(u8);

/// The suits in the order of their bits at an odd rank. See [`crate::rules::bits`].
const SUITS_BY_BIT: [Suit; 4] = [Suit::Clubs, Suit::Spades, Suit::Diamonds, Suit::Hearts];

impl Card {
    /// Fills the unused places of arrays.
    pub(crate) const FILLER: Card = Card(0);

    /// The card of this rank and suit.
    pub const fn new(rank: Rank, suit: Suit) -> Card {
        let row = rank as u8 - 1;
        let column = [0, 2, 3, 1][suit as usize] ^ (row % 2 * 2);
        Card(row * 4 + column)
    }

    /// The whole deck: the aces in the order of [`Suit::ALL`], then the twos, and so on.
    pub fn deck() -> [Card; 52] {
        std::array::from_fn(|index| Card::new(Rank::ALL[index / 4], Suit::ALL[index % 4]))
    }

    /// Its rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.0 as usize / 4]
    }

    /// Its suit.
    #[inline]
    pub const fn suit(self) -> Suit {
        SUITS_BY_BIT[((self.0 % 4) ^ (self.0 / 4 % 2 * 2)) as usize]
    }

    /// Whether it may lie on `other` in a pile: it is one rank lower, and of the other colour.
    #[inline]
    pub const fn fits_on(self, other: Card) -> bool {
        self.0 / 2 + 2 == other.0 / 2
    }

    /// Its place in a [set](crate::rules::bits). The mask spares tables of 64 their bounds checks.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize & 63
    }

    #[inline(always)]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.index()
    }

    /// The lowest card of a set that is not empty.
    #[inline(always)]
    pub(crate) const fn lowest(set: u64) -> Card {
        Card(set.trailing_zeros() as u8)
    }

    /// The highest card of a set that is not empty.
    #[inline(always)]
    pub(crate) const fn highest(set: u64) -> Card {
        Card((set | 1).ilog2() as u8)
    }
}

/// A way of writing cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spelling {
    /// For clubs, diamonds, hearts and spades.
    pub(crate) suits: [char; 4],
    ten: &'static str,
}

impl Spelling {
    pub(crate) const ENGLISH: Spelling = Spelling { suits: ['C', 'D', 'H', 'S'], ten: "T" };
    pub(crate) const SOLVITAIRE: Spelling = Spelling { ten: "10", ..Spelling::ENGLISH };
    /// Tréboles, diamantes, corazones and picas.
    pub(crate) const SPANISH: Spelling = Spelling { suits: ['T', 'D', 'C', 'P'], ten: "10" };

    pub(crate) fn write(self, card: Card) -> String {
        let mut text = String::with_capacity(4);
        match card.rank() {
            Rank::Ten => text.push_str(self.ten),
            rank => text.push(char::from(b"A23456789TJQK"[rank as usize - 1])),
        }
        text.push(self.suits[card.suit() as usize]);
        text
    }

    /// Reads the card that `text` starts with, and gives the rest.
    pub(crate) fn read_start(self, text: &str) -> Option<(Card, &str)> {
        let (rank, rest) = match text.strip_prefix("10") {
            Some(rest) => (Rank::Ten, rest),
            None => {
                let letter = text.chars().next()?.to_ascii_uppercase();
                (Rank::ALL["A23456789TJQK".find(letter)?], &text[1..])
            }
        };
        let mut rest = rest.chars();
        let letter = rest.next()?.to_ascii_uppercase();
        let alphabets = [self.suits, ['♣', '♦', '♥', '♠'], ['♧', '♢', '♡', '♤']];
        let suit = alphabets.iter().find_map(|suits| suits.iter().position(|&s| s == letter))?;
        // Phones put a variation selector after a suit symbol.
        let rest = rest.as_str().trim_start_matches(['\u{FE0E}', '\u{FE0F}']);
        Some((Card::new(rank, Suit::ALL[suit]), rest))
    }

    pub(crate) fn read(self, text: &str) -> Result<Card, ParseError> {
        match self.read_start(text.trim()) {
            Some((card, "")) => Ok(card),
            _ => Err(ParseError::Card(excerpt(text))),
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Spelling::ENGLISH.write(*self))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Card, Error> {
        Spelling::ENGLISH.read(text).map_err(Error::new)
    }
}

stored_as_text!(Card);
