//! What a solver's proofs may say about a puzzle.
//!
//! A proof answers the question that the solver asks. That is the puzzle's own if the puzzle
//! states its goal. A goal that the solver guessed counts only once it agrees with the lines.

use std::collections::HashMap;

use parlour_core::{Assumption, Budget, Game, Meter, Notation, Solver, Verdict};

use super::problem::Problem;

/// The solver's answer about the position after some line.
#[derive(Clone)]
pub(super) struct Proof<M> {
    /// The result for the learner.
    pub(super) verdict: Verdict,
    /// Best play from there, or just the best move if nothing was proved.
    pub(super) line: Vec<M>,
    /// Whether the solver knows that the game goes on past the line.
    pub(super) is_cut_short: bool,
}

/// The proofs found so far, by the moves from the start.
pub(super) type Proofs<M> = HashMap<Vec<M>, Proof<M>>;

/// How a budget is spent.
pub(super) enum Allowance<'a> {
    /// Each position has all of it.
    Each(&'a Budget),
    /// All positions share it.
    Shared(Meter),
}

pub(super) struct Judge<'a, G: Game> {
    pub(super) problem: &'a Problem<G>,
    pub(super) solver: &'a mut dyn Solver<G>,
    pub(super) proofs: &'a mut Proofs<G::Move>,
    pub(super) allowance: Allowance<'a>,
}

/// Whether a result is as good as the goal, which is a win, or a draw where there is no win.
pub(super) fn reaches(verdict: Verdict, goal: Verdict) -> bool {
    verdict == Verdict::Win || verdict == goal
}

impl<G: Notation> Judge<'_, G> {
    fn budget(&self) -> Budget {
        match &self.allowance {
            Allowance::Each(budget) => (*budget).clone(),
            Allowance::Shared(meter) => meter.remaining(),
        }
    }

    pub(super) fn prove(&mut self, line: &[G::Move]) -> Proof<G::Move> {
        if let Some(proof) = self.proofs.get(line) {
            return proof.clone();
        }
        let budget = self.budget();
        let solution = self.solver.solve_after(&self.problem.start, line, &budget);
        if let Allowance::Shared(meter) = &mut self.allowance {
            meter.charge(solution.nodes);
        }
        let proof = Proof {
            verdict: match self.problem.after(line).side() == self.problem.learner {
                true => solution.verdict,
                false => solution.verdict.reversed(),
            },
            is_cut_short: solution.plies.unwrap_or(0) as usize > solution.line.len(),
            line: match solution.line.is_empty() {
                true => solution.best.into_iter().collect(),
                false => solution.line,
            },
        };
        if proof.verdict != Verdict::Unknown {
            self.proofs.insert(line.to_vec(), proof.clone());
        }
        proof
    }

    /// The solver's guess at the goal, if it had to make one.
    pub(super) fn assumption(&mut self) -> Option<Assumption<G::Move>> {
        let budget = self.budget();
        self.solver.assumption(&self.problem.start, &budget)
    }

    /// The result to reach under a stated goal: a win, or a draw if that is the best there is.
    pub(super) fn stated_goal(&mut self) -> Verdict {
        match self.prove(&[]).verdict {
            Verdict::Draw => Verdict::Draw,
            _ => Verdict::Win,
        }
    }

    /// The result to reach under a guessed goal, if that is shown to agree with the lines after
    /// `line`, where the learner is to move: their right moves work, and their wrong ones and a
    /// pass fail. `branch` is where `line` ends, if it is listed.
    pub(super) fn agreed_goal(
        &mut self,
        guess: &Assumption<G::Move>,
        line: &[G::Move],
        branch: Option<usize>,
    ) -> Option<Verdict> {
        if guess.goal.is_empty() {
            return None;
        }
        let tree = &self.problem.tree;
        let (mut right, mut wrong) = (Vec::new(), Vec::new());
        for &child in branch.iter().flat_map(|&branch| &tree[branch].children) {
            match tree[child].right_line {
                Some(_) => right.extend(tree[child].mv),
                None => wrong.extend(tree[child].mv),
            }
        }
        wrong.extend(guess.pass.filter(|pass| !right.contains(pass)));
        let mut after = |mv: Option<&G::Move>| {
            let line: Vec<_> = line.iter().chain(mv).copied().collect();
            self.prove(&line).verdict
        };
        let goal = after(right.first());
        let is_agreed = matches!(goal, Verdict::Win | Verdict::Draw)
            && right.iter().all(|mv| after(Some(mv)) == goal)
            && wrong.iter().all(|mv| {
                let verdict = after(Some(mv));
                verdict != Verdict::Unknown && !reaches(verdict, goal)
            });
        is_agreed.then_some(goal)
    }

    /// Whether a move that reaches a guessed goal is as good as the book's. A draw may be a ko or
    /// a seki, so it need not be as good as the book's draw.
    pub(super) fn equals_the_book(&self, goal: Verdict) -> bool {
        goal == Verdict::Win || self.problem.solution.is_empty()
    }
}
