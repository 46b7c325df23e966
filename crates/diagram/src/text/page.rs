//! Writing lines of coloured text.

use parlour_core::text::printable;

/// The characters that a text picture uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
pub(super) struct Paint {
    ink: Option<u8>,
    ground: Option<u8>,
}

impl Paint {
    pub(super) const NONE: Paint = Paint { ink: None, ground: None };
    pub(super) const FAINT: Paint = Paint { ink: Some(244), ground: None };

    pub(super) const fn new(ink: u8, ground: u8) -> Paint {
        Paint { ink: Some(ink), ground: Some(ground) }
    }
}

/// Lines of text, written from left to right.
pub(super) struct Page {
    pub(super) style: Style,
    pub(super) colour: bool,
    pub(super) text: String,
    pub(super) column: usize,
    paint: Paint,
}

impl Page {
    pub(super) fn new(style: Style, colour: bool) -> Page {
        Page { style, colour, text: String::new(), column: 0, paint: Paint::NONE }
    }

    pub(super) fn put(&mut self, text: &str, paint: Paint) {
        if self.colour && paint != self.paint {
            self.text.push_str("\x1b[0");
            for (layer, colour) in [(38, paint.ink), (48, paint.ground)] {
                self.text.extend(colour.map(|colour| format!(";{layer};5;{colour}")));
            }
            self.text.push('m');
            self.paint = paint;
        }
        self.text.push_str(&printable(text));
        self.column += text.chars().count();
    }

    pub(super) fn pad_to(&mut self, column: usize) {
        self.put(&" ".repeat(column.saturating_sub(self.column)), Paint::NONE);
    }

    pub(super) fn end_line(&mut self) {
        self.put("", Paint::NONE);
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
        self.column = 0;
    }
}
