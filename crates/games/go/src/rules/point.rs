//! The crossings of the lines.

use std::fmt;
use std::str::FromStr;

use parlour_core::{Error, stored_as_text};
use serde::{Deserialize, Serialize};

use crate::rules::parse_error::ParseError;

/// The lines of the largest board, each way.
pub(crate) const MOST_LINES: u8 = 25;

/// The names of the columns. There is no I, which would look like J.
pub(crate) const COLUMNS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// A crossing of lines, named as in GTP: `A1` is at the bottom left on every board.
///
/// ```
/// use parlour_go::Point;
///
/// let point: Point = "j3".parse()?;
/// assert_eq!((point.column(), point.row()), (8, 2));
/// assert_eq!(point.to_string(), "J3");
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Point {
    pub(super) row: u8,
    pub(super) column: u8,
}

impl Point {
    /// The point at a column from the left and a row from the bottom, both counted from 0, if
    /// the largest board has it.
    #[inline]
    pub const fn new(column: u8, row: u8) -> Option<Point> {
        if column < MOST_LINES && row < MOST_LINES { Some(Point { row, column }) } else { None }
    }

    /// The point at `index` in an array whose rows are `stride` apart.
    #[inline(always)]
    pub(crate) const fn at_index(index: usize, stride: usize) -> Point {
        Point { row: (index / stride) as u8, column: (index % stride) as u8 }
    }

    #[inline(always)]
    pub(crate) const fn index(self, stride: usize) -> usize {
        self.row as usize * stride + self.column as usize
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The row, from 0 at the bottom.
    #[inline]
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The point so many columns right and rows up, if the largest board has it.
    #[inline]
    pub fn offset(self, right: i8, up: i8) -> Option<Point> {
        Point::new(self.column.checked_add_signed(right)?, self.row.checked_add_signed(up)?)
    }

    /// The steps along the lines from here to `other`.
    #[inline]
    pub const fn distance(self, other: Point) -> u8 {
        self.column.abs_diff(other.column) + self.row.abs_diff(other.row)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = char::from(COLUMNS.as_bytes()[usize::from(self.column)]);
        f.pad(&format!("{letter}{}", self.row + 1))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Point, Error> {
        let mut chars = text.trim().chars();
        let letter = chars.next().unwrap_or_default().to_ascii_uppercase();
        let digits = chars.as_str().trim_start_matches([' ', '-']);
        let number = digits.parse::<u8>().ok().filter(|_| !digits.starts_with('+'));
        let point = || Point::new(COLUMNS.find(letter)? as u8, number?.checked_sub(1)?);
        point().ok_or_else(|| match (letter, number) {
            ('I', Some(_)) => Error::new(ParseError::ColumnI(text.into())),
            _ => Error::new(ParseError::Point(text.into())),
        })
    }
}

stored_as_text!(Point);
