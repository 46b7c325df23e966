//! Pictures. A game describes a [`Grid`] or a [`Table`] of cards, and this crate draws it,
//! tells where its places lie, and turns touches on them into moves.
//!
//! ```
//! use parlour_diagram::{Cell, Diagram, Grid, Style, Surface, Token};
//!
//! let corner = |column, row| Cell::new((column + row == 0).then_some(Token::Letter('X')));
//! let diagram = Diagram::from(Grid::new(Surface::Squares, 2, 2, corner));
//! assert_eq!(diagram.to_text(Style::Plain, false), "2  X  .\n1  .  .\n   a  b\n");
//! assert!(diagram.to_svg().starts_with("<svg"));
//! assert_eq!(diagram.layout().place_at(50.0, 30.0), Some("a2"));
//! ```

mod board;
mod figure;
mod gesture;
mod grid;
mod layout;
mod mark;
mod sheet;
mod svg;
mod table;
mod text;

pub use board::{Board, Touch};
pub use figure::{Diagram, Figure};
pub use gesture::{Change, Gesture};
pub use grid::{Cell, Chessman, Colour, Grid, Surface, Token};
pub use layout::{Layout, Rect, Region};
pub use mark::{Arrow, Mark, Symbol};
pub use sheet::{Paper, Sheet};
pub use table::{Face, Pile, Spread, Suit, Table};
pub use text::Style;

impl Diagram {
    /// Draws it as lines of text, with ANSI colours if `colour` is set.
    pub fn to_text(&self, style: Style, colour: bool) -> String {
        text::draw(self, style, colour)
    }

    /// Draws it as an SVG document. Pieces and suits are shapes, so any font will do.
    ///
    /// Each piece, pile and face-up card is a group whose `data-place` is its name.
    pub fn to_svg(&self) -> String {
        svg::draw(self).into_document()
    }

    /// Where each place lies in the SVG.
    pub fn layout(&self) -> Layout {
        Layout::new(self.figure.as_ref(), &self.buttons)
    }
}

impl Token {
    /// Draws the piece alone as an SVG document, the size of one cell.
    pub fn to_svg(self) -> String {
        let mut drawing = svg::drawing::Drawing::new(layout::CELL, layout::CELL);
        let centre = (layout::CELL / 2.0, layout::CELL / 2.0);
        drawing.group("piece", "", |drawing| svg::piece(drawing, centre, self));
        drawing.into_document()
    }
}
