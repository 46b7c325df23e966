//! Reading squares and moves with no position at hand.

use std::ops::Deref;
use std::str::FromStr;

use arrayvec::ArrayVec;
use parlour_core::text::excerpt;
use parlour_core::{Error, Result, stored_as_text};
use serde::{Deserialize, Serialize};

use crate::rules::moves::MOST_JUMPS;
use crate::{Move, Square};

/// Why text could not be read: the [cause](Error::cause_as) of such an error. Text that is read
/// and breaks a rule has an [`Illegal`](crate::Illegal) or an [`Invalid`](crate::Invalid) instead.
///
/// ```
/// use parlour_checkers::{Move, ParseError};
///
/// let error = "11-33".parse::<Move>().unwrap_err();
/// assert_eq!(error.cause_as(), Some(&ParseError::Square("33".into())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// This text names no square.
    #[error("\"{}\" is not a square: give 1 to 32, or a dark square such as c3", excerpt(.0))]
    Square(String),
    /// This text has not the shape of a move.
    #[error("\"{}\" is not a move such as 11-15 or 10x17x26", excerpt(.0))]
    Move(String),
    /// A short form fits each of these moves.
    #[error("the move is ambiguous: it could be {}", either(.0))]
    Ambiguous(Vec<Move>),
    /// This text is not a position, for this reason.
    #[error("\"{}\" is not a FEN such as B:W21-32:B1-12: {}", excerpt(.0), .1)]
    Fen(String, FenFault),
    /// A range of squares in a FEN runs from a higher number to a lower.
    #[error("the range {0}-{1} runs backward")]
    Range(Square, Square),
    /// The editor has no piece of this name.
    #[error(
        "there is no piece \"{}\"; choose from black, white, black-king, white-king",
        excerpt(.0)
    )]
    Piece(String),
}

/// What is wrong with the shape of a FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum FenFault {
    /// The first field names no side.
    #[error("it must start with the side to move, B or W")]
    NoSide,
    /// A list of pieces names no colour.
    #[error("a list must start with W or B")]
    NoColour,
    /// Two lists name one colour.
    #[error("a colour is listed twice")]
    ColourTwice,
    /// A colour has no list.
    #[error("it needs a list of White's pieces and one of Black's")]
    MissingList,
}

fn either(moves: &[Move]) -> String {
    let moves: Vec<_> = moves.iter().map(Move::to_string).collect();
    moves.join(" or ")
}

impl From<ParseError> for Error {
    fn from(cause: ParseError) -> Error {
        Error::new(cause)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Square> {
        match Square::split_off(text.trim().as_bytes()) {
            Some((square, [])) => Ok(square),
            _ => Err(ParseError::Square(text.to_owned()).into()),
        }
    }
}

impl TryFrom<u8> for Square {
    type Error = Error;

    fn try_from(number: u8) -> Result<Square> {
        Square::new(number).ok_or_else(|| ParseError::Square(number.to_string()).into())
    }
}

/// The squares of a move as it is written, which may leave out landings on the way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Path(pub(crate) ArrayVec<Square, { MOST_JUMPS + 1 }>);

impl Deref for Path {
    type Target = [Square];

    fn deref(&self) -> &[Square] {
        &self.0
    }
}

impl FromStr for Path {
    type Err = Error;

    fn from_str(text: &str) -> Result<Path> {
        let is_separator =
            |c: char| c.is_whitespace() || matches!(c, '-' | 'x' | 'X' | ':' | '×' | '–' | '−');
        let not_a_move = || ParseError::Move(text.to_owned());
        let mut path = Path::default();
        for word in text.split(is_separator) {
            let mut rest = word.as_bytes();
            while !rest.is_empty() {
                let (square, after) =
                    Square::split_off(rest).ok_or_else(|| ParseError::Square(word.to_owned()))?;
                path.0.try_push(square).map_err(|_| not_a_move())?;
                rest = after;
            }
        }
        if path.len() < 2 { Err(not_a_move().into()) } else { Ok(path) }
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move> {
        Move::along(&text.parse::<Path>()?).map_err(Error::new)
    }
}

stored_as_text!(Move);
