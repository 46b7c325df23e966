//! Shapes, labels and buttons as SVG.

use crate::layout::Rect;
use crate::mark::Symbol;
use crate::svg::drawing::{Anchor, Drawing, FAINT, INK};

/// The characters of a label that fit on a place.
const LONGEST_LABEL: usize = 5;

pub(super) fn symbol(svg: &mut Drawing, at: (f32, f32), symbol: &Symbol, ink: &str) {
    let path = match symbol {
        Symbol::Label(label) => {
            let label: String = label.chars().take(LONGEST_LABEL).collect();
            let size = (58.0 / textwrap::core::display_width(&label) as f32)
                .round()
                .min(23.0);
            return svg.text(at, size, Anchor::Middle, ink, &label);
        }
        Symbol::Triangle => "M0 -12L10.4 6H-10.4Z",
        Symbol::Square => "M-9 -9H9V9H-9Z",
        Symbol::Circle => "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0 -20 0",
        Symbol::Cross => "M-9 -9L9 9M9 -9L-9 9",
    };
    svg.shape(at, path, "none", ink, 2.2);
}

/// A symbol on a disc of its own, to be read on any piece or card.
pub(super) fn badge(svg: &mut Drawing, at: (f32, f32), mark: &Symbol) {
    let mut badge = Drawing::default();
    badge.disc((0.0, 0.0), 18.0, "#fff", INK);
    symbol(&mut badge, (0.0, 0.0), mark, INK);
    svg.embed(&badge, at, 0.55);
}

pub(super) fn button(svg: &mut Drawing, rect: Rect, name: &str) {
    svg.rect(
        rect,
        &format!(r##"rx="6" fill="#f2f2f2" stroke="{FAINT}""##),
    );
    svg.text(rect.centre(), 15.0, Anchor::Middle, INK, name);
}
