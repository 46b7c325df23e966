//! A puzzle that is being written, as a RON file.

use parlour_core::{Options, Result};
use serde::{Deserialize, Serialize};

use super::definition::Puzzle;
use super::moves::Moves;
use crate::versioned_ron;

/// The newest version of the format, which is the one written.
const VERSION: u32 = 1;

/// One change to a position that is being set up.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Edit {
    /// Puts a piece on a place.
    Place(String, String),
    /// Empties a place.
    Remove(String),
    /// Gives the first move to the side of this name.
    Start(String),
}

/// All that an editor holds, so that work comes back whole, even a position that is not yet legal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Manuscript {
    version: u32,
    /// The puzzle. Its position is the last legal one.
    pub puzzle: Puzzle,
    /// The position that setting up began from, or `None` for an empty board.
    pub board: Option<String>,
    /// The options that the board was opened with.
    pub options: Options,
    /// The changes to the board, in order.
    pub edits: Vec<Edit>,
    /// The moves of a line that is not yet ended.
    pub line: Moves,
    /// The id of the stored puzzle that this replaces, and that puzzle as it was last seen.
    pub original: Option<(i64, Puzzle)>,
}

impl Manuscript {
    /// A manuscript that starts as this puzzle.
    pub fn new(puzzle: Puzzle) -> Manuscript {
        Manuscript {
            version: VERSION,
            board: Some(puzzle.position.clone()),
            options: puzzle.options.clone(),
            edits: Vec::new(),
            line: Moves::new(),
            original: None,
            puzzle,
        }
    }

    /// Reads a manuscript.
    ///
    /// # Errors
    /// The text is not one, or is of a newer version.
    pub fn from_ron(text: &str) -> Result<Manuscript> {
        versioned_ron::read(text, "puzzle draft", VERSION)
    }

    /// Writes the manuscript.
    pub fn to_ron(&self) -> String {
        versioned_ron::write(self, 3)
    }
}
