//! The interface of solvers.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Budget, Facts, Game, Notation, Outcome, Result, Side};

/// The result of best play for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Proved won.
    Win,
    /// Proved lost.
    Loss,
    /// Proved drawn.
    Draw,
    /// Nothing was proved. Running out of budget is never a loss.
    Unknown,
}

impl Verdict {
    /// What a finished game means for `side`.
    #[inline]
    pub fn of(outcome: Outcome, side: Side) -> Verdict {
        match outcome {
            Outcome::Won(winner) if winner == side => Verdict::Win,
            Outcome::Won(_) | Outcome::Lost => Verdict::Loss,
            Outcome::Drawn => Verdict::Draw,
        }
    }

    /// 1 for a win, ½ for a draw and 0 for a loss.
    pub fn score(self) -> Option<f64> {
        match self {
            Verdict::Win => Some(1.0),
            Verdict::Draw => Some(0.5),
            Verdict::Loss => Some(0.0),
            Verdict::Unknown => None,
        }
    }

    /// The same result, for the opponent.
    #[inline]
    #[must_use]
    pub fn reversed(self) -> Verdict {
        match self {
            Verdict::Win => Verdict::Loss,
            Verdict::Loss => Verdict::Win,
            Verdict::Draw | Verdict::Unknown => self,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Win => "win",
            Verdict::Loss => "loss",
            Verdict::Draw => "draw",
            Verdict::Unknown => "unknown",
        })
    }
}

/// A solver's answer, with moves of type `M`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The result for the [side to move](Game::side).
    pub verdict: Verdict,
    /// Legal moves that show the result. A one-player win goes to the end of the game.
    pub line: Vec<M>,
    /// The best move found, even if nothing was proved.
    pub best: Option<M>,
    /// The moves to the end of the game, where that is known.
    pub plies: Option<u32>,
    /// The number of solutions, if they were all [counted](Solver::count).
    pub solutions: Option<u128>,
    /// The positions looked at.
    pub nodes: u64,
    /// What only this game's solver has to say.
    pub facts: Facts,
}

impl<M: Clone> Solution<M> {
    /// An answer whose best move is the first of `line`. Set the other fields as they are known.
    pub fn new(verdict: Verdict, line: Vec<M>, nodes: u64) -> Solution<M> {
        let best = line.first().cloned();
        Solution { verdict, line, best, plies: None, solutions: None, nodes, facts: Facts::new() }
    }

    /// The same answer about `game`, with its moves as text.
    pub fn worded<G: Notation<Move = M>>(self, game: &G) -> Solution<String> {
        let Solution { verdict, line, best, plies, solutions, nodes, facts } = self;
        let (line, best) = (game.line_text(&line), best.map(|mv| game.move_text(mv)));
        Solution { verdict, line, best, plies, solutions, nodes, facts }
    }
}

/// A goal that a [`Solver`] had to guess.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Assumption<M> {
    /// In words, such as "kill the group at C3". It is empty if none was found.
    pub goal: String,
    /// A move that does nothing, which must fail under a goal worth setting.
    pub pass: Option<M>,
}

/// A search that proves results. It sees the whole position, hidden cards included, and
/// [waives claims](Game::waive_claims).
pub trait Solver<G: Game>: Send {
    /// Proves the result for the side to move, or answers [`Verdict::Unknown`].
    fn solve(&mut self, game: &G, budget: &Budget) -> Solution<G::Move>;

    /// Solves the position after `line`, for the side to move there, with the question that
    /// `start` poses.
    ///
    /// That matters where the question is not simply who wins, as in a Go problem or a win in
    /// three. An illegal line gives [`Verdict::Unknown`].
    fn solve_after(&mut self, start: &G, line: &[G::Move], budget: &Budget) -> Solution<G::Move> {
        let mut game = start.clone();
        game.waive_claims();
        match line.iter().try_for_each(|&mv| game.play(mv)) {
            Ok(()) => self.solve(&game, budget),
            Err(_) => Solution::new(Verdict::Unknown, Vec::new(), 0),
        }
    }

    /// Solves a one-player game and counts its solutions, or answers `None` if this solver
    /// cannot count.
    fn count(&mut self, _game: &G, _budget: &Budget) -> Option<Solution<G::Move>> {
        None
    }

    /// The moves that `verify` must refute to call a puzzle's answer the only
    /// one. The default is every legal move.
    ///
    /// A solver may leave out those that its question rules out, or give none in a game where
    /// any way of winning will do.
    fn rival_moves(&mut self, game: &G) -> Vec<G::Move> {
        game.moves()
    }

    /// The goal that this solver has to guess for `start`, or `None` if its options state the
    /// goal or the goal is simply to win. [`solve_after`](Solver::solve_after) asks about the same.
    fn assumption(&mut self, _start: &G, _budget: &Budget) -> Option<Assumption<G::Move>> {
        None
    }

    /// Says that a person will read the lines, so that a short one is worth some more time.
    /// A batch leaves this out.
    fn prefer_short_lines(&mut self) {}

    /// Tests that the solver's question can be asked of this position.
    ///
    /// # Errors
    /// Why not, such as a target that holds no stone. Solving then gives [`Verdict::Unknown`].
    fn accepts(&self, _game: &G) -> Result<()> {
        Ok(())
    }
}
