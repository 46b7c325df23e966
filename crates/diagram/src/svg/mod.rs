//! Drawing a diagram as SVG.

mod board;
mod cards;
mod shapes;

use super::{Diagram, Figure};
use parlour_core::text::one_line;

pub(super) const INK: &str = "#1d1d1d";
pub(super) const FAINT: &str = "#5c5c5c";
const HIGHLIGHT: &str = "#d4482c";

const NOTE_SIZE: f32 = 15.0;
const PADDING: f32 = 12.0;

/// Where a text's given point lies on it.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
}

/// SVG elements, and the size of the box that they fill from its top left corner.
#[derive(Default)]
pub(super) struct Drawing {
    pub(super) width: f32,
    pub(super) height: f32,
    body: String,
}

impl Drawing {
    pub(super) fn new(width: f32, height: f32) -> Drawing {
        Drawing {
            width,
            height,
            body: String::new(),
        }
    }

    pub(super) fn element(&mut self, name: &str, attributes: std::fmt::Arguments<'_>) {
        self.body += &format!("<{name} {attributes}/>\n");
    }

    /// Writes text whose capitals are centred on the height `y`.
    pub(super) fn text(
        &mut self,
        (x, y): (f32, f32),
        size: f32,
        anchor: Anchor,
        fill: &str,
        text: &str,
    ) {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
        };
        let baseline = y + size * 0.36;
        let text = one_line(text)
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        self.body += &format!(
            "<text x=\"{x:.1}\" y=\"{baseline:.1}\" font-size=\"{size}\" \
             text-anchor=\"{anchor}\" fill=\"{fill}\">{text}</text>\n"
        );
    }

    /// Writes text in lines no longer than `width`, and returns the height below the last.
    pub(super) fn paragraph(
        &mut self,
        (x, top): (f32, f32),
        width: f32,
        size: f32,
        fill: &str,
        text: &str,
    ) -> f32 {
        let leading = size * 1.35;
        let mut y = top;
        for line in wrap(&one_line(text), (width / (size * 0.58)) as usize) {
            self.text((x, y + leading / 2.0), size, Anchor::Start, fill, &line);
            y += leading;
        }
        y
    }

    pub(super) fn embed(&mut self, other: &Drawing, (x, y): (f32, f32), scale: f32) {
        let transform = format!("translate({x:.1} {y:.1}) scale({scale:.3})");
        self.body += &format!("<g transform=\"{transform}\">\n{}</g>\n", other.body);
    }

    pub(super) fn into_document(self) -> String {
        let (width, height) = (self.width.ceil().max(1.0), self.height.ceil().max(1.0));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
            self.body
        )
    }
}

pub(super) fn draw(diagram: &Diagram) -> Drawing {
    let mut drawing = match &diagram.figure {
        Some(Figure::Grid(grid)) => board::draw(grid),
        Some(Figure::Table(table)) => cards::draw(table),
        None => Drawing::new(480.0, PADDING),
    };
    if !diagram.notes.is_empty() {
        let width = drawing.width - 2.0 * PADDING;
        for note in &diagram.notes {
            drawing.height =
                drawing.paragraph((PADDING, drawing.height), width, NOTE_SIZE, INK, note);
        }
        drawing.height += PADDING;
    }
    drawing
}

/// Breaks text at spaces, or anywhere in a word that is too long. With no font to measure,
/// an East Asian character counts as two columns and any other as one.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let width = |c: char| if c < '\u{2E80}' { 1 } else { 2 };
    let mut lines = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let mut used = 0;
        let overflow = rest.char_indices().find(|&(at, c)| {
            used += width(c);
            used > columns && at > 0
        });
        let cut = match overflow {
            Some((at, ' ')) => at,
            Some((at, _)) => rest[..at].rfind(' ').unwrap_or(at),
            None => rest.len(),
        };
        lines.push(rest[..cut].to_owned());
        rest = rest[cut..].trim_start();
    }
    lines
}
