//! Finding the local fight that a move of a whole game has missed.
//!
//! Playouts point to the stones whose fate is open, and the problem solver proves it. A proof
//! counts only if playouts also value the fight above the move, which may have been a threat or a
//! larger gain elsewhere.

use std::cmp::Reverse;

use parlour_core::{Budget, Meter, Notation, Rng, Solver, Verdict};
use parlour_kit::{Line, Puzzle, verify};

use super::players::{Ownership, expected_lead};
use crate::problems::question::Goal;
use crate::problems::solve::{Analysis, GoSolver};
use crate::rules::{Colour, Go, Move, PointSet};

const SURVEY_PLAYOUTS: u64 = 64;
const VALUE_PLAYOUTS: u64 = 200;

/// The solver's nodes for a first look at the move, and for each whole proof.
const GLANCE: u64 = 3000;
const PROOF: u64 = 30_000;

const MOST_FIGHTS: usize = 3;

/// A point that neither side holds this firmly is still in play.
const FIRM_HOLD: f32 = 0.8;

/// A group with more empty points in play around it is not shut in.
const MOST_ROOM: usize = 14;

/// The fewest stones of a group that lives or dies, and of a chain that is chased.
const SMALLEST_GROUP: usize = 4;
const SMALLEST_CHAIN: usize = 2;

/// The points by which the right move must beat the one played.
const LEAST_GAIN: f32 = 5.0;

/// The right line is cut to this many moves.
const LONGEST_ANSWER: usize = 5;

#[derive(Clone, Copy)]
struct Fight {
    goal: Goal,
    target: PointSet,
}

/// A verified puzzle of a fight that the legal move `played` loses outright, and another wins.
pub(crate) fn missed_fight(game: &Go, played: Move, budget: &Budget) -> Option<Puzzle> {
    let (mut rng, mut meter) = (Rng::new(game.situation_key()), Meter::new(budget));
    let game = game.with_turn(game.to_move());
    let ownership = Ownership::estimate(&game, SURVEY_PLAYOUTS, &mut rng, &mut meter);
    let mut fights = open_fights(&game, &ownership);
    fights.sort_by_key(|fight| Reverse(fight.target.len()));
    let missed = |fight: &Fight| fight.missed(&game, played, &mut rng, &mut meter);
    fights.iter().take(MOST_FIGHTS).find_map(missed)
}

fn open_fights(game: &Go, ownership: &Ownership) -> Vec<Fight> {
    let points = game.size().points().iter();
    let in_play: PointSet =
        points.filter(|&at| ownership.hold(Colour::Black, at).abs() < FIRM_HOLD).collect();
    let (empty, mover) = (game.empty_points(), game.to_move());
    let mut fights = Vec::new();
    for (colour, for_life, in_a_chase) in
        [(mover, Goal::Live, Goal::Escape), (mover.opponent(), Goal::Kill, Goal::Capture)]
    {
        let stones = game.stones(colour);
        let groups = (in_play.components().filter(|area| (*area & empty).len() <= MOST_ROOM))
            .map(|area| (area & stones).flood(stones))
            .filter(|group| group.len() >= SMALLEST_GROUP);
        fights.extend(groups.map(|target| Fight { goal: for_life, target }));
        let chains = (in_play & stones).flood(stones).components();
        let chased = chains.filter(|chain| {
            chain.len() >= SMALLEST_CHAIN && (chain.neighbours() & empty).len() <= 2
        });
        fights.extend(chased.map(|target| Fight { goal: in_a_chase, target }));
    }
    fights
}

impl Fight {
    fn missed(self, game: &Go, played: Move, rng: &mut Rng, meter: &mut Meter) -> Option<Puzzle> {
        let mut solver = GoSolver::new().with_goal(self.goal).with_target(self.target);
        let refutation = solver.solve_after(game, &[played], &meter.remaining().capped(GLANCE));
        meter.charge(refutation.nodes);
        if refutation.verdict != Verdict::Win {
            return None;
        }
        let analysis = solver.analyse(game, &meter.remaining().capped(PROOF)).ok()?;
        meter.charge(analysis.nodes);
        let &answer = analysis.line.first()?;
        if analysis.verdict != Verdict::Win
            || !analysis.is_exhaustive
            || analysis.working.contains(&played)
        {
            return None;
        }
        let [right, wrong] =
            [answer, played].map(|mv| expected_lead(game, mv, VALUE_PLAYOUTS, rng, meter));
        if right? - wrong? < LEAST_GAIN {
            return None;
        }
        let failure: Vec<_> =
            [played].into_iter().chain(refutation.line.first().copied()).collect();
        let puzzle = compose(game, &analysis, &failure)?;
        let mut judge = GoSolver::from_options(&puzzle.terms).ok()?;
        let findings = verify(&puzzle, &mut judge, &meter.remaining().capped(PROOF)).ok()?;
        findings.is_empty().then_some(puzzle)
    }
}

fn compose(game: &Go, analysis: &Analysis, failure: &[Move]) -> Option<Puzzle> {
    let question = analysis.assumed;
    let largest = question.target.components().max_by_key(PointSet::len)?;
    let mut puzzle = Puzzle::new(game);
    puzzle.goal = question.goal.worded(largest.first()?);
    puzzle.terms = question.to_options();
    puzzle.comment = "The game went wrong here. Find the better move.".to_owned();
    // A right line ends on the learner's move.
    let length = (analysis.line.len().min(LONGEST_ANSWER) - 1) | 1;
    let answer = &analysis.line[..length];
    let others = analysis.working.chunks(1).filter(|other| other[0] != answer[0]);
    let right = [answer].into_iter().chain(others);
    puzzle.lines = right.map(|line| Line::right(game.line_text(line), "That works.")).collect();
    puzzle
        .lines
        .push(Line::wrong(game.line_text(failure), "That was played in the game, and fails."));
    Some(puzzle)
}
