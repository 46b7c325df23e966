//! A move as the places that a person touches, and what it does to the picture.

use serde::{Deserialize, Serialize};

use crate::grid::Token;

/// How a move is made by hand, in the names of the diagram's places.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gesture {
    /// The places touched, in order: a point; a square and each landing; a card and a pile.
    pub places: Vec<String>,
    /// What the move does, in order.
    pub changes: Vec<Change>,
    /// Whether its one place is a button, and not on the figure.
    pub is_button: bool,
    /// Whether a double click on its first place is enough, as for sending a card up.
    pub is_quick: bool,
}

impl Gesture {
    /// Touching these places in turn.
    pub fn new(places: impl IntoIterator<Item: ToString>) -> Gesture {
        Gesture {
            places: places.into_iter().map(|place| place.to_string()).collect(),
            changes: Vec::new(),
            is_button: false,
            is_quick: false,
        }
    }

    /// Pressing a button of this name, which a [`Board`](crate::Board) adds to its diagram.
    pub fn button(name: impl ToString) -> Gesture {
        Gesture { is_button: true, ..Gesture::new([name]) }
    }

    /// This gesture, doing these things too.
    #[must_use]
    pub fn with_changes(mut self, changes: impl IntoIterator<Item = Change>) -> Gesture {
        self.changes.extend(changes);
        self
    }
}

/// One thing that a move does to the picture. Where a pile is named, its top card is meant, so
/// a change never has to name a card that is face down.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Change {
    /// A piece or a card goes to another place.
    Moved { from: String, to: String },
    /// A new piece appears.
    Placed { place: String, token: Token },
    /// A piece leaves the board.
    Removed { place: String },
    /// A card turns over.
    Turned { place: String },
    /// A man becomes a king.
    Crowned { place: String },
}

impl Change {
    /// A [`Change::Moved`].
    pub fn moved(from: impl ToString, to: impl ToString) -> Change {
        let (from, to) = (from.to_string(), to.to_string());
        Change::Moved { from, to }
    }

    /// A [`Change::Placed`].
    pub fn placed(place: impl ToString, token: Token) -> Change {
        let place = place.to_string();
        Change::Placed { place, token }
    }

    /// A [`Change::Removed`].
    pub fn removed(place: impl ToString) -> Change {
        let place = place.to_string();
        Change::Removed { place }
    }

    /// A [`Change::Turned`].
    pub fn turned(place: impl ToString) -> Change {
        let place = place.to_string();
        Change::Turned { place }
    }

    /// A [`Change::Crowned`].
    pub fn crowned(place: impl ToString) -> Change {
        let place = place.to_string();
        Change::Crowned { place }
    }

    /// The places that it names.
    pub fn places(&self) -> Vec<&str> {
        match self {
            Change::Moved { from, to } => vec![from, to],
            Change::Placed { place, .. }
            | Change::Removed { place }
            | Change::Turned { place }
            | Change::Crowned { place } => vec![place],
        }
    }
}
