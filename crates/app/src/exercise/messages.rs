//! What passes between an [`Exercise`](super::Exercise) and its front end.

use parlour_diagram::{Board, Gesture};
use parlour_kit::{Comment, Grounds, Progress};
use serde::{Deserialize, Serialize};

use super::hints::Hint;
use crate::search::Answer;

/// How a try at a puzzle went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Grade {
    /// Solved unaided.
    Solved,
    /// Solved after a hint. It counts as solved, and comes back like a miss.
    Helped,
    /// Failed, or given up.
    Missed,
}

/// What a learner asks of an [`Exercise`](super::Exercise).
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Command {
    /// Plays a move, given in the game's notation.
    Play(String),
    /// Plays a move as a person typed it.
    Type(String),
    /// Plays the move that touching these places makes, or says why there is none.
    Touch(Vec<String>),
    /// Gives the next hint: the idea, then the piece or area, then the move.
    Hint,
    /// Starts the puzzle again.
    Retry,
    /// Gives up, and plays a whole solution.
    Reveal,
    /// Hands back what a search found.
    #[serde(skip)]
    Answer(Answer),
}

/// What happens in an [`Exercise`](super::Exercise).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// The puzzle stands at the learner's first move.
    Posed,
    /// The board went back to the start, to show the solution.
    Rewound,
    /// A move was played, by either side.
    Moved {
        /// The move in a sentence.
        narration: String,
        /// Its places and changes, to animate.
        gesture: Option<Gesture>,
        /// What the author says of it.
        comment: Comment,
        /// The position after it.
        board: Box<Board>,
    },
    /// A hint was given.
    Hinted(Hint),
    /// The try is over: solved, or missed.
    Ended {
        /// Whether it was solved.
        is_solved: bool,
        /// Why it is judged so.
        grounds: Grounds,
        /// What the author says of this line.
        comment: Comment,
        /// The verdict in a sentence.
        words: &'static str,
    },
    /// The solution has been played, and this is what the author says of it.
    Revealed(Comment),
    /// The try counts, with this grade. None does once the solution has been seen.
    Graded(Grade),
}

/// All that a front end draws of an [`Exercise`](super::Exercise). It gives no answer away.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The position with the author's marks, and the moves if it is the learner's turn. Every
    /// card is shown, since the puzzle is judged so.
    pub board: Board,
    /// The puzzle's title.
    pub title: String,
    /// Who made it.
    pub author: String,
    /// Its level.
    pub level: u8,
    /// What the learner is to do.
    pub goal: String,
    /// What the author says first.
    pub introduction: String,
    /// The name of the learner's side.
    pub learner: &'static str,
    /// How the try stands.
    pub progress: Progress,
    /// What the author says of the moves that were last played.
    pub comments: Vec<Comment>,
    /// The verdict in a sentence, once the try is over.
    pub verdict: Option<&'static str>,
    /// The hints given for this move.
    pub hints: Vec<Hint>,
    /// What the awaited search does, if there is one.
    pub doing: Option<&'static str>,
}
