//! Drawing a diagram as SVG.

mod board;
mod cards;
pub(crate) mod drawing;
mod marks;
mod shapes;

use crate::figure::{Diagram, Figure};
use crate::layout::{Layout, PADDING};
pub(crate) use board::piece;
use drawing::{Drawing, INK};

const NOTE_SIZE: f32 = 15.0;

pub(crate) fn draw(diagram: &Diagram) -> Drawing {
    let layout = Layout::new(diagram.figure.as_ref(), &diagram.buttons);
    let mut svg = Drawing::new(layout.width, layout.height);
    match &diagram.figure {
        Some(Figure::Grid(grid)) => board::draw(&mut svg, grid, &diagram.marks),
        Some(Figure::Table(table)) => cards::draw(&mut svg, table, &diagram.marks, &layout),
        None => {}
    }
    marks::arrows(&mut svg, &diagram.arrows, &layout);
    for button in &layout.regions[layout.regions.len() - diagram.buttons.len()..] {
        marks::button(&mut svg, button.rect, &button.place);
    }
    if !diagram.notes.is_empty() {
        let width = svg.width - 2.0 * PADDING;
        for note in &diagram.notes {
            svg.height = svg.paragraph((PADDING, svg.height), width, NOTE_SIZE, INK, note);
        }
        svg.height += PADDING;
    }
    svg
}
