//! The rules that take open ground when nothing is urgent.

use super::study::{Chain, Idea, Study, ideas_for, liberties};
use crate::{Point, PointSet};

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
    fn all(study: &Study<'_>) -> impl Iterator<Item = Corner> {
        let size = study.game.size();
        let (right, top, shorter) = (
            size.width() - 1,
            size.height() - 1,
            size.width().min(size.height()),
        );
        let corners = [
            (0, 0, (1, 1)),
            (right, 0, (-1, 1)),
            (0, top, (1, -1)),
            (right, top, (-1, -1)),
        ];
        corners
            .into_iter()
            .filter(move |_| shorter >= FEWEST_LINES)
            .filter_map(move |(x, y, inwards)| {
                Some(Corner {
                    point: Point::new(x, y)?,
                    inwards,
                    lines: (shorter / 2).min(7) as i8,
                })
            })
    }

    fn at(self, across: i8, up: i8) -> Option<Point> {
        self.point
            .offset((across - 1) * self.inwards.0, (up - 1) * self.inwards.1)
    }

    fn stones(self, study: &Study<'_>) -> PointSet {
        let far = self.at(self.lines, self.lines).unwrap_or(self.point);
        PointSet::rectangle(self.point, far) - study.game.empty_points()
    }
}

fn stones_within(study: &Study<'_>, point: Point, distance: u8) -> usize {
    (study.own.stones | study.enemy.stones)
        .iter()
        .filter(|at| at.distance(point) <= distance)
        .count()
}

/// Knight's moves on the third line from a stone of `army` that is alone in a large corner.
fn knights_moves_in_corners(study: &Study<'_>, army: PointSet) -> Vec<Idea> {
    let mut ideas = Vec::new();
    for corner in Corner::all(study).filter(|corner| corner.lines >= 6) {
        let stones = corner.stones(study);
        let Some(stone) = (stones & army).first().filter(|_| stones.len() == 1) else {
            continue;
        };
        let points = [(3, 5), (5, 3), (3, 6), (6, 3)]
            .into_iter()
            .filter_map(|(x, y)| corner.at(x, y));
        let is_knights_move = |point: &Point| {
            point.distance(stone) == 3
                && point.row() != stone.row()
                && point.column() != stone.column()
        };
        ideas.extend(
            points
                .filter(is_knights_move)
                .map(|point| Idea::new(point, stones)),
        );
    }
    ideas
}

/// The empty points that are nearer to `own` than to `enemy`, and not far from it.
fn sphere(mut own: PointSet, mut enemy: PointSet, board: PointSet) -> PointSet {
    let mut open = board - own - enemy;
    for _ in 0..REACH {
        let (near_own, near_enemy) = (own.neighbours() & open, enemy.neighbours() & open);
        (own, enemy) = (
            own | (near_own - near_enemy),
            enemy | (near_enemy - near_own),
        );
        open = open - near_own - near_enemy;
    }
    own
}

/// The safe `points` that are not settled territory, each worth the ground that it moves.
fn by_gain(study: &Study<'_>, points: PointSet, least: usize) -> Vec<Idea> {
    let (own, enemy, board) = (
        study.own.stones,
        study.enemy.stones,
        study.game.size().points(),
    );
    let balance =
        |own| board.len() + sphere(own, enemy, board).len() - sphere(enemy, own, board).len();
    let before = balance(own);
    // A side that is alone on the board only seems to own it.
    let mut open = points & study.allowed;
    for (army, most) in [(&study.own, board.len() / 2), (&study.enemy, ROOM_TO_LIVE)] {
        open = army
            .territory
            .components()
            .filter(|part| part.len() <= most)
            .fold(open, |a, b| a - b);
    }
    let idea = |point: Point| {
        let worth = balance(own | point.into()).saturating_sub(before);
        (worth >= least && study.own.is_safe(point)).then_some(Idea {
            point,
            stones: PointSet::new(),
            worth,
        })
    };
    open.iter().filter_map(idea).collect()
}

pub(super) fn answer_contact(study: &Study<'_>) -> Vec<Idea> {
    let size = study.game.size();
    let is_touched = |chain: &&Chain| {
        chain.stones.len() == 1
            && !(chain.stones.neighbours() & study.enemy.stones).is_empty()
            && !size
                .diagonals(chain.anchor)
                .any(|near| study.own.stones.contains(near))
    };
    let strengthens = |_: &Chain, point| {
        size.line(point) > 1
            && study
                .own
                .after(point)
                .is_some_and(|game| game.liberties(point).len() > 3)
    };
    let mut ideas = ideas_for(
        study.own.chains.iter().filter(is_touched),
        liberties,
        strengthens,
    );
    for idea in &mut ideas {
        idea.worth = size.line(idea.point).min(4).into();
    }
    ideas
}

pub(super) fn empty_corner(study: &Study<'_>) -> Vec<Idea> {
    let points = |corner: Corner| {
        let lines = if corner.lines < 6 {
            [(3, 3), (3, 4), (4, 3)]
        } else {
            [(4, 4), (3, 4), (4, 3)]
        };
        lines
            .into_iter()
            .filter_map(move |(across, up)| corner.at(across, up))
    };
    let empty = Corner::all(study).filter(|corner| corner.stones(study).is_empty());
    let free = empty
        .flat_map(points)
        .filter(|&point| stones_within(study, point, 2) == 0);
    free.map(|point| Idea::new(point, PointSet::new()))
        .collect()
}

pub(super) fn approach_corner(study: &Study<'_>) -> Vec<Idea> {
    knights_moves_in_corners(study, study.enemy.stones)
}

pub(super) fn enclose_corner(study: &Study<'_>) -> Vec<Idea> {
    knights_moves_in_corners(study, study.own.stones)
}

pub(super) fn extend_along_side(study: &Study<'_>) -> Vec<Idea> {
    let size = study.game.size();
    let has_room = |&point: &Point| size.line(point) == 3 && stones_within(study, point, 2) == 0;
    let is_large = size.width().min(size.height()) >= FEWEST_LINES;
    by_gain(
        study,
        size.points()
            .iter()
            .filter(|_| is_large)
            .filter(has_room)
            .collect(),
        WORTH_CLAIMING,
    )
}

/// Only within a jump of a friend, once there is one, and away from the edge and the enemy.
pub(super) fn claim_ground(study: &Study<'_>) -> Vec<Idea> {
    let (size, own) = (study.game.size(), study.own.stones);
    let is_linked =
        |point: Point| own.is_empty() || own.iter().any(|stone| stone.distance(point) <= 2);
    let points = size
        .points()
        .iter()
        .filter(|&point| size.line(point) > 1 && is_linked(point));
    by_gain(
        study,
        points.collect::<PointSet>() - study.enemy.stones.neighbours(),
        WORTH_CLAIMING,
    )
}

pub(super) fn push_border(study: &Study<'_>) -> Vec<Idea> {
    by_gain(study, study.own.stones.neighbours(), 2)
}

/// Next to the enemy, so that stones left in the tutor's own ground come off in the end.
pub(super) fn fill_neutral(study: &Study<'_>) -> Vec<Idea> {
    by_gain(
        study,
        study.enemy.stones.neighbours() - study.enemy.territory,
        0,
    )
}
