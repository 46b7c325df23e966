//! Piles of cards as SVG.

use super::{Anchor, Drawing, FAINT, HIGHLIGHT, INK, PADDING, shapes};
use crate::table::rank_name;
use crate::{Face, Pile, Spread, Table};

const CARD_WIDTH: f32 = 58.0;
const CARD_HEIGHT: f32 = 80.0;
const COLUMN_WIDTH: f32 = 68.0;
const LABEL_HEIGHT: f32 = 20.0;

/// How much of a covered card shows: enough to read it, or a sliver of a back.
const READABLE_ACROSS: f32 = 27.0;
const READABLE_DOWN: f32 = 23.0;
const SLIVER: f32 = 8.0;

type Point = (f32, f32);

pub(super) fn draw(table: &Table) -> Drawing {
    let mut svg = Drawing::new(2.0 * PADDING, PADDING);
    for piles in &table.rows {
        let top = svg.height;
        for pile in piles {
            let (right, bottom) = draw_pile(&mut svg, pile, top);
            svg.width = svg.width.max(right + PADDING);
            svg.height = svg.height.max(bottom + PADDING);
        }
    }
    svg
}

/// Returns the pile's bottom right corner.
fn draw_pile(svg: &mut Drawing, pile: &Pile, top: f32) -> Point {
    let (mut x, mut y) = (
        PADDING + f32::from(pile.column) * COLUMN_WIDTH,
        top + LABEL_HEIGHT,
    );
    svg.text(
        (x + CARD_WIDTH / 2.0, top + 8.0),
        13.0,
        Anchor::Middle,
        FAINT,
        &pile.label,
    );
    if pile.cards.is_empty() {
        outline(
            svg,
            (x, y),
            &format!(r#"fill="none" stroke="{FAINT}" stroke-dasharray="4 3""#),
        );
    }
    let mut covered = None;
    for (face, moved) in pile.shown() {
        match (covered, pile.spread) {
            (None, _) => {}
            (Some(Face::Down), Spread::Across) => x += SLIVER,
            (Some(_), Spread::Across) => x += READABLE_ACROSS,
            (Some(Face::Down), _) => y += SLIVER,
            (Some(_), _) => y += READABLE_DOWN,
        }
        card(svg, (x, y), face, moved);
        covered = Some(face);
    }
    (x + CARD_WIDTH, y + CARD_HEIGHT)
}

fn card(svg: &mut Drawing, (x, y): Point, face: Face, moved: bool) {
    let fill = match face {
        Face::Down => "#5b83b8",
        Face::Up(..) => "#fff",
        Face::Revealed(..) => "#d5dfec",
    };
    let (stroke, width) = if moved { (HIGHLIGHT, 2.5) } else { (INK, 1.0) };
    outline(
        svg,
        (x, y),
        &format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="{width}""#),
    );
    let (Face::Up(rank, suit) | Face::Revealed(rank, suit)) = face else {
        return;
    };
    let ink = if suit.is_red() { "#c0201a" } else { INK };
    svg.text(
        (x + 13.5, y + 12.5),
        17.0,
        Anchor::Middle,
        ink,
        &rank_name(rank),
    );
    // One sign shows when cards are fanned down, one when across, and one on a whole card.
    for (across, down, scale) in [(45.0, 12.5, 0.75), (13.5, 32.0, 0.65), (41.0, 59.0, 1.3)] {
        let transform = format!("translate({} {}) scale({scale})", x + across, y + down);
        let path = shapes::suit(suit);
        svg.element(
            "path",
            format_args!(r#"transform="{transform}" d="{path}" fill="{ink}""#),
        );
    }
}

fn outline(svg: &mut Drawing, (x, y): Point, paint: &str) {
    svg.element(
        "rect",
        format_args!(
            r#"x="{x}" y="{y}" width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="5" {paint}"#
        ),
    );
}
