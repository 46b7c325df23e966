//! Guessing what a problem asks: the readings of a position, each with how likely it is.

use super::enclosure::{Enclosure, Group, grown, height};
use super::frame::{Aim, Frame};
use super::question::{Given, Goal};
use crate::{Colour, Go, PointSet};

/// Stones count as shut in above each of these confinements, with the weight of that view.
const TOLERANCES: [(u32, f32); 3] = [(5, 1.0), (1, 0.6), (11, 0.7)];

/// How likely other questions are, beside that of a group's life inside its wall.
const WHOLE_GROUP: f32 = 0.55;
const EVERY_STONE: f32 = 0.3;
const ONE_CHAIN: f32 = 0.7;
const CHASE: f32 = 0.3;
const MAY_RUN: f32 = 0.6;

/// In a narrower region, the attacker's stones reach safety too soon.
const MARGIN: usize = 2;

/// One reading of what a problem asks.
#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub(crate) goal: Goal,
    pub(crate) frame: Frame,
    /// How much is at stake, discounted by how far-fetched the reading is.
    pub(crate) weight: f32,
}

/// The readings that agree with what the caller gave, the likeliest first.
pub(crate) fn candidates(game: &Go, given: &Given) -> Vec<Candidate> {
    let mut list = Candidates { game, given, enclosure: Enclosure::new(game), found: Vec::new() };
    match given.target {
        Some(target) => list.add_for_target(target),
        None => Colour::BOTH.into_iter().for_each(|colour| list.add_for_colour(colour)),
    }
    list.found.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let mut distinct: Vec<Candidate> = Vec::new();
    for candidate in list.found {
        if distinct.iter().all(|known| known.frame != candidate.frame) {
            distinct.push(candidate);
        }
    }
    distinct
}

struct Candidates<'a> {
    game: &'a Go,
    given: &'a Given,
    enclosure: Enclosure<'a>,
    found: Vec<Candidate>,
}

impl Candidates<'_> {
    fn add_for_target(&mut self, marks: PointSet) {
        let Some(colour) = marks.first().and_then(|point| self.game.stone_at(point)) else {
            return;
        };
        let target = marks.flood(self.game.stones(colour));
        let group = self.enclosure.group_of(colour, target, TOLERANCES[0].0);
        let is_at_large = !(self.enclosure.outer(colour, TOLERANCES[0].0) & target).is_empty();
        let is_short_of_breath = self.fewest_liberties(target) <= 3;
        match self.given.goal {
            Some(Goal::Connect | Goal::Cut) => self.add_link(colour, target, 1.0),
            Some(Goal::Capture | Goal::Escape) if is_at_large || is_short_of_breath => {
                self.add_chase(colour, target, 1.0);
            }
            Some(Goal::Capture | Goal::Escape) => {
                self.add_enclosed(&group, Aim::Stones, target, 1.0)
            }
            None if is_at_large && is_short_of_breath => self.add_chase(colour, target, 1.0),
            Some(Goal::Kill | Goal::Live) | None => {
                self.add_enclosed(&group, Aim::Life, target, 1.0)
            }
        }
    }

    fn add_for_colour(&mut self, colour: Colour) {
        let stones = self.game.stones(colour);
        for (tolerance, likelihood) in TOLERANCES {
            for group in self.enclosure.groups(colour, tolerance) {
                let weight = likelihood * self.stake(&group);
                self.add_enclosed(&group, Aim::Life, group.stones, weight);
                let chains = || group.stones.components().filter(|chain| chain.len() > 1);
                // Where a part lives anyway, the problem may be to save the whole.
                if chains().count() > 1 {
                    let all = chains().fold(PointSet::new(), |all, chain| all | chain);
                    self.add_enclosed(&group, Aim::Stones, all, weight * WHOLE_GROUP);
                }
                if group.stones.components().count() > chains().count().max(1) {
                    self.add_enclosed(&group, Aim::Stones, group.stones, weight * EVERY_STONE);
                }
                for chain in group.stones.components() {
                    let share = chain.len() as f32 / group.stones.len() as f32;
                    self.add_enclosed(&group, Aim::Stones, chain, weight * share * ONE_CHAIN);
                }
            }
        }
        for chain in stones.components() {
            if self.fewest_liberties(chain) <= 3 {
                self.add_chase(colour, chain, CHASE * chain.len() as f32);
            }
        }
        if matches!(self.given.goal, Some(Goal::Connect | Goal::Cut)) {
            let chains: Vec<_> = stones.components().collect();
            for (index, &one) in chains.iter().enumerate() {
                let near = self.widened(one, 4);
                for &other in chains[..index].iter().filter(|&&other| !(other & near).is_empty()) {
                    self.add_link(colour, one | other, one.len().min(other.len()) as f32);
                }
            }
        }
    }

    /// Problems are about groups that are large, well shut in, and near the edge.
    fn stake(&self, group: &Group) -> f32 {
        let points = || group.stones.iter();
        let freest = points().map(|point| self.enclosure.confinement(group.colour, point)).min();
        let lowest = points().map(|point| height(point, self.game.size())).min();
        let shut_in = (freest.unwrap_or(0).min(12) as f32 + 4.0) / 16.0;
        let room = (self.enclosure.inside(group) & self.game.empty_points()).len() as f32;
        (group.stones.len() as f32 + 0.2 * room)
            * shut_in
            * if lowest > Some(2) { 0.6 } else { 1.0 }
    }

    fn add_enclosed(&mut self, group: &Group, aim: Aim, target: PointSet, weight: f32) {
        let area = self.given.region.unwrap_or_else(|| self.enclosure.area(group, MARGIN));
        let goals =
            if aim == Aim::Life { [Goal::Live, Goal::Kill] } else { [Goal::Escape, Goal::Capture] };
        // For one chain the two aims are the same, and so is the search.
        let aim = if target.components().count() == 1 { Aim::Life } else { aim };
        for (may_run, likelihood) in [(false, 1.0), (true, MAY_RUN)] {
            let frame = self.enclosure.frame(group, aim, target, area, may_run);
            self.add(goals, frame, weight * likelihood);
        }
    }

    fn add_chase(&mut self, colour: Colour, target: PointSet, weight: f32) {
        let area = self.given.region.unwrap_or(self.game.size().points());
        let liberties = (self.fewest_liberties(target) + 2).min(100) as u8;
        let frame = Frame::open(self.game, colour, Aim::Chase { liberties }, target, area);
        self.add([Goal::Escape, Goal::Capture], frame, weight);
    }

    fn add_link(&mut self, colour: Colour, target: PointSet, weight: f32) {
        let chains = || target.components();
        // The ground between the chains: near two of them at once, and then a margin.
        let between = |reach: usize| {
            let halos = chains().map(|chain| self.widened(chain, reach));
            halos.fold([PointSet::new(); 2], |[one, two], halo| [one | halo, two | (one & halo)])[1]
        };
        let is_spanned = |&reach: &usize| {
            chains().all(|chain| !(self.widened(chain, 1) & between(reach)).is_empty())
        };
        let reach = (1..50).find(is_spanned).unwrap_or(1);
        let area = self.given.region.unwrap_or_else(|| self.widened(between(reach), 2));
        let frame = Frame::open(self.game, colour, Aim::Link, target, area);
        self.add([Goal::Connect, Goal::Cut], frame, weight);
    }

    /// `goals` are the defender's and the attacker's.
    fn add(&mut self, goals: [Goal; 2], frame: Frame, weight: f32) {
        let goal = goals[usize::from(frame.defender != self.game.to_move())];
        let is_in_region = self.given.target.is_some() || !(frame.target & frame.region).is_empty();
        if is_in_region
            && !frame.target.is_empty()
            && self.given.goal.is_none_or(|given| given == goal)
        {
            self.found.push(Candidate { goal, frame, weight });
        }
    }

    fn widened(&self, points: PointSet, steps: usize) -> PointSet {
        (0..steps).fold(points, |points, _| grown(points, self.game.size().points()))
    }

    fn fewest_liberties(&self, chains: PointSet) -> usize {
        let liberties = |chain: PointSet| (chain.neighbours() & self.game.empty_points()).len();
        chains.components().map(liberties).min().unwrap_or(0)
    }
}
