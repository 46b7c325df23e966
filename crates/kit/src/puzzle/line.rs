//! One line of play.

use serde::{Deserialize, Serialize};

use super::comment::Comment;
use super::moves::Moves;

/// One line of play in a [`Puzzle`](crate::Puzzle).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Line {
    /// Both sides' moves from the start.
    pub moves: Moves,
    /// Whether it reaches the goal.
    pub right: bool,
    /// What the learner reads at its end.
    #[serde(default, skip_serializing_if = "Comment::is_empty")]
    pub comment: Comment,
}

impl Line {
    /// A line whose moves may have notes, and be shared with other lines.
    pub fn new(moves: Moves, right: bool, comment: impl Into<Comment>) -> Line {
        Line { moves, right, comment: comment.into() }
    }

    /// A line that reaches the goal.
    pub fn right(moves: Vec<String>, comment: impl Into<Comment>) -> Line {
        Line::new(moves.into(), true, comment)
    }

    /// A line that fails.
    pub fn wrong(moves: Vec<String>, comment: impl Into<Comment>) -> Line {
        Line::new(moves.into(), false, comment)
    }
}
