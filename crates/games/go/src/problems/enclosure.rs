//! Sizing up a position as a player would: which stones are shut in, and where they can fight.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::frame::{Aim, Frame};
use crate::{Colour, Go, Point, PointSet, Size};

/// The points that hem a point in, each with its weight: next to it, diagonal, and two away.
const PRESSURE: [([(i8, i8); 4], u32); 3] = [
    ([(0, 1), (1, 0), (0, -1), (-1, 0)], 4),
    ([(1, 1), (1, -1), (-1, -1), (-1, 1)], 2),
    ([(0, 2), (2, 0), (0, -2), (-2, 0)], 1),
];

/// An empty area of up to this size that the region cuts off is added to it.
const LARGEST_POCKET: usize = 12;

/// The confinements beyond which ground is not open, a group is fit for a problem, and a stone of
/// the attacker's is no part of the wall.
const OPEN_GROUND: u32 = 1;
const WELL_SHUT_IN: u32 = 7;
const CAPTIVE: u32 = 8;

/// A chain with no more liberties than this may be captured once it is cut off.
const WEAK_LIBERTIES: usize = 4;

/// The steps that a group's own ground reaches from its stones.
const REACH: usize = 3;

const STRIDE: usize = 25;

/// Stones of one colour that are shut in together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub(crate) colour: Colour,
    pub(crate) stones: PointSet,
    /// The confinement up to which its colour's stones count as being out in the open.
    pub(crate) tolerance: u32,
}

pub(crate) struct Enclosure<'a> {
    game: &'a Go,
    /// By colour and point, the pressure to be crossed on the easiest way to the open board.
    confinement: [Vec<u32>; 2],
}

impl<'a> Enclosure<'a> {
    pub(crate) fn new(game: &'a Go) -> Enclosure<'a> {
        let sky = sky(game);
        Enclosure { game, confinement: Colour::BOTH.map(|colour| confinement(game, colour, sky)) }
    }

    pub(crate) fn confinement(&self, colour: Colour, point: Point) -> u32 {
        self.confinement[colour as usize][slot(point)]
    }

    /// The points among `points` from which a colour reaches the open board easily.
    fn at_large(&self, colour: Colour, points: PointSet, tolerance: u32) -> PointSet {
        points.iter().filter(|&point| self.confinement(colour, point) <= tolerance).collect()
    }

    /// The stones of a colour that are out in the open.
    pub(crate) fn outer(&self, colour: Colour, tolerance: u32) -> PointSet {
        self.at_large(colour, self.game.stones(colour), tolerance)
    }

    /// The stones of a group's colour that seem safe without it.
    fn friends(&self, group: &Group) -> PointSet {
        self.outer(group.colour, group.tolerance) - group.stones
    }

    /// The groups of a colour that are more confined than `tolerance`.
    pub(crate) fn groups(&self, colour: Colour, tolerance: u32) -> Vec<Group> {
        let mut rest = self.game.stones(colour) - self.outer(colour, tolerance);
        let mut groups = Vec::new();
        while let Some(point) = rest.first() {
            groups.push(self.group_of(colour, point.into(), tolerance));
            rest = groups.iter().fold(rest, |rest, group| rest - group.stones);
        }
        groups
    }

    /// The group that `stones` make, if they are exactly one and are well shut in.
    pub(crate) fn shut_in(&self, colour: Colour, stones: PointSet) -> Option<Group> {
        self.groups(colour, WELL_SHUT_IN).into_iter().find(|group| group.stones == stones)
    }

    /// The chains of `seeds`, with the confined stones that are at most two points from them.
    pub(crate) fn group_of(&self, colour: Colour, seeds: PointSet, tolerance: u32) -> Group {
        let (own, empty) = (self.game.stones(colour), self.game.empty_points());
        let (inner, captives) = (own - self.outer(colour, tolerance), self.captives(colour));
        let mut stones = seeds.flood(own);
        loop {
            let near = grown(grown(stones, empty), empty);
            let near = near | grown((near.neighbours() & captives).flood(captives), empty);
            let more = stones | (near.neighbours() & inner).flood(inner);
            if more == stones {
                return Group { colour, stones, tolerance };
            }
            stones = more;
        }
    }

    /// The attacker's stones that are themselves shut in.
    fn captives(&self, defender: Colour) -> PointSet {
        let attacker = defender.opponent();
        self.game.stones(attacker) - self.outer(attacker, CAPTIVE)
    }

    /// The group, its captives, and the empty points that are no nearer to the stones around it.
    pub(crate) fn inside(&self, group: &Group) -> PointSet {
        let (empty, captives) = (self.game.empty_points(), self.captives(group.colour));
        let low = self.game.size().points() - high_points(self.game.size(), 2);
        let mut theirs = self.game.stones(group.colour.opponent()) - captives;
        let (mut inside, mut front) = (group.stones, group.stones);
        for step in 0..REACH {
            front = front | (front.neighbours() & captives).flood(captives);
            let ground = if step < 2 { empty } else { empty & low };
            let next = (front.neighbours() & ground) - inside - theirs;
            inside = inside | front | next;
            theirs = grown(theirs, empty - (inside - next));
            front = next - theirs;
        }
        inside
    }

    /// The points where the group's fight may go. `margin` is 0 for a tight fit, or 1 or 2.
    pub(crate) fn area(&self, group: &Group, margin: usize) -> PointSet {
        let (game, inside) = (self.game, self.inside(group));
        let (empty, low) =
            (game.empty_points(), game.size().points() - high_points(game.size(), 2));
        let mut area = grown(inside, if margin == 0 { empty & low } else { empty });
        for _ in 1..margin {
            area = grown(area, empty);
        }
        // Joining a friend takes reaching it, so the ground around one that is near is in play.
        let friends = self.friends(group) & grown(area, empty).neighbours();
        let around = grown(friends.neighbours() & empty, empty & low);
        area = area | (around & grown(grown(area, empty), empty));
        // A weak stone of the wall may be captured, so it needs room to run.
        let attackers = game.stones(group.colour.opponent());
        for chain in (inside.neighbours() & attackers).flood(attackers).components() {
            let liberties = chain.neighbours() & empty;
            let outer = (liberties - inside).len();
            if liberties.len() <= 2 + margin.min(1)
                || outer <= margin.min(1) + 1 && liberties.len() <= 3 + margin
            {
                let steps = (2 + margin).saturating_sub(liberties.len()).clamp(1, 2);
                area = area | (0..steps).fold(liberties, |near, _| grown(near, empty));
            }
        }
        // So does a wall that the group has all but cut.
        let cuts: PointSet = empty.iter().filter(|&at| self.is_cut(group, at)).collect();
        area = area | (0..margin).fold(cuts, |near, _| grown(near, empty));
        let pockets = (empty - area).components().filter(|pocket| {
            pocket.len() <= LARGEST_POCKET
                && !(pocket.neighbours() & area).is_empty()
                && self.at_large(group.colour, *pocket, 0).is_empty()
                && (margin > 0 || (pocket.neighbours() & attackers).len() <= pocket.len())
        });
        pockets.fold(area, |area, pocket| area | pocket)
    }

    /// Whether a point is diagonal to the group, between two of the attacker's chains, of which one
    /// is short of liberties.
    fn is_cut(&self, group: &Group, point: Point) -> bool {
        let (game, stone) = (self.game, PointSet::from(point));
        let attackers = game.stones(group.colour.opponent());
        game.size().diagonals(point).filter(|&at| group.stones.contains(at)).any(|across| {
            let pair = PointSet::from(across).neighbours() & stone.neighbours() & attackers;
            let is_short = |stone| game.liberties(stone).len() <= WEAK_LIBERTIES;
            pair.flood(attackers).components().count() == 2 && pair.iter().any(is_short)
        })
    }

    /// The frame for a fight over `target` within `area`.
    ///
    /// The defender is safe on joining its friends, and with `may_run` on reaching open ground.
    pub(crate) fn frame(
        &self,
        group: &Group,
        aim: Aim,
        target: PointSet,
        area: PointSet,
        may_run: bool,
    ) -> Frame {
        let (game, colour) = (self.game, group.colour);
        let (friends, attackers) = (self.friends(group), game.stones(colour.opponent()));
        let (empty, outside) = (game.empty_points(), game.empty_points() - area);
        // Ground outside is the friends' if it is nearer to them than to the attacker.
        let (mut ours, mut theirs) = (friends, attackers);
        for _ in 0..4 {
            theirs = grown(theirs, empty - ours);
            ours = grown(ours, empty - theirs);
        }
        // Friends with no ground of their own are no refuge.
        let refuge = (ours & outside).flood(ours) - (area & empty);
        let open = outside & high_points(game.size(), 2);
        let exits =
            if may_run { self.at_large(colour, open, OPEN_GROUND) } else { PointSet::new() };
        Frame::walled(game, colour, aim, target, area, refuge, exits)
    }
}

/// The set with its neighbours among `ground`.
pub(crate) fn grown(points: PointSet, ground: PointSet) -> PointSet {
    points | (points.neighbours() & ground)
}

/// The lines between a point and the nearest edge.
pub(crate) fn height(point: Point, size: Size) -> u8 {
    let along = |at: u8, lines: u8| at.min(lines - 1 - at);
    along(point.column(), size.width()).min(along(point.row(), size.height()))
}

fn high_points(size: Size, least: u8) -> PointSet {
    size.points().iter().filter(|&point| height(point, size) >= least).collect()
}

/// The open board: the large areas that are far from every stone, or else the nearest thing.
fn sky(game: &Go) -> PointSet {
    let (empty, high) = (game.empty_points(), high_points(game.size(), 2));
    let stones = game.size().points() - empty;
    let clear = empty - grown(stones, empty);
    let choices = [(clear - grown(grown(stones, empty), empty)) & high, clear, empty];
    let sky = choices.into_iter().find(|sky| sky.len() >= 4).unwrap_or(empty);
    let largest = sky.components().map(|part| part.len()).max().unwrap_or(0);
    let large = sky.components().filter(|part| part.len() >= largest.min(LARGEST_POCKET));
    large.fold(PointSet::new(), |sky, part| sky | part)
}

/// Dijkstra's algorithm from the sky, over empty points and a colour's own stones.
fn confinement(game: &Go, colour: Colour, sky: PointSet) -> Vec<u32> {
    let (size, enemies) = (game.size(), game.stones(colour.opponent()));
    let toll = |point: Point| {
        let pressing = |(steps, weight): &([(i8, i8); 4], u32)| {
            let points = steps.iter().filter_map(|&(right, up)| point.offset(right, up));
            weight * points.filter(|&point| enemies.contains(point)).count() as u32
        };
        PRESSURE.iter().map(pressing).sum::<u32>()
            + u32::from(2_u8.saturating_sub(height(point, size)))
    };
    let mut costs = vec![u32::MAX; STRIDE * STRIDE];
    let mut queue: BinaryHeap<_> = sky.iter().map(|point| Reverse((0, point))).collect();
    while let Some(Reverse((cost, point))) = queue.pop() {
        if cost < costs[slot(point)] {
            costs[slot(point)] = cost;
            for next in size.neighbours(point).filter(|&next| costs[slot(next)] == u32::MAX) {
                match game.stone_at(next) {
                    None => queue.push(Reverse((cost + toll(next), next))),
                    Some(stone) if stone == colour => queue.push(Reverse((cost, next))),
                    Some(_) => {}
                }
            }
        }
    }
    costs
}

fn slot(point: Point) -> usize {
    usize::from(point.row()) * STRIDE + usize::from(point.column())
}
