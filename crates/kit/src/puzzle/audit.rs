//! Checking a puzzle's lines against a solver.

use std::fmt;

use parlour_core::{Budget, Game, Notation, Result, Solver, Verdict};
use serde::Serialize;

use super::definition::Puzzle;
use super::judge::{Allowance, Judge, Proofs, reaches};
use super::problem::Problem;

/// The unproved moves that a summary names.
const MOST_NAMED: usize = 3;

/// Something amiss in a puzzle. Each holds the moves from the start, the last being at issue.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum Finding {
    /// No line is marked right.
    NoAnswer,
    /// This move is on a right line, and is proved to miss the goal that the puzzle states.
    WrongAnswer(Vec<String>),
    /// This move is on no right line, and is proved to reach the goal.
    SecondSolution(Vec<String>),
    /// The solver could not decide this move within its budget.
    Unproved(Vec<String>),
    /// The puzzle states no goal, and the solver's guess was not shown to agree with the lines.
    UnknownGoal,
}

impl Finding {
    /// Whether the puzzle is shown to be faulty, rather than just not proved.
    pub fn is_fault(&self) -> bool {
        !matches!(self, Finding::Unproved(_) | Finding::UnknownGoal)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Finding::NoAnswer => f.write_str("no answer: no line is marked right"),
            Finding::WrongAnswer(moves) => write!(f, "wrong answer: {}", moves.join(" ")),
            Finding::SecondSolution(moves) => write!(f, "second solution: {}", moves.join(" ")),
            Finding::Unproved(moves) => write!(f, "unproved: {}", moves.join(" ")),
            Finding::UnknownGoal => {
                f.write_str("unproved: no goal is stated, and none was shown to fit the lines")
            }
        }
    }
}

/// What came of checking a puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The goal that the solver guessed, if the puzzle states none.
    pub assumed: Option<String>,
    /// What is amiss. A sound puzzle has none.
    pub findings: Vec<Finding>,
}

impl Audit {
    /// Checks a puzzle against a solver made with its [terms](Puzzle::terms). The budget is for
    /// each position solved.
    ///
    /// Every learner's move on a right line must reach the goal: a win, or a draw if that is the
    /// best there is. Every [rival](Solver::rival_moves) must miss it: of the first move between
    /// two players, and of each move in a one-player game.
    ///
    /// A goal that the solver [guessed](Solver::assumption) never overrules the lines. It is used
    /// only if their right first moves reach it, and their wrong ones and a pass do not.
    ///
    /// # Errors
    /// The puzzle does not pass its [check](Puzzle::check), or the solver does not accept it.
    pub fn of<G: Notation>(
        puzzle: &Puzzle,
        solver: &mut dyn Solver<G>,
        budget: &Budget,
    ) -> Result<Audit> {
        let problem = &Problem::<G>::new(puzzle)?;
        solver.accepts(&problem.start)?;
        if problem.solution.is_empty() {
            let (assumed, findings) = (None, vec![Finding::NoAnswer]);
            return Ok(Audit { assumed, findings });
        }
        let mut judge = Judge {
            problem,
            solver,
            proofs: &mut Proofs::new(),
            allowance: Allowance::Each(budget),
        };
        let (guess, first) = (judge.assumption(), problem.first_choice());
        let goal = match &guess {
            None => Some(judge.stated_goal()),
            Some(guess) => judge.agreed_goal(guess, &problem.tree.moves_to(first), Some(first)),
        };
        let findings = goal.map_or(vec![Finding::UnknownGoal], |goal| {
            let is_stated = guess.is_none();
            let findings = Vec::new();
            Auditor { judge, goal, is_stated, findings }.walk()
        });
        let assumed = guess.map(|it| it.goal).filter(|goal| !goal.is_empty());
        Ok(Audit { assumed, findings })
    }

    /// Each fault in a line, and then all the unproved moves in one.
    pub fn summary(&self) -> Vec<String> {
        let (mut lines, mut unproved) = (Vec::new(), Vec::new());
        for finding in &self.findings {
            match finding {
                Finding::Unproved(moves) => unproved.push(moves.join(" ")),
                _ => lines.push(finding.to_string()),
            }
        }
        let (named, others) = unproved.split_at(unproved.len().min(MOST_NAMED));
        match (named.join(", "), others.len()) {
            (named, _) if named.is_empty() => {}
            (named, 0) => lines.push(format!("unproved: {named}")),
            (named, more) => lines.push(format!("unproved: {named} and {more} more")),
        }
        lines
    }
}

/// The findings of an [`Audit`]. A sound puzzle has none.
///
/// # Errors
/// The puzzle does not pass its [check](Puzzle::check), or the solver does not accept it.
pub fn verify<G: Notation>(
    puzzle: &Puzzle,
    solver: &mut dyn Solver<G>,
    budget: &Budget,
) -> Result<Vec<Finding>> {
    Ok(Audit::of(puzzle, solver, budget)?.findings)
}

struct Auditor<'a, G: Game> {
    judge: Judge<'a, G>,
    goal: Verdict,
    is_stated: bool,
    findings: Vec<Finding>,
}

impl<G: Notation> Auditor<'_, G> {
    /// Goes down the right lines, each as far as its moves are proved.
    fn walk(mut self) -> Vec<Finding> {
        let problem = self.judge.problem;
        let (tree, is_solitaire) = (&problem.tree, G::SIDES.len() == 1);
        let won = if is_solitaire { won_branches(problem) } else { Vec::new() };
        let mut stack = vec![(0, true)];
        while let Some((branch, is_first_choice)) = stack.pop() {
            let line = tree.moves_to(branch);
            let game = problem.after(&line);
            let is_learners = game.side() == problem.learner;
            let mut right = tree[branch].children.clone();
            right.retain(|&child| tree[child].right_line.is_some());
            let answers: Vec<_> = right.iter().filter_map(|&child| tree[child].mv).collect();
            if is_learners {
                right.retain(|&child| {
                    won.get(child) == Some(&true) || self.answer_works(&tree.moves_to(child))
                });
            }
            if is_learners && !answers.is_empty() && (is_first_choice || is_solitaire) {
                for rival in self.judge.solver.rival_moves(&game) {
                    if game.check(rival).is_ok() && !answers.contains(&rival) {
                        self.rival_fails(&[&line[..], &[rival]].concat());
                    }
                }
            }
            let is_first_choice = is_first_choice && !is_learners;
            stack.extend(right.iter().rev().map(|&child| (child, is_first_choice)));
        }
        self.findings
    }

    fn answer_works(&mut self, line: &[G::Move]) -> bool {
        match self.judge.prove(line).verdict {
            verdict if reaches(verdict, self.goal) => return true,
            Verdict::Loss | Verdict::Draw if self.is_stated => {
                self.note(Finding::WrongAnswer, line)
            }
            _ => self.note(Finding::Unproved, line),
        }
        false
    }

    fn rival_fails(&mut self, line: &[G::Move]) {
        let is_sure = self.is_stated || self.judge.equals_the_book(self.goal);
        match self.judge.prove(line).verdict {
            Verdict::Unknown => self.note(Finding::Unproved, line),
            verdict if !reaches(verdict, self.goal) => {}
            _ if is_sure => self.note(Finding::SecondSolution, line),
            _ => self.note(Finding::Unproved, line),
        }
    }

    fn note(&mut self, finding: fn(Vec<String>) -> Finding, line: &[G::Move]) {
        let moves = self.judge.problem.start.line_text(line);
        self.findings.push(finding(moves));
    }
}

/// Which branches of a one-player puzzle lead to a won game, and so prove themselves.
fn won_branches<G: Notation>(problem: &Problem<G>) -> Vec<bool> {
    let tree = &problem.tree;
    let mut won = vec![false; tree.branches().len()];
    for (index, branch) in tree.branches().iter().enumerate().rev() {
        if branch.children.is_empty() {
            let outcome = problem.after(&tree.moves_to(index)).status().outcome();
            won[index] = outcome.and_then(|end| end.winner()).is_some();
        }
        won[branch.parent] |= won[index];
    }
    won
}
