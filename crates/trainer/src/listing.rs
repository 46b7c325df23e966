//! Stored puzzles as a list shows them, and choosing among them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A puzzle's number in one store. It is never given to another puzzle.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PuzzleId(pub i64);

impl fmt::Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a list shows of a puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// Its id.
    pub id: PuzzleId,
    /// Its level.
    pub level: u8,
    /// Whether the level comes from its rating, since its file gave none. An estimate locks
    /// nothing, so it is open at every level.
    pub is_level_estimated: bool,
    /// Its title.
    pub title: String,
    /// Who made it.
    pub author: String,
    /// Its collection, which may be empty.
    pub collection: String,
    /// The themes that it states, or else those that the engine found.
    pub themes: Vec<String>,
    /// Its rating now.
    pub rating: u16,
    /// Its place in the game's bundled course, if it has one.
    #[serde(skip)]
    pub lesson: Option<u32>,
}

/// Some of a game's puzzles. The default is all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Selection {
    /// Only this level.
    pub level: Option<u8>,
    /// Only this collection, in either letter case.
    pub collection: Option<String>,
    /// Only this theme, in either letter case, and with spaces or hyphens.
    pub theme: Option<String>,
}

impl Selection {
    /// Whether it takes in this puzzle.
    pub fn holds(&self, listing: &Listing) -> bool {
        let plain = |name: &str| name.trim().to_lowercase();
        let is_theme = |wanted: &String| {
            let spelt = |theme: &str| plain(theme).replace(' ', "-");
            listing.themes.iter().any(|theme| spelt(theme) == spelt(wanted))
        };
        self.level.is_none_or(|level| level == listing.level)
            && (self.collection.as_ref()).is_none_or(|it| plain(it) == plain(&listing.collection))
            && self.theme.as_ref().is_none_or(is_theme)
    }
}
