//! Drawing a diagram as text.

mod board;
mod cards;
mod page;

use parlour_core::text::one_line;

use crate::figure::{Diagram, Figure};
use crate::layout::Layout;
use crate::mark::{Symbol, symbols_by_place};
pub use page::Style;
use page::{Page, Paint};

const LINE_WIDTH: usize = 78;

pub(crate) fn draw(diagram: &Diagram, style: Style, colour: bool) -> String {
    let mut page = Page::new(style, colour);
    match &diagram.figure {
        Some(Figure::Grid(grid)) => board::draw(&mut page, grid, &diagram.marks),
        Some(Figure::Table(table)) => cards::draw(&mut page, table),
        None => {}
    }
    for note in key_to_marks(diagram).iter().chain(&diagram.notes) {
        page.put(note, Paint::NONE);
        page.end_line();
    }
    page.text
}

/// One character can't show both a piece and its mark, so the marks are listed too.
fn key_to_marks(diagram: &Diagram) -> Option<String> {
    let symbols = symbols_by_place(&diagram.marks);
    let mut entries: Vec<(&Symbol, String)> = Vec::new();
    for region in Layout::new(diagram.figure.as_ref(), &[]).regions {
        let Some(&symbol) = symbols.get(&region.place.to_ascii_lowercase()) else {
            continue;
        };
        match entries.iter_mut().find(|(listed, _)| *listed == symbol) {
            Some((_, places)) => *places += &format!(" {}", region.place),
            None => entries.push((symbol, region.place)),
        }
    }
    let entry = |(symbol, places): &(&Symbol, String)| match symbol {
        Symbol::Label(label) => format!("\"{}\" at {places}", one_line(label)),
        shape => format!("{} at {places}", format!("{shape:?}").to_lowercase()),
    };
    let entries: Vec<_> = entries.iter().map(entry).collect();
    (!entries.is_empty())
        .then(|| textwrap::fill(&format!("Marks: {}", entries.join("; ")), LINE_WIDTH))
}
