//! Moves, and the reasons for refusing one.

use std::fmt;
use std::str::FromStr;

use parlour_core::{Error, stored_as_text};
use serde::{Deserialize, Serialize};

use crate::rules::point::Point;

/// A move, written `D4` or `pass`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Move {
    /// A stone of the side to move.
    Place(Point),
    /// No stone. Two passes in a row end the game.
    Pass,
}

impl Move {
    /// The point of the stone, unless it is a pass.
    #[inline]
    pub const fn point(self) -> Option<Point> {
        match self {
            Move::Place(point) => Some(point),
            Move::Pass => None,
        }
    }
}

impl From<Point> for Move {
    #[inline]
    fn from(point: Point) -> Move {
        Move::Place(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(point) => point.fmt(f),
            Move::Pass => f.pad("pass"),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move, Error> {
        let is_pass = text.trim().eq_ignore_ascii_case("pass");
        if is_pass { Ok(Move::Pass) } else { text.parse().map(Move::Place) }
    }
}

stored_as_text!(Move);

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// Both sides have passed.
    #[error("the game is over")]
    GameOver,
    /// The point is not on this board.
    #[error("{0} is not on the board")]
    OffBoard(Point),
    /// The point holds a stone.
    #[error("{0} is occupied")]
    Occupied(Point),
    /// The stone would capture nothing and leave its own chain no liberty. Rules that allow
    /// suicide still refuse that of a lone stone, which would change nothing.
    #[error("{0} is suicide: the stone would have no liberty, and captures nothing")]
    Suicide(Point),
    /// The stone would retake a ko at once.
    #[error("{0} retakes the ko at once: play elsewhere first")]
    Ko(Point),
    /// The stone would bring back an earlier position.
    #[error("{0} repeats an earlier position, which superko forbids")]
    Superko(Point),
}
