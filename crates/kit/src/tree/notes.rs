//! What people write beside a move.

use std::fmt;

use parlour_diagram::Mark;
use serde::{Deserialize, Serialize};

/// All that a record says at one node, besides its step. Saves hold the fields by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Notes {
    /// Words about the move, or the position after it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// What is drawn on the position.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
    /// How good the move is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<Strength>,
    /// Whatever else the file had here, to be written back as it was.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
}

impl Notes {
    /// Whether nothing is said.
    pub fn is_empty(&self) -> bool {
        *self == Notes::default()
    }

    /// Adds a paragraph to the comment.
    pub fn add_comment(&mut self, paragraph: &str) {
        if !self.comment.is_empty() && !paragraph.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(paragraph);
    }
}

/// An annotator's judgement of a move. It prints as its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Strength {
    /// `!!`
    Brilliant,
    /// `!`
    Good,
    /// `!?`
    Interesting,
    /// `?!`
    Dubious,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Strength {
    /// Every strength, from the best.
    pub const ALL: [Strength; 6] = {
        use Strength::*;
        [Brilliant, Good, Interesting, Dubious, Mistake, Blunder]
    };

    /// The sign that follows the move.
    pub fn sign(self) -> &'static str {
        ["!!", "!", "!?", "?!", "?", "??"][self as usize]
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.sign())
    }
}

/// Something that only the game's own file format understands, such as SGF's `BL[295.2]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Property {
    /// The format's name for it.
    pub name: String,
    /// Its values.
    pub values: Vec<String>,
}
