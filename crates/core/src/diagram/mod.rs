//! Pictures. A game describes a [`Grid`] or a [`Table`] of cards, and this module draws it.

mod grid;
mod table;

pub use grid::{Cell, Chessman, Colour, Grid, Surface, Token};
pub use table::{Face, Pile, Spread, Suit, Table};

/// What a [`Diagram`] shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// A board.
    Grid(Grid),
    /// Piles of cards.
    Table(Table),
}

/// A figure, with lines of text under it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagram {
    /// The board or the cards.
    pub figure: Option<Figure>,
    /// What the figure cannot show, such as prisoners. Whose turn it is goes without saying.
    pub notes: Vec<String>,
}

impl Diagram {
    /// This diagram with one more line under it.
    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Diagram {
        self.notes.push(note.into());
        self
    }
}

impl From<Grid> for Diagram {
    fn from(grid: Grid) -> Diagram {
        Diagram { figure: Some(Figure::Grid(grid)), notes: Vec::new() }
    }
}

impl From<Table> for Diagram {
    fn from(table: Table) -> Diagram {
        Diagram { figure: Some(Figure::Table(table)), notes: Vec::new() }
    }
}
