//! What passes between an [`Editor`](super::Editor) and its front end.

use parlour_diagram::{Board, Gesture, Symbol};
use parlour_kit::{Audit, Line, Moves, Puzzle};
use serde::{Deserialize, Serialize};

use crate::search::Answer;

/// One of a puzzle's texts. See [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Field {
    Title,
    Author,
    Collection,
    Goal,
    Comment,
    Idea,
}

/// What an author asks of an [`Editor`](super::Editor). Lines are counted from 0.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Command {
    /// Sets a text.
    Text(Field, String),
    /// Sets the level, from 1.
    Level(u8),
    /// Sets the first rating, or leaves it to the engine.
    Rating(Option<u16>),
    /// Sets the themes. With none, the engine finds them.
    Themes(Vec<String>),
    /// Sets one of the solver's options, by name. An empty value removes it.
    Term(String, String),
    /// Puts a piece on each of some places.
    Place(String, Vec<String>),
    /// Empties some places.
    Remove(Vec<String>),
    /// Gives the first move to the side of this name.
    Start(String),
    /// Sets the whole position from its text.
    Position(String),
    /// Adds a move, in the game's notation, to the open line.
    Play(String),
    /// Adds a move as a person typed it.
    Type(String),
    /// Adds the move that touching these places makes, or says why there is none.
    Touch(Vec<String>),
    /// Takes back the open line's last move, or with none, the last change to the position.
    Undo,
    /// Sets the comment on the open line's last move, in every line that has that move.
    Note(String),
    /// Draws a symbol on a place of the position shown, or clears the place.
    Draw(String, Option<Symbol>),
    /// Ends the open line as right or wrong, with a comment, and goes back to the start.
    EndLine(bool, String),
    /// Marks a line right or wrong, and replaces its comment if one is given.
    MarkLine(usize, bool, Option<String>),
    /// Removes a line.
    DropLine(usize),
    /// Opens this many moves of a line, to annotate them or to branch from them.
    OpenLine(usize, usize),
    /// Drops the open line, and goes back to the start.
    Rewind,
    /// Checks the lines against the solver.
    Verify,
    /// Hands back what a search found.
    #[serde(skip)]
    Answer(Answer),
}

/// What happens in an [`Editor`](super::Editor).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// A move was added to the open line, with this gesture.
    Moved(Option<Gesture>),
    /// The picture changed in some other way.
    Redrawn,
    /// The list of lines changed.
    LinesChanged,
    /// The check is done.
    Verified(Audit),
}

/// All that a front end draws of an [`Editor`](super::Editor).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The position after the open line, with its marks. It has no moves while it is not legal.
    pub board: Board,
    /// The pieces that can be placed. There are none if the game is only set up whole.
    pub pieces: &'static [&'static str],
    /// The names of the sides.
    pub sides: &'static [&'static str],
    /// The side to move in the position shown, if it is legal and not over.
    pub turn: Option<&'static str>,
    /// The puzzle so far.
    pub puzzle: Puzzle,
    /// Its lines, each whole, with bare moves as a person would type them.
    pub lines: Vec<Line>,
    /// The moves of the open line.
    pub line: Moves,
    /// Why the puzzle cannot be saved yet, if it cannot.
    pub fault: Option<String>,
    /// The last check, until the puzzle changes.
    pub audit: Option<Audit>,
    /// Whether leaving would lose nothing.
    pub is_saved: bool,
    /// What the awaited search does, if there is one.
    pub doing: Option<&'static str>,
}
