//! A right line, position by position.

use parlour_core::Game;
use parlour_kit::Problem;

use crate::problems::question::{Given, Goal};
use crate::{Colour, Go, Move, Point, PointSet};

/// Only so many moves of a line are read.
const MOST_PLIES: usize = 32;

pub(crate) struct Story {
    pub(super) learner: Colour,
    /// If the problem states it.
    pub(super) goal: Option<Goal>,
    /// The opponent's answers to wrong first moves.
    pub(super) refutations: PointSet,
    moves: Vec<Move>,
    /// One more than the moves.
    positions: Vec<Go>,
}

/// One of the learner's stones.
pub(super) struct Turn<'a> {
    pub(super) ply: usize,
    pub(super) point: Point,
    pub(super) before: &'a Go,
    pub(super) after: &'a Go,
    pub(super) learner: Colour,
    pub(super) opponent: Colour,
}

impl Story {
    /// A line for the side to move. It is read as far as it is legal.
    pub(crate) fn new(
        start: &Go,
        line: &[Move],
        goal: Option<Goal>,
        refutations: PointSet,
    ) -> Story {
        let (mut positions, mut game) = (vec![start.clone()], start.clone());
        for &mv in line.iter().take(MOST_PLIES) {
            if game.play(mv).is_err() {
                break;
            }
            positions.push(game.clone());
        }
        let moves = line[..positions.len() - 1].to_vec();
        Story { learner: start.to_move(), goal, refutations, moves, positions }
    }

    pub(super) fn of(problem: &Problem<Go>) -> Story {
        let (tree, solution) = (&problem.tree, &problem.solution);
        // The opponent may move first.
        let waits = usize::from(problem.start.side() != problem.learner);
        let (opening, line) = solution.split_at(waits.min(solution.len()));
        let root = opening.first().and_then(|&mv| tree.child(0, mv)).unwrap_or(0);
        let wrong = tree[root].children.iter().filter(|&&child| tree[child].right_line.is_none());
        let replies = wrong.flat_map(|&child| &tree[child].children);
        let refutations = replies.filter_map(|&reply| tree[reply].mv?.point()).collect();
        let goal = Given::from_options(&problem.puzzle.terms).ok().and_then(|given| given.goal);
        Story::new(&problem.after(opening), line, goal, refutations)
    }

    pub(super) fn turns(&self) -> impl Iterator<Item = Turn<'_>> {
        (0..self.moves.len()).step_by(2).filter_map(|ply| {
            Some(Turn {
                ply,
                point: self.moves[ply].point()?,
                before: &self.positions[ply],
                after: &self.positions[ply + 1],
                learner: self.learner,
                opponent: self.learner.opponent(),
            })
        })
    }

    /// The stone that was played at a ply.
    pub(super) fn stone(&self, ply: usize) -> Option<Point> {
        self.moves.get(ply)?.point()
    }

    pub(super) fn end(&self) -> &Go {
        &self.positions[self.moves.len()]
    }

    /// Whether the problem has this goal, or states none.
    pub(super) fn may_be(&self, goal: Goal) -> bool {
        self.goal.is_none_or(|stated| stated == goal)
    }
}

impl Turn<'_> {
    /// The opponent's stones that it takes off.
    pub(super) fn captured(&self) -> PointSet {
        self.before.stones(self.opponent) - self.after.stones(self.opponent)
    }

    /// The stones of a colour next to it, before it is played.
    pub(super) fn beside(&self, colour: Colour) -> PointSet {
        PointSet::from(self.point).neighbours() & self.before.stones(colour)
    }

    /// The stones of a colour on its diagonals.
    pub(super) fn diagonal(&self, colour: Colour) -> PointSet {
        self.before.size().diagonals(self.point).collect::<PointSet>() & self.before.stones(colour)
    }
}

/// The position after a stone of `colour`, if that is legal.
pub(super) fn with_stone(game: &Go, colour: Colour, point: Point) -> Option<Go> {
    let mut next = if game.to_move() == colour { game.clone() } else { game.with_turn(colour) };
    next.play(Move::Place(point)).ok().map(|()| next)
}

/// The chains of a colour that touch any of `points`, each as one of its stones.
pub(super) fn chains_by(game: &Go, colour: Colour, points: PointSet) -> Vec<Point> {
    let stones = game.stones(colour);
    let chains = (points.neighbours() & stones).flood(stones).components();
    chains.filter_map(|chain| chain.first()).collect()
}
