//! A goal that the solver guessed never overrules a puzzle's lines.

use parlour_core::*;
use parlour_kit::*;

use crate::nim::{Nim, nim};

/// Guesses a goal that these first moves reach. Taking one stone stands for a pass.
struct Guesser(&'static [u8]);

impl Solver<Nim> for Guesser {
    fn solve(&mut self, _: &Nim, _: &Budget) -> Solution<u8> {
        unreachable!("a puzzle is solved from its start")
    }

    /// After the learner's first reply to a reply, anything at all works.
    fn solve_after(&mut self, _: &Nim, line: &[u8], _: &Budget) -> Solution<u8> {
        let works = line.first().is_none_or(|first| self.0.contains(first));
        let verdict =
            if works == line.len().is_multiple_of(2) { Verdict::Win } else { Verdict::Loss };
        Solution::new(verdict, vec![1], 1)
    }

    fn assumption(&mut self, _: &Nim, _: &Budget) -> Option<Assumption<u8>> {
        Some(Assumption { goal: "a guess".into(), pass: Some(1) })
    }
}

fn book(lines: &[(&str, bool)]) -> Puzzle {
    let mut puzzle = Puzzle::new(&nim::<0>(20));
    let line = |&(moves, right): &(&str, bool)| Line::new(moves.split(' ').collect(), right, "");
    puzzle.lines = lines.iter().map(line).collect();
    puzzle
}

fn outcome(puzzle: &Puzzle, working: &'static [u8], moves: &[u8]) -> (Progress, Grounds) {
    let mut attempt = Attempt::<Nim>::new(puzzle, Some(Box::new(Guesser(working)))).unwrap();
    let last = moves.iter().map(|&mv| attempt.play(mv, &Budget::new()).unwrap()).last();
    last.map(|it| (it.progress, it.grounds)).unwrap()
}

const UNPROVED: (Progress, Grounds) = (Progress::Failed, Grounds::NoProof);

#[test]
fn an_unlisted_move_is_judged_only_under_a_guess_that_agrees_with_the_book() {
    let puzzle = book(&[("2", true)]);
    assert_eq!(outcome(&puzzle, &[2, 3], &[3]), (Progress::Solved, Grounds::Proof));
    assert_eq!(outcome(&puzzle, &[2], &[3]), (Progress::Failed, Grounds::Proof));
    assert_eq!(outcome(&puzzle, &[3], &[3]), UNPROVED, "the book's answer fails");
    assert_eq!(outcome(&puzzle, &[1, 2, 3], &[3]), UNPROVED, "a pass works");
    assert_eq!(outcome(&puzzle, &[], &[3]), UNPROVED, "no proof of a miss either");
}

#[test]
fn a_line_marked_wrong_never_ends_in_success() {
    let puzzle = book(&[("2", true), ("3 1 1 1", false)]);
    assert_eq!(outcome(&puzzle, &[2, 3], &[3]), (Progress::Failed, Grounds::Lines));
}

#[test]
fn a_guess_that_is_reached_already_does_not_excuse_the_rest_of_the_line() {
    assert_eq!(outcome(&book(&[("2 1 2", true)]), &[2], &[2, 3]), UNPROVED);
}

#[test]
fn verifying_names_its_guess_and_finds_no_fault_by_one_that_disagrees() {
    let audit = |lines, working| {
        Audit::of::<Nim>(&book(lines), &mut Guesser(working), &Budget::new()).unwrap()
    };
    let sound = audit(&[("2", true)], &[2]);
    assert_eq!((sound.assumed.as_deref(), sound.findings), (Some("a guess"), vec![]));
    assert_eq!(audit(&[("2", true)], &[2, 3]).summary(), ["second solution: 3"]);
    assert_eq!(audit(&[("2", true)], &[3]).findings, [Finding::UnknownGoal]);
    assert_eq!(audit(&[("2", true), ("3", false)], &[2, 3]).findings, [Finding::UnknownGoal]);
}

#[test]
fn a_summary_has_one_line_for_all_that_is_unproved() {
    let mut audit = Audit::default();
    audit.findings = (1..=5).map(|mv| Finding::Unproved(vec![mv.to_string()])).collect();
    assert_eq!(audit.summary(), ["unproved: 1, 2, 3 and 2 more"]);
}
