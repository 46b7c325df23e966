//! Many diagrams on one printable page.

use crate::figure::Diagram;
use crate::svg;
use crate::svg::drawing::{Drawing, FAINT, INK};

/// The width of A4 at 96 dots an inch.
const PAGE_WIDTH: f32 = 794.0;
const MARGIN: f32 = 36.0;
const GUTTER: f32 = 22.0;
const TEXT_WIDTH: f32 = PAGE_WIDTH - 2.0 * MARGIN;
const COLUMNS: usize = 3;

/// A page of numbered diagrams, with their answers below a line to cut along.
#[derive(Clone, Debug)]
pub struct Sheet {
    title: String,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    diagram: Diagram,
    title: String,
    caption: String,
    answer: String,
}

impl Sheet {
    /// An empty sheet.
    pub fn new(title: impl Into<String>) -> Sheet {
        Sheet {
            title: title.into(),
            entries: Vec::new(),
        }
    }

    /// Adds a diagram. Any of the texts may be empty.
    pub fn add(&mut self, diagram: Diagram, title: &str, caption: &str, answer: &str) {
        let (title, caption, answer) = (title.into(), caption.into(), answer.into());
        self.entries.push(Entry {
            diagram,
            title,
            caption,
            answer,
        });
    }

    /// Draws the sheet as one SVG document, as wide as A4 and as long as it needs.
    pub fn to_svg(&self) -> String {
        let mut page = Drawing::new(PAGE_WIDTH, 0.0);
        let mut y = page.paragraph((MARGIN, MARGIN), TEXT_WIDTH, 24.0, INK, &self.title);
        let width = (TEXT_WIDTH + GUTTER) / COLUMNS as f32 - GUTTER;
        for (row, entries) in self.entries.chunks(COLUMNS).enumerate() {
            let top = y + GUTTER;
            for (column, entry) in entries.iter().enumerate() {
                let panel = entry.draw(row * COLUMNS + column + 1, width);
                page.embed(
                    &panel,
                    (MARGIN + column as f32 * (width + GUTTER), top),
                    1.0,
                );
                y = y.max(top + panel.height);
            }
        }
        if self.entries.iter().any(|entry| !entry.answer.is_empty()) {
            y = self.draw_answers(&mut page, y + MARGIN);
        }
        page.height = y + MARGIN;
        page.into_document()
    }

    fn draw_answers(&self, page: &mut Drawing, top: f32) -> f32 {
        let cut = format!("M0 {top:.0}H{PAGE_WIDTH}");
        page.element(
            "path",
            format_args!(r#"d="{cut}" stroke="{FAINT}" stroke-dasharray="8 6""#),
        );
        let mut y = page.paragraph((MARGIN, top + GUTTER), TEXT_WIDTH, 18.0, INK, "Answers");
        for (index, entry) in self.entries.iter().enumerate() {
            let answer = format!("{}. {}", index + 1, entry.answer);
            y = page.paragraph((MARGIN, y + 4.0), TEXT_WIDTH, 11.0, INK, &answer);
        }
        y
    }
}

impl Entry {
    fn draw(&self, number: usize, width: f32) -> Drawing {
        let mut panel = Drawing::new(width, 0.0);
        let heading = format!("{number}. {}", self.title);
        let top = panel.paragraph((0.0, 0.0), width, 14.0, INK, &heading);
        let figure = svg::draw(&self.diagram);
        let scale = (width / figure.width)
            .min(1.2 * width / figure.height)
            .min(1.0);
        panel.embed(&figure, (0.0, top), scale);
        let below = top + figure.height * scale;
        panel.height = panel.paragraph((0.0, below), width, 11.0, FAINT, &self.caption);
        panel
    }
}
