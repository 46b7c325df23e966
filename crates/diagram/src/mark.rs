//! What an author draws on a position.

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
        Mark {
            place: place.into(),
            symbol,
        }
    }
}
