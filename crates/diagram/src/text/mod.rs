//! Drawing a diagram as text.

mod board;
mod cards;

use super::{Diagram, Figure};
use parlour_core::text::printable;

/// The characters that a text picture uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// ASCII letters and dots.
    #[default]
    Plain,
    /// Unicode pieces, suits and lines.
    Unicode,
    /// A grid of `|`, `-` and `+`, with three characters a piece.
    Classic,
}

/// A text colour and a background from the 256-colour palette, which themes leave alone.
#[derive(Clone, Copy, Default, PartialEq)]
struct Paint {
    ink: Option<u8>,
    ground: Option<u8>,
}

impl Paint {
    const NONE: Paint = Paint {
        ink: None,
        ground: None,
    };
    const FAINT: Paint = Paint {
        ink: Some(244),
        ground: None,
    };

    const fn new(ink: u8, ground: u8) -> Paint {
        Paint {
            ink: Some(ink),
            ground: Some(ground),
        }
    }
}

/// Lines of text, written from left to right.
struct Page {
    style: Style,
    colour: bool,
    text: String,
    column: usize,
    paint: Paint,
}

impl Page {
    fn put(&mut self, text: &str, paint: Paint) {
        if self.colour && paint != self.paint {
            self.text.push_str("\x1b[0");
            for (layer, colour) in [(38, paint.ink), (48, paint.ground)] {
                self.text
                    .extend(colour.map(|colour| format!(";{layer};5;{colour}")));
            }
            self.text.push('m');
            self.paint = paint;
        }
        self.text.push_str(&printable(text));
        self.column += text.chars().count();
    }

    fn pad_to(&mut self, column: usize) {
        self.put(&" ".repeat(column.saturating_sub(self.column)), Paint::NONE);
    }

    fn end_line(&mut self) {
        self.put("", Paint::NONE);
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
        self.column = 0;
    }
}

pub(super) fn draw(diagram: &Diagram, style: Style, colour: bool) -> String {
    let mut page = Page {
        style,
        colour,
        text: String::new(),
        column: 0,
        paint: Paint::NONE,
    };
    match &diagram.figure {
        Some(Figure::Grid(grid)) => board::draw(&mut page, grid),
        Some(Figure::Table(table)) => cards::draw(&mut page, table),
        None => {}
    }
    for note in &diagram.notes {
        page.put(note, Paint::NONE);
        page.end_line();
    }
    page.text
}
