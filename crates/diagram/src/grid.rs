//! The description of a board.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The empty lines kept round the stones of a cropped board.
const CROP_MARGIN: usize = 2;

/// What the pieces stand on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Surface {
    /// Squares of one colour.
    Squares,
    /// Light and dark squares, dark at the bottom left.
    Chequered,
    /// The crossings of lines, as in Go.
    Lines,
}

/// The colour of a stone or a checker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Colour {
    Black,
    White,
    Red,
    Blue,
}

impl Colour {
    pub(crate) fn is_dark(self) -> bool {
        matches!(self, Colour::Black | Colour::Red)
    }
}

/// A kind of chess piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Chessman {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
}

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Token {
    /// A Go stone.
    Stone(Colour),
    /// An uncrowned checker.
    Man(Colour),
    /// A crowned checker.
    King(Colour),
    /// A chess piece, with its number among those of its kind, from 1.
    Chess(Chessman, u8),
    /// A character, for any other piece.
    Letter(char),
}

impl fmt::Display for Token {
    /// Writes it in words, such as "black stone".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = match self {
            Token::Stone(colour) => format!("{colour:?} stone"),
            Token::Man(colour) => format!("{colour:?} man"),
            Token::King(colour) => format!("{colour:?} king"),
            Token::Chess(man, _) => format!("{man:?}"),
            Token::Letter(letter) => return letter.fmt(f),
        };
        f.pad(&words.to_lowercase())
    }
}

/// One square or crossing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cell {
    /// What stands here.
    pub token: Option<Token>,
    /// The square's number, which is then the name of its place.
    pub number: Option<u8>,
    /// Whether the last move ended here.
    pub last: bool,
    /// Whether the last move emptied this cell.
    pub vacated: bool,
    /// Whether the piece here is pointed out, as a target or as dead.
    pub marked: bool,
    /// Whether this crossing has a dot.
    pub star: bool,
    /// Whether the board has no such cell, as at the corners of peg solitaire.
    pub off_board: bool,
}

/// A rectangular board. Columns count from the left and rows from the top, from 0.
///
/// A place is named by its column and its row, as in `c3`. If any cell has a number, the cells
/// with numbers are the places, and are named by them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Grid {
    pub(crate) surface: Surface,
    pub(crate) width: usize,
    pub(crate) height: usize,
    cells: Vec<Cell>,
    is_numbered: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_turned: bool,
    pub(crate) shown_columns: Range<usize>,
    pub(crate) shown_rows: Range<usize>,
    pub(crate) column_names: Vec<String>,
    pub(crate) row_names: Vec<String>,
}

impl Grid {
    /// A board whose cell at each column and row is given by `cell`.
    ///
    /// Columns are named from `a` and rows from 1 at the bottom, as in chess.
    pub fn new(
        surface: Surface,
        width: u8,
        height: u8,
        mut cell: impl FnMut(u8, u8) -> Cell,
    ) -> Grid {
        let places = (0..height).flat_map(|row| (0..width).map(move |column| (column, row)));
        let cells: Vec<_> = places.map(|(column, row)| cell(column, row)).collect();
        Grid {
            surface,
            width: width.into(),
            height: height.into(),
            is_numbered: cells.iter().any(|cell| cell.number.is_some()),
            is_turned: false,
            cells,
            shown_columns: 0..width.into(),
            shown_rows: 0..height.into(),
            column_names: ('a'..='z').take(width.into()).map(String::from).collect(),
            row_names: (1..=height).rev().map(|rank| rank.to_string()).collect(),
        }
    }

    /// Names the columns by these letters, from the left.
    #[must_use]
    pub fn with_column_names(self, letters: &str) -> Grid {
        Grid { column_names: letters.chars().take(self.width).map(String::from).collect(), ..self }
    }

    /// Draws no coordinates. The squares' numbers, if they have any, are drawn instead.
    #[must_use]
    pub fn without_names(self) -> Grid {
        Grid { column_names: Vec::new(), row_names: Vec::new(), ..self }
    }

    /// What the pieces stand on.
    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The cell at a column and row, if the rectangle has one.
    pub fn cell(&self, column: usize, row: usize) -> Option<Cell> {
        (column < self.width && row < self.height).then(|| self.cells[row * self.width + column])
    }

    /// The name of the place at a column and row, if there is one.
    pub fn place(&self, column: usize, row: usize) -> Option<String> {
        let cell = self.cell(column, row).filter(|cell| !cell.off_board)?;
        if self.is_numbered {
            return cell.number.map(|number| number.to_string());
        }
        let (file, rank) = self.file_and_rank(column, row);
        Some(match (self.column_names.get(column), ('a'..='z').nth(file)) {
            (Some(name), _) => format!("{name}{rank}"),
            (None, Some(letter)) if self.column_names.is_empty() => format!("{letter}{rank}"),
            _ => format!("{},{rank}", file + 1),
        })
    }

    /// Every place of the whole board by its name, with its cell, row by row from the top.
    pub fn places(&self) -> impl Iterator<Item = (String, Cell)> {
        let named = |(column, row, cell)| Some((self.place(column, row)?, cell));
        self.all().filter_map(named)
    }

    /// Puts a piece on the place of this name, if there is one.
    pub fn put(&mut self, place: &str, token: Token) {
        let is_named = |(column, row, _)| self.place(column, row).is_some_and(|name| name == place);
        let found = self.all().position(is_named);
        if let Some(index) = found {
            self.cells[index].token = Some(token);
        }
    }

    fn all(&self) -> impl Iterator<Item = (usize, usize, Cell)> {
        let cells = self.cells.iter().enumerate();
        cells.map(|(index, &cell)| (index % self.width, index / self.width, cell))
    }

    pub(crate) fn shows_numbers(&self) -> bool {
        self.is_numbered && self.row_names.is_empty()
    }

    pub(crate) fn has_neighbour(
        &self,
        column: usize,
        row: usize,
        across: isize,
        down: isize,
    ) -> bool {
        self.cell(column.wrapping_add_signed(across), row.wrapping_add_signed(down))
            .is_some_and(|cell| !cell.off_board)
    }

    /// The cells that are drawn, each with its column and row.
    pub(crate) fn shown(&self) -> impl Iterator<Item = (usize, usize, Cell)> {
        self.shown_rows.clone().flat_map(move |row| {
            let cell = move |column| (column, row, self.cells[row * self.width + column]);
            self.shown_columns.clone().map(cell)
        })
    }

    pub(crate) fn is_dark(&self, column: usize, row: usize) -> bool {
        let (file, rank) = self.file_and_rank(column, row);
        self.surface == Surface::Chequered && (file + rank) % 2 == 1
    }

    /// Where a cell lies on the board before any turning: files count from 0, and ranks from 1.
    fn file_and_rank(&self, column: usize, row: usize) -> (usize, usize) {
        match self.is_turned {
            true => (self.width - 1 - column, row + 1),
            false => (column, self.height - row),
        }
    }

    pub(crate) fn turn(&mut self) {
        let mirrored = |span: &Range<usize>, lines| lines - span.end..lines - span.start;
        self.shown_columns = mirrored(&self.shown_columns, self.width);
        self.shown_rows = mirrored(&self.shown_rows, self.height);
        self.cells.reverse();
        self.column_names.reverse();
        self.row_names.reverse();
        self.is_turned ^= true;
    }

    pub(crate) fn is_cropped(&self) -> bool {
        self.shown_columns.len() < self.width || self.shown_rows.len() < self.height
    }

    /// Shows the stones and the places `kept`, which are in lower case. A crop never narrows.
    pub(crate) fn crop(&mut self, kept: &HashSet<String>) {
        if self.surface != Surface::Lines {
            return;
        }
        let is_used = |&(column, row, cell): &(usize, usize, Cell)| {
            let is_kept = |place: String| kept.contains(&place.to_ascii_lowercase());
            cell.token.is_some() || cell.marked || self.place(column, row).is_some_and(is_kept)
        };
        let used = self.all().filter(is_used);
        let (columns, rows): (Vec<_>, Vec<_>) = used.map(|(x, y, _)| (x, y)).unzip();
        let (mut columns, mut rows) =
            (span_around(&columns, self.width), span_around(&rows, self.height));
        if self.is_cropped() {
            for (span, old) in [(&mut columns, &self.shown_columns), (&mut rows, &self.shown_rows)]
            {
                *span = span.start.min(old.start)..span.end.max(old.end);
            }
        }
        (self.shown_columns, self.shown_rows) = (columns, rows);
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Grid::serialize(self, to)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Grid, D::Error> {
        let grid = Grid::deserialize(from)?;
        let fits = |shown: &Range<usize>, lines| {
            shown.start <= shown.end && shown.end <= lines && lines <= u8::MAX.into()
        };
        let is_whole = fits(&grid.shown_columns, grid.width)
            && fits(&grid.shown_rows, grid.height)
            && grid.cells.len() == grid.width * grid.height;
        let refusal = || serde::de::Error::custom("the cells of a board do not fit its size");
        is_whole.then_some(grid).ok_or_else(refusal)
    }
}

/// The lines near those `used`. An edge that is just out of reach is taken in, as it matters.
fn span_around(used: &[usize], lines: usize) -> Range<usize> {
    let (Some(first), Some(last)) = (used.iter().min(), used.iter().max()) else {
        return 0..lines;
    };
    let start = first.saturating_sub(CROP_MARGIN);
    let end = last + 1 + CROP_MARGIN;
    (if start <= CROP_MARGIN { 0 } else { start })..(if end + CROP_MARGIN >= lines {
        lines
    } else {
        end
    })
}

impl Cell {
    /// A cell that is not part of the board.
    pub fn off_board() -> Cell {
        Cell { off_board: true, ..Cell::default() }
    }

    /// A cell that holds `token` and has no marks. Set the other fields as needed.
    pub fn new(token: Option<Token>) -> Cell {
        Cell { token, ..Cell::default() }
    }
}
