//! A learner's try at a puzzle.

use std::sync::{Arc, Mutex};

use parlour_core::{Budget, Game, Meter, Result, Side, Solver, Verdict, locked};
use parlour_diagram::Mark;

use super::comment::Comment;
use super::definition::Puzzle;
use super::judge::{Allowance, Judge, Proofs};
use super::problem::Problem;
use super::response::{Grounds, Progress, Response};
use super::ruling::Ruling;
use crate::present::Present;
use crate::session::{Refusal, Session};

/// A refutation by the solver shows this many moves at most.
const LONGEST_REFUTATION: usize = 5;

/// The solver, which the copies of an attempt share, and what it has proved.
type Prover<G> = Mutex<(Box<dyn Solver<G>>, Proofs<<G as Game>::Move>)>;

/// A learner's try at a [`Puzzle`].
///
/// The puzzle's lines rule: a move on no right line but on a wrong one is a miss, and the rest of
/// that line is played as its refutation. An unlisted move is right only if the solver proves it
/// so, under the goal that the puzzle states or one that is shown to agree with its lines. That
/// solves a two-player puzzle at once; a one-player puzzle must be played out.
///
/// Only the methods that take a budget search. A copy is cheap, and can do so on another thread.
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
#[derive(Clone)]
pub struct Attempt<G: Present> {
    problem: Arc<Problem<G>>,
    prover: Option<Arc<Prover<G>>>,
    session: Session<G>,
    /// The branch at the start and after each move, as far as the moves are listed.
    path: Vec<usize>,
    /// The opponent's moves before the learner's first.
    opening: Vec<G::Move>,
    progress: Progress,
}

impl<G: Present> Attempt<G> {
    /// Starts an attempt. If the lines give the opponent a first move, that is played.
    ///
    /// Give a solver made with the puzzle's [terms](Puzzle::terms). With none, a move that
    /// leaves the lines fails unless it wins the game.
    ///
    /// # Errors
    /// The puzzle does not pass its [check](Puzzle::check).
    pub fn new(puzzle: &Puzzle, solver: Option<Box<dyn Solver<G>>>) -> Result<Attempt<G>> {
        let problem = Problem::<G>::new(puzzle)?;
        let mut attempt = Attempt {
            prover: solver.map(|solver| Arc::new(Mutex::new((solver, Proofs::new())))),
            session: Session::new(problem.start.clone()),
            path: vec![0],
            opening: problem.tree.moves_to(problem.first_choice()),
            progress: Progress::Going,
            problem: Arc::new(problem),
        };
        attempt.restart();
        Ok(attempt)
    }

    /// Goes back to the learner's first move.
    pub fn restart(&mut self) {
        self.replay(self.opening.clone());
        self.progress = match self.is_opponents_turn() {
            true => Progress::Opening,
            false => Progress::Going,
        };
    }

    /// Has the solver make the opponent's first move, where no line gives it.
    pub fn open(&mut self, budget: &Budget) {
        if self.progress != Progress::Opening {
            return;
        }
        while self.is_opponents_turn() {
            let best = self.consult(budget, |judge, line| judge.prove(line).line);
            let mut moves = best.into_iter().flatten().chain(self.session.game().moves());
            if moves.next().is_none_or(|mv| self.advance(mv).is_err()) {
                break;
            }
        }
        self.opening = self.session.moves().to_vec();
        self.progress = Progress::Going;
    }

    /// The puzzle.
    pub fn problem(&self) -> &Problem<G> {
        &self.problem
    }

    /// The game so far.
    pub fn session(&self) -> &Session<G> {
        &self.session
    }

    /// The learner's side.
    pub fn learner(&self) -> Side {
        self.problem.learner
    }

    /// How the attempt stands.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// What the author says of the move that made `plies` moves, in the game so far.
    pub fn comment_at(&self, plies: usize) -> Comment {
        let branch = self.path.get(plies).map(|&it| &self.problem.tree[it]);
        branch.map(|it| it.comment.clone()).unwrap_or_default()
    }

    /// What the author draws on the position now. Until the learner has moved, that includes the
    /// [marks of the start](Puzzle::start_marks).
    pub fn marks(&self) -> Vec<Mark> {
        let marks = self.branch().map(|it| &self.problem.tree[it].marks);
        match marks.filter(|marks| !marks.is_empty()) {
            Some(marks) => marks.clone(),
            None if self.session.moves() == self.opening => {
                self.problem.puzzle.start_marks(&self.problem.start)
            }
            None => Vec::new(),
        }
    }

    /// Whether the lines hold this move here, so that playing it needs no search.
    pub fn lists(&self, mv: G::Move) -> bool {
        let child = |branch| self.problem.tree.child(branch, mv);
        self.branch().and_then(child).is_some()
    }

    /// The rest of a right line from here, if the puzzle lists one.
    pub fn listed_way(&self) -> Option<Vec<G::Move>> {
        let tree = &self.problem.tree;
        let onward = |&branch: &usize| self.right_child(branch);
        let branches = std::iter::successors(Some(onward(&self.branch()?)?), onward);
        branches.map(|branch| tree[branch].mv).collect()
    }

    /// A whole way to the goal from here: from the lines, or else proved by the solver.
    pub fn way(&self, budget: &Budget) -> Option<Vec<G::Move>> {
        let proved = || self.consult(budget, |judge, line| judge.way(line, self.branch()));
        self.listed_way().or_else(|| proved()?)
    }

    /// A right move from here.
    pub fn hint(&self, budget: &Budget) -> Option<G::Move> {
        self.way(budget)?.first().copied()
    }

    /// Plays the learner's move, and the answer to it. The budget is for all that it needs.
    ///
    /// # Errors
    /// The move is illegal, or it is not the learner's turn. Neither counts against the learner.
    pub fn play(
        &mut self,
        mv: G::Move,
        budget: &Budget,
    ) -> Result<Response<G::Move>, Refusal<G::Illegal>> {
        if self.progress != Progress::Going {
            return Err(Refusal::Ended);
        }
        let from = self.branch();
        self.advance(mv)?;
        let replies_from = self.session.moves().len();
        let grounds = match self.branch() {
            Some(branch) => self.follow_lines(branch),
            None => self.follow_solver(from, budget),
        };
        let comment = self.closing_comment();
        if self.progress == Progress::Going && self.finish_if_obvious() {
            self.progress = Progress::Solved;
        }
        Ok(Response {
            replies: self.session.moves()[replies_from..].to_vec(),
            progress: self.progress,
            grounds,
            comment,
        })
    }

    /// Whether a wrong line has ended on the learner's move, so that it shows no refutation.
    pub fn is_unrefuted(&self) -> bool {
        let is_listed_miss = self.progress == Progress::Failed && self.branch().is_some();
        is_listed_miss && self.is_opponents_turn() && self.prover.is_some()
    }

    /// Plays the refutation that a wrong line lacks, if the solver proves one.
    pub fn refute(&mut self, budget: &Budget) {
        if self.is_unrefuted() {
            let moves = self.consult(budget, |judge, line| judge.refutation(line));
            self.play_refutation(moves.unwrap_or_default());
        }
    }

    /// Gives the attempt up, and plays a whole solution from the start. It answers with the
    /// solution's closing comment, or with `None`, and no change, if no solution is known.
    pub fn reveal(&mut self, budget: &Budget) -> Option<Comment> {
        let mut fresh = self.clone();
        fresh.restart();
        fresh.open(budget);
        let rest = fresh.way(budget)?;
        self.replay([fresh.session.moves(), &rest].concat());
        self.progress = Progress::Failed;
        Some(self.closing_comment())
    }

    fn branch(&self) -> Option<usize> {
        self.path.get(self.session.moves().len()).copied()
    }

    fn right_child(&self, branch: usize) -> Option<usize> {
        let tree = &self.problem.tree;
        let child = tree.main_child(branch)?;
        tree[child].right_line.and(Some(child))
    }

    fn is_opponents_turn(&self) -> bool {
        self.session.status().turn() == Some(self.learner().opponent())
    }

    fn advance(&mut self, mv: G::Move) -> Result<(), Refusal<G::Illegal>> {
        let child = self.branch().and_then(|it| self.problem.tree.child(it, mv));
        self.session.play(mv)?;
        self.path.extend(child);
        Ok(())
    }

    /// Plays moves as far as they are legal, and tells whether all were.
    fn advance_all(&mut self, moves: impl IntoIterator<Item = G::Move>) -> bool {
        moves.into_iter().all(|mv| self.advance(mv).is_ok())
    }

    fn replay(&mut self, moves: Vec<G::Move>) {
        (self.session, self.path) = (Session::new(self.problem.start.clone()), vec![0]);
        self.advance_all(moves);
    }

    /// The comment of a line that ends here and has the verdict of this branch.
    fn closing_comment(&self) -> Comment {
        let comment = self.branch().and_then(|branch| {
            let branch = &self.problem.tree[branch];
            let mut ends = branch.ends.iter().map(|&it| &self.problem.puzzle.lines[it]);
            ends.find(|line| line.right == branch.right_line.is_some())
        });
        comment.map(|line| line.comment.clone()).unwrap_or_default()
    }

    fn follow_lines(&mut self, mut branch: usize) -> Grounds {
        let problem = Arc::clone(&self.problem);
        let is_right = problem.tree[branch].right_line.is_some();
        loop {
            let next = match is_right {
                true => self.right_child(branch).filter(|_| self.is_opponents_turn()),
                false => problem.tree.main_child(branch),
            };
            match next {
                Some(child) if self.advance_all(problem.tree[child].mv) => branch = child,
                _ => break,
            }
        }
        self.progress = match (is_right, self.right_child(branch)) {
            (false, _) => Progress::Failed,
            (true, None) => Progress::Solved,
            (true, Some(_)) => Progress::Going,
        };
        Grounds::Lines
    }

    fn follow_solver(&mut self, from: Option<usize>, budget: &Budget) -> Grounds {
        let ruling = self.consult(budget, |judge, line| judge.rule(line, from));
        let outcome = self.session.status().outcome();
        let ruling = ruling.unwrap_or(match outcome.map(|end| Verdict::of(end, self.learner())) {
            Some(Verdict::Win) => Ruling::Right,
            Some(Verdict::Loss) => Ruling::Wrong(Vec::new()),
            _ => Ruling::Unproved,
        });
        let grounds;
        (self.progress, grounds) = match ruling {
            Ruling::Right if G::SIDES.len() == 1 && outcome.is_none() => {
                (Progress::Going, Grounds::Proof)
            }
            Ruling::Right => (Progress::Solved, Grounds::Proof),
            Ruling::Unproved => (Progress::Failed, Grounds::NoProof),
            Ruling::Wrong(refutation) => {
                self.play_refutation(refutation);
                (Progress::Failed, Grounds::Proof)
            }
        };
        grounds
    }

    fn play_refutation(&mut self, moves: Vec<G::Move>) {
        if self.is_opponents_turn() {
            self.advance_all(moves.into_iter().take(LONGEST_REFUTATION));
        }
    }

    /// Puts a question about the moves so far to the solver, if there is one.
    fn consult<T>(
        &self,
        budget: &Budget,
        ask: impl FnOnce(&mut Judge<'_, G>, &[G::Move]) -> T,
    ) -> Option<T> {
        let (solver, proofs) = &mut *locked(self.prover.as_ref()?);
        let mut judge = Judge {
            problem: &self.problem,
            solver: &mut **solver,
            proofs,
            allowance: Allowance::Shared(Meter::new(budget)),
        };
        Some(ask(&mut judge, self.session.moves()))
    }

    fn finish_if_obvious(&mut self) -> bool {
        let finish = self.session.game().obvious_finish();
        finish.is_some_and(|moves| self.advance_all(moves))
    }
}
