//! A board or a table of cards, with what is drawn on it and written under it.

use serde::{Deserialize, Serialize};

use crate::grid::Grid;
use crate::mark::{Arrow, Mark};
use crate::table::Table;

/// What a [`Diagram`] shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Figure {
    /// A board.
    Grid(Grid),
    /// Piles of cards.
    Table(Table),
}

/// A figure, with lines of text under it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagram {
    /// The board or the cards.
    pub figure: Option<Figure>,
    /// The shapes and labels on its places.
    pub marks: Vec<Mark>,
    /// The moves that are drawn on it.
    pub arrows: Vec<Arrow>,
    /// The places of the moves that have none on the figure, such as `pass`.
    pub buttons: Vec<String>,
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

    /// This diagram with these marks too. A crop widens to show them.
    ///
    /// A place may be named in either letter case. A mark on no place is not drawn.
    #[must_use]
    pub fn with_marks(mut self, marks: &[Mark]) -> Diagram {
        self.marks.extend_from_slice(marks);
        match &self.figure {
            Some(Figure::Grid(grid)) if grid.is_cropped() => self.cropped(),
            _ => self,
        }
    }

    /// A board as the other side sees it. Its places keep their names. Cards are left as they are.
    ///
    /// ```
    /// use parlour_diagram::{Cell, Diagram, Grid, Style, Surface, Token};
    ///
    /// let corner = |column, row| Cell::new((column + row == 0).then_some(Token::Letter('X')));
    /// let turned = Diagram::from(Grid::new(Surface::Squares, 3, 2, corner)).turned();
    /// assert_eq!(turned.to_text(Style::Plain, false), "1  .  .  .\n2  .  .  X\n   c  b  a\n");
    /// assert_eq!(turned.layout().region("a2").unwrap().holds.as_deref(), Some("X"));
    /// ```
    #[must_use]
    pub fn turned(mut self) -> Diagram {
        if let Some(Figure::Grid(grid)) = &mut self.figure {
            grid.turn();
        }
        self
    }

    /// Leaves out the part of a board of [lines](crate::Surface::Lines) that has no stone and no
    /// mark, as problem books do.
    #[must_use]
    pub fn cropped(self) -> Diagram {
        self.cropped_around(&[])
    }

    /// [Crops](Diagram::cropped) a board, but keeps these places too, such as those of a solution.
    #[must_use]
    pub fn cropped_around(mut self, places: &[String]) -> Diagram {
        if let Some(Figure::Grid(grid)) = &mut self.figure {
            let marked = self.marks.iter().map(|mark| &mark.place);
            grid.crop(&marked.chain(places).map(|place| place.to_ascii_lowercase()).collect());
        }
        self
    }
}

impl From<Figure> for Diagram {
    fn from(figure: Figure) -> Diagram {
        Diagram { figure: Some(figure), ..Diagram::default() }
    }
}

impl From<Grid> for Diagram {
    fn from(grid: Grid) -> Diagram {
        Figure::Grid(grid).into()
    }
}

impl From<Table> for Diagram {
    fn from(table: Table) -> Diagram {
        Figure::Table(table).into()
    }
}
