//! The reasons for refusing a text.

use parlour_core::text::excerpt;
use serde::{Deserialize, Serialize};

/// Why a text is no point, move, colour, size or position: the [cause](parlour_core::Error::cause_as)
/// of the error that parsing gives.
///
/// ```
/// use parlour_go::{ParseError, Point};
///
/// let error = "I3".parse::<Point>().unwrap_err();
/// assert_eq!(error.cause_as(), Some(&ParseError::ColumnI("I3".into())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// This text names no point.
    #[error("\"{}\" is not a point: write a column and a row, such as D4", excerpt(.0))]
    Point(String),
    /// This text names the column that boards skip.
    #[error("\"{}\" is not a point: there is no column I", excerpt(.0))]
    ColumnI(String),
    /// This text names no colour.
    #[error("\"{}\" is not a colour: write b or w", excerpt(.0))]
    Colour(String),
    /// This text names no size of board.
    #[error("\"{}\" is not a board size: write N or WxH, from 2 to 25", excerpt(.0))]
    Size(String),
    /// A row holds this character.
    #[error("'{0}' is not a point: write X for Black, O for White, or a dot")]
    Symbol(char),
    /// A row is longer or shorter than the first.
    #[error("it has {found} points, and the first row has {expected}")]
    RowLength {
        /// The points of this row.
        found: usize,
        /// The points of the first.
        expected: usize,
    },
    /// This word follows the side to move.
    #[error(
        "\"{}\" cannot follow the side to move: write ko=D4, prisoners=3:0 or passes=1",
        excerpt(.0)
    )]
    Word(String),
}
