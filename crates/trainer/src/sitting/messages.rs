//! What passes between a [`Sitting`](super::Sitting) and its front end.

use parlour_app::exercise::{self, Grade};
use serde::{Deserialize, Serialize};

use crate::listing::{Listing, PuzzleId, Selection};
use crate::progression::{Run, Standing};

/// What a learner asks of a [`Sitting`](super::Sitting).
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Command {
    /// Takes the next puzzle. In a run, passing one over misses it.
    Next,
    /// Takes this puzzle, if it is open. That gives up any run.
    Open(PuzzleId),
    /// Takes the next puzzles from this collection or theme. That gives up any run.
    Select(Selection),
    /// Starts a timed run: ten puzzles, with one try at each and no hints.
    StartRun,
    /// Goes to the puzzle in hand. The answer to a search goes this way too.
    Exercise(exercise::Command),
}

/// What happens in a [`Sitting`](super::Sitting).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// Something happened in the puzzle in hand. A new one starts with `Posed`.
    Exercise(exercise::Event),
    /// A try was stored.
    Recorded {
        /// How it went.
        grade: Grade,
        /// What it did to the learner's rating.
        rating_change: i32,
    },
    /// The learner has reached this level.
    LevelReached(u8),
    /// There is no next puzzle, for the reason in this sentence.
    NothingLeft(String),
    /// A run is over.
    RunEnded {
        /// How it went.
        run: Run,
        /// The best whole run before it.
        best: Option<Run>,
    },
}

/// A timed run that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct RunView {
    /// The number of the puzzle in hand, from 1.
    pub number: u32,
    /// The score and the time so far.
    pub run: Run,
}

/// All that a front end draws of a [`Sitting`](super::Sitting).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The learner's name.
    pub profile: String,
    /// The game's name.
    pub game: &'static str,
    /// How far the learner has come.
    pub standing: Standing,
    /// Where the next puzzles come from.
    pub selection: Selection,
    /// The tries of this sitting that solved a puzzle.
    pub solved: u32,
    /// Those that missed.
    pub missed: u32,
    /// The puzzle in hand. Its themes are left out until the try is over, since they are hints.
    pub listing: Option<Listing>,
    /// Whether it has come back turned, mirrored or recoloured.
    pub is_varied: bool,
    /// The try at it.
    pub exercise: Option<exercise::View>,
    /// The timed run, if one is under way.
    pub run: Option<RunView>,
}
