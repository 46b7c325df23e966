//! What passes between a [`Play`](super::Play) and its front end.

use parlour_core::{Facts, Side, Verdict};
use parlour_diagram::Gesture;
use serde::{Deserialize, Serialize};

use crate::review::LosingMove;
use crate::search::Answer;

/// What a person asks of a [`Play`](super::Play).
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Command {
    /// Plays a move in the game's notation, as the board lists it.
    Play(String),
    /// Plays a move as a person typed it.
    Type(String),
    /// Plays the move that these places make.
    Gesture(Vec<String>),
    /// Touches one place: a step of a gesture or, while [marking](Phase::Marking), a group.
    Touch(String),
    /// Goes back to where a person was last to move.
    Undo,
    /// Goes forward to where a person is next to move.
    Redo,
    /// Goes to the position after this many moves of the line, where the computers wait.
    GoToPly(usize),
    /// Asks the named player, or else the strongest, for a move.
    Hint(Option<String>),
    /// Asks whether the game can still be won. The solver sees hidden cards.
    Solve,
    /// Gives up, for the person who plays or else for the side to move.
    Resign,
    /// Marks the group at a point dead, or alive again.
    ToggleDead(String),
    /// Agrees to the dead stones as they are marked.
    Score,
    /// Changes who plays each side.
    Seat(Vec<String>),
    /// Stops any search. A computer that was thinking then waits.
    Stop,
    /// Lets waiting computers go on.
    Resume,
    /// Hands back what a search found.
    #[serde(skip)]
    Answer(Answer),
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// A person's move.
    Person,
    /// A search: a computer's move, or the referee's dead stones.
    Computer,
    /// [`Command::Resume`], or a move in the computer's place.
    Paused,
    /// Changes to the dead stones, and then [`Command::Score`].
    Marking,
    /// Nothing: it is over.
    Over,
}

/// What happens in a [`Play`](super::Play), in order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// A move was played.
    Moved(Moved),
    /// The game is plainly won, and the moves that follow play themselves.
    Finishing,
    /// The game went back or forward to another position.
    Stepped,
    /// The answer to [`Command::Hint`], unless no move seems to help.
    Hint(Option<Hint>),
    /// The answer to [`Command::Solve`].
    Solved(Solved),
    /// The computer that plays this side finds no move that helps, and gives up.
    Stuck(Side),
    /// A computer was stopped, and waits.
    Paused,
    /// A game between computers seems to have no end, so they wait.
    Endless,
    /// These points are now marked dead.
    Marked(Vec<String>),
    /// The game is over, as these words tell.
    Ended(String),
}

/// A move that was played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Moved {
    /// The move, in the game's notation.
    #[serde(rename = "move")]
    pub mv: String,
    /// Who played it.
    pub side: Side,
    /// A sentence that tells it, with its number.
    pub announcement: String,
    /// Its places and changes, to animate.
    pub gesture: Option<Gesture>,
}

/// A suggested move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The move, in the game's notation.
    #[serde(rename = "move")]
    pub mv: String,
    /// The move as a person would type it.
    pub shown: String,
    /// Why it is suggested.
    pub reason: String,
    /// Its places, to point at.
    pub gesture: Option<Gesture>,
}

/// Whether a game can still be won.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solved {
    /// The result for the side to move.
    pub verdict: Verdict,
    /// The result in words, with the losing move if that is known.
    pub summary: String,
    /// The move that lost a solitaire.
    pub losing_move: Option<LosingMove>,
    /// What was assumed, where the question is narrower than who wins.
    pub facts: Facts,
}
