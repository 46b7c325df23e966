//! The description of a board.

use std::ops::Range;

/// The empty lines kept round the stones of a cropped board.
const CROP_MARGIN: usize = 2;

/// What the pieces stand on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Colour {
    Black,
    White,
    Red,
    Blue,
}

/// A kind of chess piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// One square or crossing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// What stands here.
    pub token: Option<Token>,
    /// The square's number, on a board whose squares are named so.
    pub number: Option<u8>,
    /// Whether the last move ended here.
    pub last: bool,
    /// Whether the last move emptied this cell.
    pub vacated: bool,
    /// Whether the piece here is pointed out, as a target or as dead.
    pub marked: bool,
    /// Whether this crossing has a dot.
    pub star: bool,
}

/// A rectangular board. Columns count from the left and rows from the top, from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(super) surface: Surface,
    pub(super) width: usize,
    pub(super) height: usize,
    cells: Vec<Cell>,
    pub(super) shown_columns: Range<usize>,
    pub(super) shown_rows: Range<usize>,
    pub(super) column_names: Vec<String>,
    pub(super) row_names: Vec<String>,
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
        Grid {
            surface,
            width: width.into(),
            height: height.into(),
            cells: places.map(|(column, row)| cell(column, row)).collect(),
            shown_columns: 0..width.into(),
            shown_rows: 0..height.into(),
            column_names: ('a'..='z').take(width.into()).map(String::from).collect(),
            row_names: (1..=height).rev().map(|rank| rank.to_string()).collect(),
        }
    }

    /// Names the columns by these letters, from the left.
    #[must_use]
    pub fn with_column_names(self, letters: &str) -> Grid {
        Grid {
            column_names: letters.chars().take(self.width).map(String::from).collect(),
            ..self
        }
    }

    /// Leaves columns and rows unnamed, for a board whose squares have numbers.
    #[must_use]
    pub fn without_names(self) -> Grid {
        Grid {
            column_names: Vec::new(),
            row_names: Vec::new(),
            ..self
        }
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

    /// The cell at a column and row, if that is on the board.
    pub fn cell(&self, column: usize, row: usize) -> Option<Cell> {
        (column < self.width && row < self.height).then(|| self.cells[row * self.width + column])
    }

    /// The cells that are drawn, each with its column and row.
    pub(super) fn shown(&self) -> impl Iterator<Item = (usize, usize, Cell)> {
        self.shown_rows.clone().flat_map(move |row| {
            let cell = move |column| (column, row, self.cells[row * self.width + column]);
            self.shown_columns.clone().map(cell)
        })
    }

    pub(super) fn is_dark(&self, column: usize, row: usize) -> bool {
        self.surface == Surface::Chequered && (column + self.height - row) % 2 == 1
    }

    pub(super) fn crop(&mut self) {
        if self.surface == Surface::Lines {
            let occupied = self.shown().filter(|(_, _, cell)| cell.token.is_some());
            let (columns, rows): (Vec<_>, Vec<_>) = occupied.map(|(x, y, _)| (x, y)).unzip();
            self.shown_columns = span_around(&columns, self.width);
            self.shown_rows = span_around(&rows, self.height);
        }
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
    /// A cell that holds `token` and has no marks. Set the other fields as needed.
    pub fn new(token: Option<Token>) -> Cell {
        Cell {
            token,
            ..Cell::default()
        }
    }
}
