//! One diagram with its words, and rows of them.

use crate::figure::Diagram;
use crate::layout::Layout;
use crate::svg;
use crate::svg::drawing::{Anchor, Drawing, INK, wrapped};

const GUTTER: f32 = 20.0;
const HEADING_SIZE: f32 = 12.0;
const TEXT_SIZE: f32 = 11.0;
const LEADING: f32 = 1.3;

#[derive(Clone, Debug)]
pub(super) struct Panel {
    heading: String,
    pub(super) diagram: Diagram,
    paragraphs: Vec<String>,
}

impl Panel {
    /// The diagram's notes join the text, so that they don't shrink with it.
    pub(super) fn new(heading: &str, mut diagram: Diagram, text: &str) -> Panel {
        let notes = std::mem::take(&mut diagram.notes);
        Panel {
            heading: heading.to_owned(),
            diagram,
            paragraphs: text.lines().map(String::from).chain(notes).collect(),
        }
    }

    /// The size of its figure, if it has one.
    pub(super) fn size(&self) -> Option<(f32, f32)> {
        let layout = Layout::new(Some(self.diagram.figure.as_ref()?), &self.diagram.buttons);
        Some((layout.width, layout.height))
    }

    /// Draws it in parts no higher than `height`: more than one only if its text is very long.
    fn draw(&self, width: f32, height: f32, scale: f32) -> Vec<Drawing> {
        let lines = |text: &str, size: f32| {
            wrapped(text, width, size).into_iter().map(move |line| {
                let mut block = Drawing::new(width, size * LEADING);
                block.text((0.0, block.height / 2.0), size, Anchor::Start, INK, &line);
                block
            })
        };
        let heading = lines(&self.heading, HEADING_SIZE).map(Drawing::in_bold);
        let figure = self.size().map(|(_, down)| {
            let mut block = Drawing::new(width, down * scale);
            block.embed(&svg::draw(&self.diagram), (0.0, 0.0), scale);
            block
        });
        let text = self.paragraphs.iter().flat_map(|text| lines(text, TEXT_SIZE));

        let (mut parts, mut part) = (Vec::new(), Drawing::new(width, 0.0));
        for block in heading.chain(figure).chain(text) {
            if part.height + block.height > height {
                parts.push(std::mem::replace(&mut part, Drawing::new(width, 0.0)));
            }
            part.embed(&block, (0.0, part.height), 1.0);
            part.height += block.height;
        }
        parts.push(part);
        parts
    }
}

/// How a page is divided, and the one scale of its diagrams.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    width: f32,
    count: usize,
    scale: f32,
}

impl Columns {
    pub(super) fn new(width: f32, count: usize) -> Columns {
        Columns { width, count, scale: 1.0 }
    }

    pub(super) fn with_scale(self, scale: f32) -> Columns {
        Columns { scale, ..self }
    }

    pub(super) fn width_of(self, span: usize) -> f32 {
        (self.width + GUTTER) * span as f32 / self.count as f32 - GUTTER
    }

    /// Sets the panels in order, in rows no higher than `height`.
    pub(super) fn rows(self, panels: &[Panel], height: f32) -> Vec<Drawing> {
        let (mut rows, mut row, mut used) = (Vec::new(), Drawing::default(), 0);
        for panel in panels {
            let needed = panel.size().map_or(0.0, |(width, _)| width * self.scale);
            // A picture has a blank edge, which may reach into the gutter.
            let is_enough = |&span: &usize| self.width_of(span) + GUTTER / 2.0 >= needed;
            let span = (1..self.count).find(is_enough).unwrap_or(self.count);
            for part in panel.draw(self.width_of(span), height, self.scale) {
                if used + span > self.count {
                    rows.push(std::mem::take(&mut row));
                    used = 0;
                }
                row.embed(&part, (self.width_of(used) + GUTTER, 0.0), 1.0);
                row.height = row.height.max(part.height);
                used += span;
            }
        }
        rows.push(row);
        rows
    }
}
