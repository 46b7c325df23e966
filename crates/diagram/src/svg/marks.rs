//! Shapes, labels, arrows and buttons as SVG.

use crate::layout::{Layout, Rect};
use crate::mark::{Arrow, Symbol};
use crate::svg::drawing::{Anchor, Drawing, FAINT, INK, Point};

/// The characters of a label that fit on a place.
const LONGEST_LABEL: usize = 5;

const ARROW: &str = "#14634a";
const NUMBER_RADIUS: f32 = 10.5;

pub(super) fn symbol(svg: &mut Drawing, at: (f32, f32), symbol: &Symbol, ink: &str) {
    let path = match symbol {
        Symbol::Label(label) => {
            let label: String = label.chars().take(LONGEST_LABEL).collect();
            let size = (58.0 / textwrap::core::display_width(&label) as f32).round().min(23.0);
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
    svg.rect(rect, &format!(r##"rx="6" fill="#f2f2f2" stroke="{FAINT}""##));
    svg.text(rect.centre(), 15.0, Anchor::Middle, INK, name);
}

/// Each number sits on its arrow, as far as can be from the numbers before it.
pub(super) fn arrows(svg: &mut Drawing, arrows: &[Arrow], layout: &Layout) {
    let mut numbers: Vec<(Point, &Arrow)> = Vec::new();
    for arrow in arrows {
        let rects = arrow.places.iter().filter_map(|place| layout.rect(place));
        let points: Vec<_> = rects.map(Rect::centre).collect();
        let (&[from, next, ..], &[.., last, to]) = (&points[..], &points[..]) else {
            continue;
        };
        let towards = |from: Point, to: Point, length: f32| {
            between(from, to, length / distance(from, to).max(1.0))
        };
        let (start, tip, neck) =
            (towards(from, next, 8.0), towards(to, last, 5.0), towards(to, last, 15.0));
        let bends = points[1..points.len() - 1].iter().chain([&neck]);
        let path: String = bends.map(|(x, y)| format!("L{x:.1} {y:.1}")).collect();
        let dashes = if arrow.is_reply { "5 3" } else { "none" };
        for (ink, width, dashes) in [("#fff", 5.5, "none"), (ARROW, 3.0, dashes)] {
            let paint = format!(
                r#"fill="none" stroke="{ink}" stroke-width="{width}" stroke-dasharray="{dashes}""#
            );
            svg.element(
                "path",
                format_args!(r#"d="M{:.1} {:.1}{path}" {paint}"#, start.0, start.1),
            );
        }
        let (across, down) = ((tip.1 - neck.1) * 0.65, (neck.0 - tip.0) * 0.65);
        let head = format!(
            "M{:.1} {:.1}L{:.1} {:.1}L{:.1} {:.1}Z",
            neck.0 + across,
            neck.1 + down,
            tip.0,
            tip.1,
            neck.0 - across,
            neck.1 - down
        );
        svg.shape((0.0, 0.0), &head, ARROW, "#fff", 1.0);

        let room = |spot: &Point| {
            let gaps = numbers.iter().map(|&(other, _)| distance(*spot, other));
            gaps.fold(2.2 * NUMBER_RADIUS, f32::min)
        };
        let spots = [0.2, 0.7, 0.3, 0.42].map(|share| between(from, next, share));
        let best = spots.into_iter().max_by(|one, other| room(one).total_cmp(&room(other)));
        numbers.extend(best.map(|spot| (spot, arrow)));
    }
    for (at, arrow) in numbers {
        let (fill, ink) = if arrow.is_reply { ("#fff", ARROW) } else { (ARROW, "#fff") };
        svg.disc(at, NUMBER_RADIUS, fill, ink);
        svg.text(at, 14.0, Anchor::Middle, ink, &arrow.number.to_string());
    }
}

fn between(from: Point, to: Point, share: f32) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

fn distance(from: Point, to: Point) -> f32 {
    (to.0 - from.0).hypot(to.1 - from.1)
}
