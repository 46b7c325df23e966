//! Colours, points and board sizes.

use std::fmt;
use std::str::FromStr;

use parlour_core::text::excerpt;
use parlour_core::{Error, Side, stored_as_text};
use serde::{Deserialize, Serialize};

use crate::{Invalid, PointSet};

/// The names of the columns. There is no I, which would look like J.
pub(crate) const COLUMNS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// The colour of a stone, or of the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Colour {
    /// [`Side::First`].
    Black,
    /// [`Side::Second`].
    White,
}

impl Colour {
    /// Both colours, Black first.
    pub const BOTH: [Colour; 2] = [Colour::Black, Colour::White];

    /// The other colour.
    #[inline]
    pub const fn opponent(self) -> Colour {
        match self {
            Colour::Black => Colour::White,
            Colour::White => Colour::Black,
        }
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// `B` or `W`.
    pub(crate) const fn initial(self) -> char {
        match self {
            Colour::Black => 'B',
            Colour::White => 'W',
        }
    }
}

impl From<Side> for Colour {
    #[inline]
    fn from(side: Side) -> Colour {
        Colour::BOTH[side.index()]
    }
}

impl From<Colour> for Side {
    #[inline]
    fn from(colour: Colour) -> Side {
        Side::BOTH[colour.index()]
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Black", "White"][self.index()])
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Colour, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "b" | "black" => Ok(Colour::Black),
            "w" | "white" => Ok(Colour::White),
            _ => Err(unreadable(text, "a colour: write b or w")),
        }
    }
}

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
    row: u8,
    column: u8,
}

impl Point {
    /// The point at a column from the left and a row from the bottom, both counted from 0, if
    /// the largest board has it.
    #[inline]
    pub const fn new(column: u8, row: u8) -> Option<Point> {
        if column < Size::LONGEST && row < Size::LONGEST {
            Some(Point { row, column })
        } else {
            None
        }
    }

    /// The point at `index` in an array whose rows are `stride` apart.
    #[inline(always)]
    pub(crate) const fn at_index(index: usize, stride: usize) -> Point {
        Point {
            row: (index / stride) as u8,
            column: (index % stride) as u8,
        }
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
        Point::new(
            self.column.checked_add_signed(right)?,
            self.row.checked_add_signed(up)?,
        )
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
        let number = digits
            .parse::<u8>()
            .ok()
            .filter(|_| !digits.starts_with('+'));
        let point = || Point::new(COLUMNS.find(letter)? as u8, number?.checked_sub(1)?);
        point().ok_or_else(|| match (letter, number) {
            ('I', Some(_)) => unreadable(text, "a point: there is no column I"),
            _ => unreadable(text, "a point: write a column and a row, such as D4"),
        })
    }
}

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
    pub const NINE: Size = Size {
        width: 9,
        height: 9,
    };
    /// The board for a short game.
    pub const THIRTEEN: Size = Size {
        width: 13,
        height: 13,
    };
    /// The full board.
    pub const NINETEEN: Size = Size {
        width: 19,
        height: 19,
    };

    pub(crate) const LONGEST: u8 = 25;

    /// A board of so many columns and rows.
    ///
    /// # Errors
    /// Either is not from 2 to 25.
    pub fn new(width: usize, height: usize) -> Result<Size, Invalid> {
        let lines = 2..=usize::from(Size::LONGEST);
        if !lines.contains(&width) || !lines.contains(&height) {
            return Err(Invalid::Size { width, height });
        }
        Ok(Size {
            width: width as u8,
            height: height as u8,
        })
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

    /// Every point of this board.
    pub fn points(self) -> PointSet {
        PointSet::board(self)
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
        let points = steps
            .into_iter()
            .filter_map(move |(right, up)| point.offset(right, up));
        points.filter(move |&point| self.contains(point))
    }

    /// The point at a column from the left and a row from the top, as pictures count them.
    #[inline]
    pub(crate) fn point_from_top(self, column: u8, row: u8) -> Option<Point> {
        (column < self.width && row < self.height).then(|| Point {
            column,
            row: self.height - 1 - row,
        })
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
        let (width, height) = text
            .split_once(['x', 'X', '×', ':'])
            .unwrap_or((text, text));
        let size = || Size::new(width.trim().parse().ok()?, height.trim().parse().ok()?).ok();
        size().ok_or_else(|| unreadable(text, "a board size: write N or WxH, from 2 to 25"))
    }
}

fn unreadable(text: &str, wanted: &str) -> Error {
    Error::new(format!("\"{}\" is not {wanted}", excerpt(text)))
}

stored_as_text!(Point, Size, crate::Move);
