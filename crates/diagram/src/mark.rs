//! What an author draws on a position.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

/// A shape or a label on one place, which a comment may speak of.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    /// The name of the place, such as `C3`.
    pub place: String,
    /// What is drawn there.
    pub symbol: Symbol,
}

/// What a [`Mark`] looks like. Saves and packs hold these by name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Symbol {
    Label(String),
    Triangle,
    Square,
    Circle,
    Cross,
}

impl Mark {
    /// A symbol on the place of this name.
    pub fn new(place: impl Into<String>, symbol: Symbol) -> Mark {
        Mark { place: place.into(), symbol }
    }
}

/// The path of a move, drawn in SVG with its number.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Arrow {
    /// Where it starts, and each place that it passes.
    pub places: Vec<String>,
    /// The move's number in its line.
    pub number: usize,
    /// Whether the move is the opponent's, and so is drawn dashed.
    pub is_reply: bool,
}

impl Arrow {
    /// An arrow from its parts.
    pub fn new(places: &[String], number: usize, is_reply: bool) -> Arrow {
        Arrow { places: places.to_vec(), number, is_reply }
    }
}

/// What is drawn on each place, by its name in lower case. A later mark covers an earlier.
pub(crate) fn symbols_by_place(marks: &[Mark]) -> HashMap<String, &Symbol> {
    let entries = marks.iter();
    entries.map(|mark| (mark.place.to_ascii_lowercase(), &mark.symbol)).collect()
}
