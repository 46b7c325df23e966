//! Checking a puzzle's lines against a solver.

use std::collections::HashSet;
use std::fmt;

use crate::Puzzle;
use parlour_core::{Budget, Game, Notation, Result, Side, Solver, Verdict};

/// Something amiss in a puzzle. Each holds the moves from the start, the last being at issue.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// No line is marked right.
    NoAnswer,
    /// This move is on a right line, and is proved to miss the goal.
    WrongAnswer(Vec<String>),
    /// This move is on no right line, and is proved to reach the goal.
    SecondSolution(Vec<String>),
    /// The solver could not decide this move within its budget.
    Unproved(Vec<String>),
}

impl Finding {
    /// Whether the puzzle is shown to be faulty, rather than just not proved.
    pub fn is_fault(&self) -> bool {
        !matches!(self, Finding::Unproved(_))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Finding::NoAnswer => f.write_str("no answer: no line is marked right"),
            Finding::WrongAnswer(moves) => write!(f, "wrong answer: {}", moves.join(" ")),
            Finding::SecondSolution(moves) => write!(f, "second solution: {}", moves.join(" ")),
            Finding::Unproved(moves) => write!(f, "unproved: {}", moves.join(" ")),
        }
    }
}

/// Checks a puzzle against a solver made with its [terms](Puzzle::terms). A sound puzzle has no
/// findings. The budget is for each position solved.
///
/// Every learner's move on a right line must reach the goal: a win, or a draw if that is the
/// best there is. Every [rival](Solver::rival_moves) must miss it: of the first move between
/// two players, and of each move in a one-player game.
///
/// # Errors
/// The puzzle does not pass its [check](Puzzle::check), or the solver does not accept it.
pub fn verify<G: Notation>(
    puzzle: &Puzzle,
    solver: &mut dyn Solver<G>,
    budget: &Budget,
) -> Result<Vec<Finding>> {
    puzzle.check::<G>()?;
    let start = puzzle.start::<G>()?;
    solver.accepts(&start)?;
    let learner = puzzle.learner(&start)?;
    let lines = puzzle.line_moves(&start)?.into_iter().zip(&puzzle.lines);
    let right: Vec<_> = lines
        .filter(|(_, line)| line.right)
        .map(|(moves, _)| moves)
        .collect();
    if right.is_empty() {
        return Ok(vec![Finding::NoAnswer]);
    }
    let best = judge(solver, &start, &[], learner, budget).0;
    let goal = if best == Verdict::Draw {
        Verdict::Draw
    } else {
        Verdict::Win
    };
    let mut audit = Audit {
        start,
        learner,
        goal,
        solver,
        budget,
        judged: HashSet::new(),
        findings: Vec::new(),
    };
    for line in &right {
        audit.right_line(line, &right);
    }
    Ok(audit.findings)
}

/// The result for `learner` after a legal `line`, and the best move there.
pub(super) fn judge<G: Game>(
    solver: &mut dyn Solver<G>,
    start: &G,
    line: &[G::Move],
    learner: Side,
    budget: &Budget,
) -> (Verdict, Option<G::Move>) {
    let solution = solver.solve_after(start, line, budget);
    let is_learners = after(start, line).side() == learner;
    (
        if is_learners {
            solution.verdict
        } else {
            solution.verdict.reversed()
        },
        solution.best,
    )
}

fn after<G: Game>(start: &G, line: &[G::Move]) -> G {
    let mut game = start.clone();
    line.iter().for_each(|&mv| game.play_unchecked(mv));
    game
}

struct Audit<'a, G: Game> {
    start: G,
    learner: Side,
    goal: Verdict,
    solver: &'a mut dyn Solver<G>,
    budget: &'a Budget,
    judged: HashSet<Vec<G::Move>>,
    findings: Vec<Finding>,
}

impl<G: Notation> Audit<'_, G> {
    fn right_line(&mut self, line: &[G::Move], right: &[Vec<G::Move>]) {
        let is_solitaire = G::SIDES.len() == 1;
        let winner = after(&self.start, line)
            .status()
            .outcome()
            .and_then(|end| end.winner());
        let proves_itself = is_solitaire && winner.is_some();
        let mut game = self.start.clone();
        let mut is_first_choice = true;
        for (ply, &mv) in line.iter().enumerate() {
            if game.side() == self.learner {
                let rivals = if is_first_choice || is_solitaire {
                    self.solver.rival_moves(&game)
                } else {
                    Vec::new()
                };
                for rival in rivals
                    .into_iter()
                    .filter(|&rival| game.check(rival).is_ok())
                {
                    let other = [&line[..ply], &[rival]].concat();
                    if !right.iter().any(|line| line.starts_with(&other)) {
                        self.expect(&other, false);
                    }
                }
                if !proves_itself && !self.expect(&line[..=ply], true) {
                    return;
                }
                is_first_choice = false;
            }
            game.play_unchecked(mv);
        }
    }

    /// Tells whether `line` is as it should be, and notes it once if not.
    fn expect(&mut self, line: &[G::Move], should_work: bool) -> bool {
        if !self.judged.insert(line.to_vec()) {
            return true;
        }
        let verdict = judge(self.solver, &self.start, line, self.learner, self.budget).0;
        let works = verdict == Verdict::Win || verdict == self.goal;
        let finding = match (verdict, works, should_work) {
            (Verdict::Unknown, ..) => Finding::Unproved,
            (_, false, true) => Finding::WrongAnswer,
            (_, true, false) => Finding::SecondSolution,
            _ => return true,
        };
        self.findings.push(finding(self.start.line_text(line)));
        false
    }
}
