//! What the tutor's rules ask about a position.

use parlour_core::Game;

use crate::rules::{Colour, Go, Point, PointSet};

/// The largest space that one well-placed stone can keep to one eye.
const LARGEST_EYE: usize = 6;

/// A move that a rule suggests.
pub(super) struct Candidate {
    pub(super) point: Point,
    /// The stones that it concerns.
    pub(super) stones: PointSet,
    /// The highest wins among one rule's candidates.
    pub(super) worth: usize,
}

impl Candidate {
    /// A candidate that is worth as much as the stones at stake.
    pub(super) fn new(point: Point, stones: PointSet) -> Candidate {
        Candidate { point, stones, worth: stones.len() }
    }
}

pub(super) struct Chain {
    pub(super) stones: PointSet,
    pub(super) liberties: PointSet,
    /// Any one of its stones.
    pub(super) anchor: Point,
}

/// One side's stones, and the position with that side to move.
pub(super) struct Chains {
    pub(super) game: Go,
    pub(super) stones: PointSet,
    pub(super) chains: Vec<Chain>,
    /// The empty regions that only these stones border.
    pub(super) territory: PointSet,
}

pub(super) struct Context<'a> {
    pub(super) game: &'a Go,
    pub(super) own: Chains,
    pub(super) enemy: Chains,
    /// The legal points that are neither suicides nor the mover's eyes.
    pub(super) allowed: PointSet,
}

impl Context<'_> {
    pub(super) fn new(game: &Go) -> Context<'_> {
        let legal: PointSet = game
            .moves()
            .into_iter()
            .filter_map(|mv| mv.point())
            .filter(|&point| !game.is_allowed_suicide(point))
            .collect();
        let (own, enemy) = (game.to_move(), game.to_move().opponent());
        let allowed = legal - game.eyes(own);
        Context { game, own: Chains::new(game, own), enemy: Chains::new(game, enemy), allowed }
    }
}

impl Chains {
    fn new(game: &Go, colour: Colour) -> Chains {
        let stones = game.stones(colour);
        let chain = |stones: PointSet| {
            let anchor = stones.first()?;
            Some(Chain { stones, liberties: game.liberties(anchor), anchor })
        };
        let chains = stones.components().filter_map(chain).collect();
        let territory = game.score_without(PointSet::new()).territory(colour);
        Chains { game: game.with_turn(colour), stones, chains, territory }
    }

    pub(super) fn with_liberties(&self, count: usize) -> impl Iterator<Item = &Chain> {
        self.chains.iter().filter(move |chain| chain.liberties.len() == count)
    }

    /// The chains that have `point` as a liberty.
    pub(super) fn touching(&self, point: Point) -> impl Iterator<Item = &Chain> {
        self.chains.iter().filter(move |chain| chain.liberties.contains(point))
    }

    /// The position after this side plays at `point`, if it may.
    pub(super) fn after(&self, point: Point) -> Option<Go> {
        (self.game.check(point.into()).is_ok() && !self.game.is_allowed_suicide(point))
            .then(|| self.game.after(point.into()))
    }

    /// Whether this side can play at `point` without being captured or laddered.
    pub(super) fn is_safe(&self, point: Point) -> bool {
        self.after(point).is_some_and(|game| !game.is_laddered(point))
    }

    /// The points where `attacker` can put two of these chains in atari, and not be in atari.
    pub(super) fn double_ataris(&self, attacker: &Chains) -> Vec<Candidate> {
        let fork = |point| {
            let victims = || self.touching(point).filter(|chain| chain.liberties.len() == 2);
            let stands =
                || attacker.after(point).is_some_and(|game| game.liberties(point).len() > 1);
            (victims().count() >= 2 && stands()).then(|| Candidate::new(point, union(victims())))
        };
        self.with_liberties(2).flat_map(|chain| chain.liberties.iter()).filter_map(fork).collect()
    }

    /// The points that are the only link between two of these chains, where `attacker` already
    /// has a stone close by and can safely play.
    pub(super) fn cutting_points(&self, attacker: &Chains) -> Vec<Candidate> {
        let size = self.game.size();
        let cut = |point| {
            let mut chains = self.touching(point);
            let (one, other) = (chains.next()?, chains.next()?);
            let mut close = size.neighbours(point).chain(size.diagonals(point));
            let is_cut = (one.liberties & other.liberties).len() == 1
                && size.line(point) > 1
                && close.any(|near| attacker.stones.contains(near))
                && attacker.is_safe(point);
            is_cut.then(|| Candidate::new(point, one.stones | other.stones))
        };
        (self.stones.neighbours() & self.game.empty_points()).iter().filter_map(cut).collect()
    }

    /// The points that decide whether a group's only eye space makes one eye or two.
    pub(super) fn vital_points(&self) -> Vec<Candidate> {
        let vital = |space: PointSet| {
            let wall = (space.neighbours() & self.stones).flood(self.stones);
            let links = |point| (PointSet::from(point).neighbours() & space).len();
            let most = space.iter().map(links).max()?;
            let mut centres = space.iter().filter(|&point| links(point) == most);
            let (centre, is_alone) = (centres.next()?, centres.next().is_none());
            let has_other_eye = !((wall.neighbours() & self.territory) - space).is_empty();
            let is_unsettled = is_alone && most + 2 >= space.len() && !has_other_eye;
            is_unsettled.then(|| Candidate::new(centre, wall))
        };
        let spaces = self.territory.components();
        spaces.filter(|space| (3..=LARGEST_EYE).contains(&space.len())).filter_map(vital).collect()
    }
}

fn union<'a>(chains: impl Iterator<Item = &'a Chain>) -> PointSet {
    chains.fold(PointSet::new(), |stones, chain| stones | chain.stones)
}

/// A candidate for each of a chain's `points` that `works`.
pub(super) fn candidates_for<'a>(
    chains: impl Iterator<Item = &'a Chain>,
    points: impl Fn(&Chain) -> PointSet,
    works: impl Fn(&Chain, Point) -> bool,
) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for chain in chains {
        let working = points(chain).iter().filter(|&point| works(chain, point));
        candidates.extend(working.map(|point| Candidate::new(point, chain.stones)));
    }
    candidates
}

pub(super) fn liberties(chain: &Chain) -> PointSet {
    chain.liberties
}

/// A chain's liberties and the points next to them.
pub(super) fn surroundings(chain: &Chain) -> PointSet {
    chain.liberties | chain.liberties.neighbours()
}
