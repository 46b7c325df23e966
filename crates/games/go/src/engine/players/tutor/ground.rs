//! The rules that take open ground when nothing is urgent.

use super::context::{Candidate, Chain, Context, candidates_for, liberties};
use crate::rules::{Point, PointSet};

/// Boards with a shorter side have no corner play.
const FEWEST_LINES: u8 = 9;

/// Enemy territory larger than this has room for an invasion.
const ROOM_TO_LIVE: usize = 20;

/// The open ground that a move must gain to count as a claim.
const WORTH_CLAIMING: usize = 4;

/// How far a stone's claim on open ground reaches.
const REACH: usize = 4;

/// One corner, with coordinates that count lines from its two edges, from 1.
#[derive(Clone, Copy)]
struct Corner {
    point: Point,
    inwards: (i8, i8),
    /// The lines that belong to it, each way.
    lines: i8,
}

impl Corner {
    fn all(context: &Context<'_>) -> impl Iterator<Item = Corner> {
        let size = context.game.size();
        let (right, top, shorter) =
            (size.width() - 1, size.height() - 1, size.width().min(size.height()));
        let corners =
            [(0, 0, (1, 1)), (right, 0, (-1, 1)), (0, top, (1, -1)), (right, top, (-1, -1))];
        corners.into_iter().filter(move |_| shorter >= FEWEST_LINES).filter_map(
            move |(x, y, inwards)| {
                Some(Corner {
                    point: Point::new(x, y)?,
                    inwards,
                    lines: (shorter / 2).min(7) as i8,
                })
            },
        )
    }

    fn at(self, across: i8, up: i8) -> Option<Point> {
        self.point.offset((across - 1) * self.inwards.0, (up - 1) * self.inwards.1)
    }

    fn stones(self, context: &Context<'_>) -> PointSet {
        let far = self.at(self.lines, self.lines).unwrap_or(self.point);
        PointSet::rectangle(self.point, far) - context.game.empty_points()
    }
}

fn stones_within(context: &Context<'_>, point: Point, distance: u8) -> usize {
    (context.own.stones | context.enemy.stones)
        .iter()
        .filter(|at| at.distance(point) <= distance)
        .count()
}

/// Knight's moves on the third line from a stone of `army` that is alone in a large corner.
fn knights_moves_in_corners(context: &Context<'_>, army: PointSet) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for corner in Corner::all(context).filter(|corner| corner.lines >= 6) {
        let stones = corner.stones(context);
        let Some(stone) = (stones & army).first().filter(|_| stones.len() == 1) else {
            continue;
        };
        let points =
            [(3, 5), (5, 3), (3, 6), (6, 3)].into_iter().filter_map(|(x, y)| corner.at(x, y));
        let is_knights_move = |point: &Point| {
            point.distance(stone) == 3
                && point.row() != stone.row()
                && point.column() != stone.column()
        };
        candidates
            .extend(points.filter(is_knights_move).map(|point| Candidate::new(point, stones)));
    }
    candidates
}

/// The empty points that are nearer to `own` than to `enemy`, and not far from it.
fn sphere(mut own: PointSet, mut enemy: PointSet, board: PointSet) -> PointSet {
    let mut open = board - own - enemy;
    for _ in 0..REACH {
        let (near_own, near_enemy) = (own.neighbours() & open, enemy.neighbours() & open);
        (own, enemy) = (own | (near_own - near_enemy), enemy | (near_enemy - near_own));
        open = open - near_own - near_enemy;
    }
    own
}

/// The safe `points` that are not settled territory, each worth the ground that it moves.
fn by_gain(context: &Context<'_>, points: PointSet, least: usize) -> Vec<Candidate> {
    let (own, enemy, board) =
        (context.own.stones, context.enemy.stones, context.game.size().points());
    let balance =
        |own| board.len() + sphere(own, enemy, board).len() - sphere(enemy, own, board).len();
    let before = balance(own);
    // A side that is alone on the board only seems to own it.
    let mut open = points & context.allowed;
    for (army, most) in [(&context.own, board.len() / 2), (&context.enemy, ROOM_TO_LIVE)] {
        open =
            army.territory.components().filter(|part| part.len() <= most).fold(open, |a, b| a - b);
    }
    let candidate = |point: Point| {
        let worth = balance(own | point.into()).saturating_sub(before);
        (worth >= least && context.own.is_safe(point)).then_some(Candidate {
            point,
            stones: PointSet::new(),
            worth,
        })
    };
    open.iter().filter_map(candidate).collect()
}

pub(super) fn answer_contact(context: &Context<'_>) -> Vec<Candidate> {
    let size = context.game.size();
    let is_touched = |chain: &&Chain| {
        chain.stones.len() == 1
            && !(chain.stones.neighbours() & context.enemy.stones).is_empty()
            && !size.diagonals(chain.anchor).any(|near| context.own.stones.contains(near))
    };
    let strengthens = |_: &Chain, point| {
        size.line(point) > 1
            && context.own.after(point).is_some_and(|game| game.liberties(point).len() > 3)
    };
    let mut candidates =
        candidates_for(context.own.chains.iter().filter(is_touched), liberties, strengthens);
    for candidate in &mut candidates {
        candidate.worth = size.line(candidate.point).min(4).into();
    }
    candidates
}

pub(super) fn empty_corner(context: &Context<'_>) -> Vec<Candidate> {
    let points = |corner: Corner| {
        let lines =
            if corner.lines < 6 { [(3, 3), (3, 4), (4, 3)] } else { [(4, 4), (3, 4), (4, 3)] };
        lines.into_iter().filter_map(move |(across, up)| corner.at(across, up))
    };
    let empty = Corner::all(context).filter(|corner| corner.stones(context).is_empty());
    let free = empty.flat_map(points).filter(|&point| stones_within(context, point, 2) == 0);
    free.map(|point| Candidate::new(point, PointSet::new())).collect()
}

pub(super) fn approach_corner(context: &Context<'_>) -> Vec<Candidate> {
    knights_moves_in_corners(context, context.enemy.stones)
}

pub(super) fn enclose_corner(context: &Context<'_>) -> Vec<Candidate> {
    knights_moves_in_corners(context, context.own.stones)
}

pub(super) fn extend_along_side(context: &Context<'_>) -> Vec<Candidate> {
    let size = context.game.size();
    let has_room = |&point: &Point| size.line(point) == 3 && stones_within(context, point, 2) == 0;
    let is_large = size.width().min(size.height()) >= FEWEST_LINES;
    by_gain(
        context,
        size.points().iter().filter(|_| is_large).filter(has_room).collect(),
        WORTH_CLAIMING,
    )
}

/// Only within a jump of a friend, once there is one, and away from the edge and the enemy.
pub(super) fn claim_ground(context: &Context<'_>) -> Vec<Candidate> {
    let (size, own) = (context.game.size(), context.own.stones);
    let is_linked =
        |point: Point| own.is_empty() || own.iter().any(|stone| stone.distance(point) <= 2);
    let points = size.points().iter().filter(|&point| size.line(point) > 1 && is_linked(point));
    by_gain(
        context,
        points.collect::<PointSet>() - context.enemy.stones.neighbours(),
        WORTH_CLAIMING,
    )
}

pub(super) fn push_border(context: &Context<'_>) -> Vec<Candidate> {
    by_gain(context, context.own.stones.neighbours(), 2)
}

/// Next to the enemy, so that stones left in the tutor's own ground come off in the end.
pub(super) fn fill_neutral(context: &Context<'_>) -> Vec<Candidate> {
    by_gain(context, context.enemy.stones.neighbours() - context.enemy.territory, 0)
}
