//! The sizes of boards.

use std::fmt;
use std::str::FromStr;

use parlour_core::{Error, stored_as_text};
use serde::{Deserialize, Serialize};

use crate::rules::invalid::Invalid;
use crate::rules::parse_error::ParseError;
use crate::rules::point::Point;

/// The width and height of a board, each from 2 to 25.
///
/// ```
/// use parlour_go::Size;
///
/// assert_eq!("9x13".parse::<Size>()?, Size::new(9, 13)?);
/// assert_eq!(Size::NINE.points().len(), 81);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The beginner's board.
    pub const NINE: Size = Size { width: 9, height: 9 };
    /// The board for a short game.
    pub const THIRTEEN: Size = Size { width: 13, height: 13 };
    /// The full board.
    pub const NINETEEN: Size = Size { width: 19, height: 19 };

    pub(crate) const LONGEST: u8 = super::point::MOST_LINES;

    /// A board of so many columns and rows.
    ///
    /// # Errors
    /// Either is not from 2 to 25.
    pub fn new(width: usize, height: usize) -> Result<Size, Invalid> {
        let lines = 2..=usize::from(Size::LONGEST);
        if !lines.contains(&width) || !lines.contains(&height) {
            return Err(Invalid::Size { width, height });
        }
        Ok(Size { width: width as u8, height: height as u8 })
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> u8 {
        self.height
    }

    /// The number of points.
    #[inline]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether a point is on this board.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        point.column < self.width && point.row < self.height
    }

    /// The points of this board that a line joins to `point`.
    #[inline]
    pub fn neighbours(self, point: Point) -> impl Iterator<Item = Point> {
        self.offsets(point, [(0, -1), (-1, 0), (1, 0), (0, 1)])
    }

    /// The points of this board that are diagonally next to `point`.
    #[inline]
    pub fn diagonals(self, point: Point) -> impl Iterator<Item = Point> {
        self.offsets(point, [(-1, -1), (1, -1), (-1, 1), (1, 1)])
    }

    #[inline]
    fn offsets(self, point: Point, steps: [(i8, i8); 4]) -> impl Iterator<Item = Point> {
        let points = steps.into_iter().filter_map(move |(right, up)| point.offset(right, up));
        points.filter(move |&point| self.contains(point))
    }

    /// The point at a column from the left and a row from the top, as pictures count them.
    #[inline]
    pub(crate) fn point_from_top(self, column: u8, row: u8) -> Option<Point> {
        (column < self.width && row < self.height)
            .then(|| Point { column, row: self.height - 1 - row })
    }

    /// The line that a point of this board is on, from 1 at the nearest edge.
    pub(crate) fn line(self, point: Point) -> u8 {
        let (right, top) = (self.width - point.column, self.height - point.row);
        (point.column + 1).min(point.row + 1).min(right).min(top)
    }

    /// The rows from the top, each from the left.
    pub(crate) fn rows(self) -> impl Iterator<Item = impl Iterator<Item = Point>> {
        let row = move |row| (0..self.width).map(move |column| Point { row, column });
        (0..self.height).rev().map(row)
    }

    /// The longer side, which decides the size class.
    #[inline]
    pub(crate) fn span(self) -> u8 {
        self.width.max(self.height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Size, Error> {
        let (width, height) = text.split_once(['x', 'X', '×', ':']).unwrap_or((text, text));
        let size = || Size::new(width.trim().parse().ok()?, height.trim().parse().ok()?).ok();
        size().ok_or_else(|| Error::new(ParseError::Size(text.into())))
    }
}

stored_as_text!(Size);
