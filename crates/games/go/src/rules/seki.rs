//! Finding the sekis of a finished game, once its dead stones are off.
//!
//! A group that is alive without two eyes lives in seki. It must also share a liberty with such a
//! group of the other colour, since records often stop before every connection is made.

use crate::rules::point::Point;
use crate::rules::point_set::PointSet;
use crate::rules::size::Size;

/// A larger space always makes two eyes.
const LARGEST_EYE: usize = 6;

/// More neutral points in one place are open ground, and not the liberties of a seki.
const MOST_SHARED_LIBERTIES: usize = 3;

/// The stones in seki and their eyes, given each colour's living stones and what they surround.
pub(crate) fn find(size: Size, stones: [PointSet; 2], surrounded: [PointSet; 2]) -> PointSet {
    let areas = [0, 1].map(|side| stones[side] | surrounded[side]);
    let neutral = size.points() - areas[0] - areas[1];
    let is_small = |region: &PointSet| region.len() <= MOST_SHARED_LIBERTIES;
    if !neutral.components().any(|region| is_small(&region)) {
        return PointSet::new();
    }
    let [black, white] = [0, 1].map(|side| {
        let has_two_eyes = |group: &PointSet| {
            let eyes = (*group & surrounded[side]).components();
            let worth = |eye: PointSet| match (eye.len(), eye.first()) {
                (1, Some(point)) if is_false_eye(size, point, stones[1 - side]) => 0,
                (points, _) => 1 + usize::from(points > LARGEST_EYE),
            };
            eyes.map(worth).sum::<usize>() >= 2
        };
        let living = areas[side].components().filter(has_two_eyes);
        with_connections(
            living.fold(PointSet::new(), |all, group| all | group),
            areas[side],
            neutral,
        )
    });
    // A group that lives by itself can fill any neutral point that it touches.
    let around = (neutral.components().filter(is_small))
        .map(|region| region.neighbours())
        .filter(|around| (*around & (black | white)).is_empty())
        .fold(PointSet::new(), |all, around| all | around);
    (around & areas[0]).flood(areas[0]) | (around & areas[1]).flood(areas[1])
}

/// The `living` groups, with those of `area` that a stone on a neutral point would join to them.
fn with_connections(mut living: PointSet, area: PointSet, neutral: PointSet) -> PointSet {
    loop {
        let joined = ((living.neighbours() & neutral).neighbours() & area) - living;
        if joined.is_empty() {
            return living;
        }
        living = living | joined.flood(area);
    }
}

fn is_false_eye(size: Size, point: Point, enemy: PointSet) -> bool {
    let flaws = size.diagonals(point).filter(|&at| enemy.contains(at));
    flaws.count() + usize::from(size.line(point) == 1) >= 2
}
