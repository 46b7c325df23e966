//! The solver's word on what a puzzle's lines leave out.

use parlour_core::{Notation, Verdict};

use super::judge::{Judge, reaches};

/// What is known of an unlisted move.
pub(super) enum Ruling<M> {
    Right,
    /// With the moves that show it.
    Wrong(Vec<M>),
    Unproved,
}

impl<G: Notation> Judge<'_, G> {
    /// Judges the last move of `line`, which was played from the branch `from` if that is listed.
    pub(super) fn rule(&mut self, line: &[G::Move], from: Option<usize>) -> Ruling<G::Move> {
        let Some((mv, before)) = line.split_last() else {
            return Ruling::Unproved;
        };
        let is_guessed = self.assumption().is_some();
        // A guess says nothing of a move far from the fight.
        if is_guessed && !self.solver.rival_moves(&self.problem.after(before)).contains(mv) {
            return Ruling::Unproved;
        }
        let proof = self.prove(line);
        let goal = match proof.verdict {
            Verdict::Unknown => None,
            Verdict::Win | Verdict::Loss if !is_guessed => Some(Verdict::Win),
            _ => self.goal(before, from),
        };
        match goal {
            Some(goal) if !reaches(proof.verdict, goal) => Ruling::Wrong(proof.line),
            Some(goal) if !is_guessed || self.equals_the_book(goal) => Ruling::Right,
            _ => Ruling::Unproved,
        }
    }

    /// The moves that refute the last of `line`, or none if that is not proved.
    pub(super) fn refutation(&mut self, line: &[G::Move]) -> Vec<G::Move> {
        let first = self.problem.first_choice();
        let goal = self.goal(&self.problem.tree.moves_to(first), Some(first));
        let proof = goal.map(|goal| (goal, self.prove(line)));
        let refutes = |goal, verdict| verdict != Verdict::Unknown && !reaches(verdict, goal);
        let proof = proof.filter(|(goal, proof)| refutes(*goal, proof.verdict));
        proof.map(|(_, proof)| proof.line).unwrap_or_default()
    }

    /// A proved way to the goal after `line`, to the end of the game where the solver sees it.
    pub(super) fn way(&mut self, line: &[G::Move], branch: Option<usize>) -> Option<Vec<G::Move>> {
        let goal = self.goal(line, branch)?;
        let mut whole = line.to_vec();
        loop {
            let proof = self.prove(&whole);
            if !reaches(proof.verdict, goal) || proof.line.is_empty() {
                break;
            }
            whole.extend(proof.line);
            if !proof.is_cut_short || whole.len() > self.problem.start.ply_limit() as usize {
                break;
            }
        }
        Some(whole.split_off(line.len())).filter(|way| !way.is_empty())
    }

    /// The result to reach after `line`, if the solver's question can be trusted there.
    fn goal(&mut self, line: &[G::Move], branch: Option<usize>) -> Option<Verdict> {
        let Some(guess) = self.assumption() else {
            return Some(self.stated_goal());
        };
        let first = self.problem.first_choice();
        let opening = self.problem.tree.moves_to(first);
        // Deep in a line the guessed goal may be reached already, while the book asks for more.
        let here = self.agreed_goal(&guess, line, branch)?;
        let is_first = self.problem.solution.is_empty() || branch == Some(first);
        (is_first || self.agreed_goal(&guess, &opening, Some(first))? == here).then_some(here)
    }
}
