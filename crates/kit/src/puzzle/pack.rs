//! Puzzles as a RON file.

use serde::{Deserialize, Serialize};

use crate::{Puzzle, versioned_ron};
use parlour_core::Result;

/// The newest version of the format, which is the one written. Version 2 only adds fields,
/// so one reader serves both.
const VERSION: u32 = 2;

/// A titled list of puzzles, stored as versioned RON that a person can write by hand.
///
/// ```
/// use parlour_kit::Pack;
///
/// let pack = Pack::from_ron(r#"(
///     version: 2,
///     puzzles: [(
///         game: "solitaire-chess",
///         position: "4/4/4/RP2",
///         lines: [(moves: ["a1-b1"], right: true)],
///     )],
/// )"#)?;
/// assert_eq!(Pack::from_ron(&pack.to_ron())?, pack);
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pack {
    /// Its title.
    pub title: String,
    /// Its puzzles, of any games.
    pub puzzles: Vec<Puzzle>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pack", deny_unknown_fields)]
struct Stored<Puzzles> {
    version: u32,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    title: String,
    puzzles: Puzzles,
}

impl Pack {
    /// A pack of these puzzles.
    pub fn new(title: impl Into<String>, puzzles: Vec<Puzzle>) -> Pack {
        Pack { title: title.into(), puzzles }
    }

    /// Reads a pack. Its puzzles are not yet [checked](Puzzle::check).
    ///
    /// # Errors
    /// The text is not a pack, or is of a newer version.
    pub fn from_ron(text: &str) -> Result<Pack> {
        let Stored { title, puzzles, .. } = versioned_ron::read(text, "puzzle pack", VERSION)?;
        Ok(Pack { title, puzzles })
    }

    /// Writes the pack.
    pub fn to_ron(&self) -> String {
        let title = self.title.clone();
        // Down to each line of play, an item takes a line of the file.
        versioned_ron::write(&Stored { version: VERSION, title, puzzles: &self.puzzles }, 4)
    }
}
