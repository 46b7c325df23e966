//! Piles of cards as SVG.

use crate::layout::{LABEL_HEIGHT, LaidPile, Layout, Rect, lay_piles};
use crate::mark::{Mark, symbols_by_place};
use crate::svg::drawing::{Anchor, Drawing, FAINT, HIGHLIGHT, INK};
use crate::svg::{marks, shapes};
use crate::table::{Face, Table, rank_name};

pub(super) fn draw(svg: &mut Drawing, table: &Table, marks: &[Mark], layout: &Layout) {
    for laid in lay_piles(table) {
        svg.group("pile", &laid.pile.name, |svg| pile(svg, &laid));
    }
    let symbols = symbols_by_place(marks);
    for region in &layout.regions {
        if let Some(symbol) = symbols.get(&region.place.to_ascii_lowercase()) {
            let at = (region.rect.right() - 1.0, region.rect.y + 11.0);
            svg.group("mark", &region.place, |svg| marks::badge(svg, at, symbol));
        }
    }
}

fn pile(svg: &mut Drawing, LaidPile { pile, base, cards }: &LaidPile<'_>) {
    let above = (base.centre().0, base.y - LABEL_HEIGHT + 8.0);
    svg.group("names", "", |svg| svg.text(above, 13.0, Anchor::Middle, FAINT, &pile.label));
    let dashes = format!(r#"stroke="{FAINT}" stroke-dasharray="4 3""#);
    svg.rect(*base, &format!(r#"class="slot" rx="5" fill="none" {dashes}"#));
    for (&(face, rect), (_, moved)) in cards.iter().zip(pile.shown()) {
        let place = face.place().unwrap_or_default();
        svg.group("card", &place, |svg| card(svg, rect, face, moved));
    }
}

fn card(svg: &mut Drawing, rect: Rect, face: Face, moved: bool) {
    let (class, fill) = match face {
        Face::Down => ("back", "#5b83b8"),
        Face::Up(..) => ("face", "#fff"),
        Face::Revealed(..) => ("revealed", "#d5dfec"),
    };
    let (stroke, width) = if moved { (HIGHLIGHT, 2.5) } else { (INK, 1.0) };
    let paint = format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="{width}""#);
    svg.rect(rect, &format!(r#"class="{class}" rx="5" {paint}"#));
    let (Face::Up(rank, suit) | Face::Revealed(rank, suit)) = face else {
        return;
    };
    let Rect { x, y, .. } = rect;
    let ink = if suit.is_red() { "#c0201a" } else { INK };
    svg.text((x + 13.5, y + 12.5), 17.0, Anchor::Middle, ink, &rank_name(rank));
    // One sign shows when cards are fanned down, one when across, and one on a whole card.
    for (across, down, scale) in [(45.0, 12.5, 0.75), (13.5, 32.0, 0.65), (41.0, 59.0, 1.3)] {
        let transform = format!("translate({} {}) scale({scale})", x + across, y + down);
        let path = shapes::suit(suit);
        svg.element("path", format_args!(r#"transform="{transform}" d="{path}" fill="{ink}""#));
    }
}
