//! Pictures. A game describes a [`Grid`] or a [`Table`] of cards, and this module draws it.
//!
//! ```
//! use parlour_diagram::{Cell, Diagram, Grid, Style, Surface, Token};
//!
//! let corner = |column, row| Cell::new((column + row == 0).then_some(Token::Letter('X')));
//! let diagram = Diagram::from(Grid::new(Surface::Squares, 2, 2, corner));
//! assert_eq!(diagram.to_text(Style::Plain, false), "2  X  .\n1  .  .\n   a  b\n");
//! assert!(diagram.to_svg().starts_with("<svg"));
//! ```

mod grid;
mod mark;
mod sheet;
mod svg;
mod table;
mod text;

pub use grid::{Cell, Chessman, Colour, Grid, Surface, Token};
pub use mark::{Mark, Symbol};
pub use sheet::Sheet;
pub use table::{Face, Pile, Spread, Suit, Table};
pub use text::Style;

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

    /// Leaves out the empty part of a board of [lines](Surface::Lines), as problem books do.
    #[must_use]
    pub fn cropped(mut self) -> Diagram {
        if let Some(Figure::Grid(grid)) = &mut self.figure {
            grid.crop();
        }
        self
    }

    /// Draws it as lines of text, with ANSI colours if `colour` is set.
    pub fn to_text(&self, style: Style, colour: bool) -> String {
        text::draw(self, style, colour)
    }

    /// Draws it as an SVG document. Pieces and suits are shapes, so any font will do.
    pub fn to_svg(&self) -> String {
        svg::draw(self).into_document()
    }
}

impl From<Grid> for Diagram {
    fn from(grid: Grid) -> Diagram {
        Diagram {
            figure: Some(Figure::Grid(grid)),
            notes: Vec::new(),
        }
    }
}

impl From<Table> for Diagram {
    fn from(table: Table) -> Diagram {
        Diagram {
            figure: Some(Figure::Table(table)),
            notes: Vec::new(),
        }
    }
}
