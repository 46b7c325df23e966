//! What passes between a [`Review`](super::Review) and its front end.

use parlour_core::{Ranking, Status};
use parlour_diagram::{Board, Gesture};
use parlour_kit::{NodeId, Notes, Puzzle};
use serde::{Deserialize, Serialize};

use super::report::{Report, Summary};
use crate::any::AnyNode;
use crate::search::Answer;

/// What a person asks of a [`Review`](super::Review).
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Command {
    /// Goes to the start.
    First,
    /// Goes back a move.
    Back,
    /// Goes forward a move.
    Forward,
    /// Goes to the end of the line.
    Last,
    /// Goes to a node.
    GoTo(NodeId),
    /// Goes to the next variation of the last move, or to the one before if `false`.
    Sibling(bool),
    /// Tries a move, as a variation if the tree lacks it.
    Play(String),
    /// Tries the move that these places make.
    Gesture(Vec<String>),
    /// Replaces the comment at the cursor.
    Comment(String),
    /// Makes the way to the cursor the main line.
    Promote,
    /// Removes the cursor's node and all that follows it.
    Remove,
    /// Starts or stops ranking the moves of each position visited.
    Analyse(bool),
    /// Judges every move of the line.
    Judge,
    /// Writes the marks and the better lines into the tree.
    Annotate,
    /// Makes puzzles of the mistakes.
    MakePuzzles,
    /// Stops any search, and keeps what was judged.
    Stop,
    /// Hands back what a search found.
    #[serde(skip)]
    Answer(Answer),
}

/// What happens in a [`Review`](super::Review), beyond what its view shows.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// The cursor went forward by this move.
    Moved {
        /// The move as it is announced.
        narration: String,
        /// Its places and changes, to animate.
        gesture: Option<Gesture>,
    },
    /// The tree was changed.
    Edited,
    /// Every move is judged.
    Judged,
    /// The puzzles that the mistakes make, which may be none.
    Puzzles(Vec<Puzzle>),
}

/// All that a front end draws of a [`Review`](super::Review).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The position, with hidden cards hidden, and its gestures.
    pub board: Board,
    /// Whose turn it is, or the result.
    pub status: Status,
    /// The cursor.
    pub node: NodeId,
    /// The whole tree.
    pub nodes: Vec<AnyNode>,
    /// What the tree says here.
    pub notes: Notes,
    /// The record's names and values, such as its players.
    pub tags: Vec<(String, String)>,
    /// Whether each position is ranked as it is visited.
    pub is_analysing: bool,
    /// The best moves here, once they are known.
    pub ranking: Option<Ranking<String>>,
    /// The moves judged so far.
    pub report: Option<Report>,
    /// How each side played them.
    pub summaries: Vec<Summary>,
    /// The [points of their graph](Report::chances).
    pub chances: Vec<(usize, f64)>,
    /// The moves that a running review has still to judge.
    pub remaining: usize,
    /// What the awaited search does.
    pub doing: Option<&'static str>,
}
