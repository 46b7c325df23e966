//! A learner's try at a puzzle.

use super::judge::judge;
use crate::{Present, Puzzle, Refusal, Session};
use parlour_core::{Budget, Result, Side, Solver, Verdict};

/// The solver's budget for an opponent's first move that no line gives.
const OPENING_NODES: u64 = 200_000;

/// How an attempt stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It is the learner's move.
    Going,
    /// The goal is reached.
    Solved,
    /// The goal is missed.
    Failed,
}

/// The response to a learner's move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Response<M> {
    /// The opponent's moves, already played.
    pub replies: Vec<M>,
    /// How the attempt stands after them.
    pub progress: Progress,
    /// Whether the move was in the puzzle's lines. If not, the solver answered.
    pub is_listed: bool,
    /// The comment of the line that ends here, if one does.
    pub comment: String,
}

impl<M> Response<M> {
    /// The same answer with its replies, which are played from `game`, as text.
    pub fn worded<G: Present<Move = M>>(self, game: &G) -> Response<String> {
        let Response {
            replies,
            progress,
            is_listed,
            comment,
        } = self;
        Response {
            replies: game.line_text(&replies),
            progress,
            is_listed,
            comment,
        }
    }
}

/// A learner's try at a [`Puzzle`]. It answers from the puzzle's lines, and with a solver once
/// the learner leaves them.
///
/// An unlisted move is right if the solver proves it so. That solves a two-player puzzle at
/// once; a one-player puzzle must be played out.
///
/// ```
/// use parlour_kit::{Attempt, Progress, Puzzle};
/// use parlour_core::Budget;
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kit/nim.rs")); }
/// # use nim::*;
///
/// let puzzle = Puzzle::new::<Nim>(&nim(6));
/// let mut attempt = Attempt::new(&puzzle, Some(Box::new(Formula)))?;
/// assert_eq!(attempt.play(1, &Budget::new())?.progress, Progress::Failed);
/// attempt.restart();
/// assert_eq!(attempt.play(2, &Budget::new())?.progress, Progress::Solved);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Attempt<G: Present> {
    puzzle: Puzzle,
    lines: Vec<Vec<G::Move>>,
    learner: Side,
    session: Session<G>,
    progress: Progress,
    solver: Option<Box<dyn Solver<G>>>,
}

impl<G: Present> Attempt<G> {
    /// Starts an attempt. If the opponent moves first, that move is played.
    ///
    /// Give a solver made with the puzzle's [terms](Puzzle::terms). With none, a move that
    /// leaves the lines fails unless it wins the game.
    ///
    /// # Errors
    /// The puzzle does not pass its [check](Puzzle::check).
    pub fn new(puzzle: &Puzzle, solver: Option<Box<dyn Solver<G>>>) -> Result<Attempt<G>> {
        puzzle.check::<G>()?;
        let start = puzzle.start::<G>()?;
        let mut attempt = Attempt {
            lines: puzzle.line_moves(&start)?,
            learner: puzzle.learner(&start)?,
            puzzle: puzzle.clone(),
            session: Session::new(start),
            progress: Progress::Going,
            solver,
        };
        attempt.restart();
        Ok(attempt)
    }

    /// Goes back to the learner's first move.
    pub fn restart(&mut self) {
        self.session.rewind();
        self.progress = Progress::Going;
        self.follow_lines();
        while self.is_opponents_turn()
            && let Some(mv) = self.judge(&Budget::new().with_nodes(OPENING_NODES)).1
            && self.session.play(mv).is_ok()
        {}
    }

    /// The game so far.
    pub fn session(&self) -> &Session<G> {
        &self.session
    }

    /// The learner's side.
    pub fn learner(&self) -> Side {
        self.learner
    }

    /// How the attempt stands.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// A right move from here: from the lines, or else proved by the solver.
    pub fn hint(&mut self, budget: &Budget) -> Option<G::Move> {
        let played = self.session.moves();
        if let Some(line) = self
            .line_beyond()
            .filter(|&line| self.puzzle.lines[line].right)
        {
            return Some(self.lines[line][played.len()]);
        }
        let solution = self
            .solver
            .as_mut()?
            .solve_after(self.session.start(), played, budget);
        solution.best.filter(|_| solution.verdict == Verdict::Win)
    }

    /// Plays the learner's move, and the answer to it.
    ///
    /// # Errors
    /// The move is illegal, or the attempt has ended. Neither counts against the learner.
    pub fn play(
        &mut self,
        mv: G::Move,
        budget: &Budget,
    ) -> Result<Response<G::Move>, Refusal<G::Illegal>> {
        if self.progress != Progress::Going {
            return Err(Refusal::Ended);
        }
        self.session.play(mv)?;
        let replies_from = self.session.moves().len();
        let is_listed = self
            .lines
            .iter()
            .any(|line| line.starts_with(self.session.moves()));
        let mut comment = String::new();
        if is_listed {
            self.follow_lines();
            if let Some(line) = self.line_ending_here().map(|line| &self.puzzle.lines[line]) {
                comment = line.comment.to_string();
                if self
                    .line_beyond()
                    .is_none_or(|next| line.right && !self.puzzle.lines[next].right)
                {
                    self.progress = if line.right {
                        Progress::Solved
                    } else {
                        Progress::Failed
                    };
                }
            }
        } else {
            self.progress = self.consult_solver(budget);
        }
        if self.progress == Progress::Going && self.finish_if_obvious() {
            self.progress = Progress::Solved;
        }
        let replies = self.session.moves()[replies_from..].to_vec();
        Ok(Response {
            replies,
            progress: self.progress,
            is_listed,
            comment,
        })
    }

    /// The first line that `fits`, a right one if there is any.
    fn best_line(&self, fits: impl Fn(&[G::Move]) -> bool) -> Option<usize> {
        let fitting = (0..self.lines.len()).filter(|&line| fits(&self.lines[line]));
        fitting.min_by_key(|&line| !self.puzzle.lines[line].right)
    }

    fn line_beyond(&self) -> Option<usize> {
        let played = self.session.moves();
        self.best_line(|line| line.len() > played.len() && line.starts_with(played))
    }

    fn line_ending_here(&self) -> Option<usize> {
        self.best_line(|line| line == self.session.moves())
    }

    fn is_opponents_turn(&self) -> bool {
        self.session.status().turn() == Some(self.learner.opponent())
    }

    /// Plays the opponent's moves from the lines, but not from a right end into a wrong line.
    fn follow_lines(&mut self) {
        let is_right = |line: usize| self.puzzle.lines[line].right;
        while self.is_opponents_turn()
            && let Some(line) = self.line_beyond()
            && (is_right(line) || !self.line_ending_here().is_some_and(is_right))
            && self
                .session
                .play(self.lines[line][self.session.moves().len()])
                .is_ok()
        {}
    }

    fn consult_solver(&mut self, budget: &Budget) -> Progress {
        let (verdict, mut reply) = self.judge(budget);
        let is_solitaire = G::SIDES.len() == 1;
        let is_right = match verdict {
            Verdict::Win => true,
            // Where a draw or a ko is the best there is, it is the goal.
            Verdict::Draw => self.solver.as_deref_mut().is_some_and(|solver| {
                let start = self.session.start();
                judge(solver, start, &[], self.learner, budget).0 == Verdict::Draw
            }),
            Verdict::Loss | Verdict::Unknown => false,
        };
        if is_right && (!is_solitaire || self.session.status().is_over()) {
            return Progress::Solved;
        }
        while self.is_opponents_turn() && reply.is_some_and(|mv| self.session.play(mv).is_ok()) {
            reply = if self.is_opponents_turn() {
                self.judge(budget).1
            } else {
                None
            };
        }
        let can_go_on = self.session.status().turn() == Some(self.learner);
        let is_open = is_right || (verdict == Verdict::Unknown && self.solver.is_some());
        if can_go_on && is_open {
            Progress::Going
        } else {
            Progress::Failed
        }
    }

    fn judge(&mut self, budget: &Budget) -> (Verdict, Option<G::Move>) {
        let Some(solver) = self.solver.as_deref_mut() else {
            let outcome = self.session.status().outcome();
            return (
                outcome.map_or(Verdict::Unknown, |end| Verdict::of(end, self.learner)),
                None,
            );
        };
        judge(
            solver,
            self.session.start(),
            self.session.moves(),
            self.learner,
            budget,
        )
    }

    fn finish_if_obvious(&mut self) -> bool {
        let finish = self.session.game().obvious_finish();
        finish.is_some_and(|moves| moves.into_iter().all(|mv| self.session.play(mv).is_ok()))
    }
}
