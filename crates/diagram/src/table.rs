//! The description of cards on a table.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A suit of the French deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    pub(crate) fn is_red(self) -> bool {
        matches!(self, Suit::Diamonds | Suit::Hearts)
    }
}

/// What is printed on a card of this rank.
pub(crate) fn rank_name(rank: u8) -> String {
    match rank {
        1 => "A".into(),
        11 => "J".into(),
        12 => "Q".into(),
        13 => "K".into(),
        _ => rank.to_string(),
    }
}

/// What is seen of a card. Ranks run from 1, the ace, to 13, the king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Face {
    /// Its back.
    Down,
    /// Its rank and suit.
    Up(u8, Suit),
    /// The rank and suit of a card that lies face down, in a picture that hides nothing.
    Revealed(u8, Suit),
}

impl Face {
    /// The name of a face-up card's place, such as `7H` or `TS`. Any other card is only a part
    /// of its pile.
    pub fn place(self) -> Option<String> {
        let Face::Up(rank, suit) = self else {
            return None;
        };
        let rank = if rank == 10 { "T".to_owned() } else { rank_name(rank) };
        Some(format!("{rank}{}", ['C', 'D', 'H', 'S'][suit as usize]))
    }
}

impl fmt::Display for Face {
    /// Writes it in words, such as "queen of hearts".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Face::Up(rank, suit) | Face::Revealed(rank, suit)) = *self else {
            return f.pad("face-down card");
        };
        let rank = match rank {
            1 => "ace".to_owned(),
            11..=13 => ["jack", "queen", "king"][usize::from(rank) - 11].to_owned(),
            _ => rank.to_string(),
        };
        f.pad(&format!("{rank} of {suit:?}").to_lowercase())
    }
}

/// How a pile's cards lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Spread {
    /// Only the top card shows.
    Squared,
    /// Fanned down the table.
    Down,
    /// Fanned to the right, over the columns that follow.
    Across,
}

/// One pile.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pile {
    /// Its column on the table, from 0.
    pub column: u8,
    /// The name of its place, which no other pile or card has. At first it is the label.
    pub name: String,
    /// A few characters above it.
    pub label: String,
    /// How its cards lie.
    pub spread: Spread,
    /// Its cards, from the bottom.
    pub cards: Vec<Face>,
    /// How many of its top cards the last move put there.
    pub moved: usize,
}

impl Pile {
    /// A pile that the last move did not add to.
    pub fn new(column: u8, label: impl Into<String>, spread: Spread, cards: Vec<Face>) -> Pile {
        let label = label.into();
        Pile { column, name: label.clone(), label, spread, cards, moved: 0 }
    }

    /// The cards that can be seen, from the bottom, each with whether it just moved.
    pub(crate) fn shown(&self) -> impl Iterator<Item = (Face, bool)> {
        let count = self.cards.len();
        let covered = if self.spread == Spread::Squared { count.saturating_sub(1) } else { 0 };
        (covered..count).map(move |index| (self.cards[index], count - index <= self.moved))
    }
}

/// Rows of piles.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Table {
    /// The rows from the top, each with its piles from the left.
    pub rows: Vec<Vec<Pile>>,
    /// The letters for clubs, diamonds, hearts and spades, if not the English ones. Text then
    /// shows these in every style, and ten as `10`.
    pub suit_letters: Option<[char; 4]>,
}

impl Table {
    /// A table with these rows of piles.
    pub fn new(rows: Vec<Vec<Pile>>) -> Table {
        Table { rows, suit_letters: None }
    }
}
