//! The generator, the bundled pack and the editor.

use std::collections::HashSet;

use parlour_checkers::{Checkers, CheckersGenerator, CheckersSolver, Goal, kit};
use parlour_core::{Budget, Notation, Options, Side};
use parlour_kit::{Puzzle, generate, verify};

use crate::endgames;

fn assert_sound(puzzle: &Puzzle) {
    let within = puzzle.terms.number("within", 1..=u8::MAX).unwrap();
    let mut solver =
        within.into_iter().fold(CheckersSolver::new(endgames()), CheckersSolver::with_shot_within);
    let findings = verify(puzzle, &mut solver, &Budget::new().with_nodes(5_000_000)).unwrap();
    assert_eq!(findings, [], "{}", puzzle.position);
}

#[test]
fn every_bundled_puzzle_is_proved() {
    let puzzles = kit().pack().unwrap().puzzles;
    puzzles.iter().for_each(assert_sound);
    let starts = puzzles.iter().map(|puzzle| puzzle.start::<Checkers>().unwrap().canonical());
    assert_eq!(starts.collect::<HashSet<_>>().len(), puzzles.len());
    for level in 1..=4 {
        assert!(puzzles.iter().filter(|puzzle| puzzle.level == level).count() >= 5);
    }
}

#[test]
fn generated_puzzles_are_proved_at_every_level() {
    for goal in [Goal::Shot, Goal::Ending] {
        for level in 1..=4 {
            let generator = CheckersGenerator::new(endgames()).with_goal(goal);
            let puzzle = generate::<Checkers>(generator, Some(level), 1, Budget::new()).next();
            let puzzle = puzzle.unwrap().unwrap();
            assert_eq!(puzzle.level, level);
            assert_sound(&puzzle);
        }
    }
}

#[test]
fn the_seed_decides_the_puzzle_and_the_budget_stops_it() {
    let first = |seed, budget| {
        generate::<Checkers>(CheckersGenerator::new(endgames()), Some(1), seed, budget)
            .next()
            .unwrap()
    };
    assert_eq!(first(5, Budget::new()).unwrap(), first(5, Budget::new()).unwrap());
    assert!(first(5, Budget::new().with_nodes(0)).is_err());
}

#[test]
fn the_editor_sets_up_a_position_and_refuses_an_impossible_one() {
    let mut draft = kit().editor().unwrap()(None, &Options::new()).unwrap();
    draft.place("Black-King", "c3").unwrap();
    draft.place("white", "3").unwrap();
    assert!(draft.position().unwrap_err().to_string().contains("crowned"));
    assert!(draft.place("queen", "5").is_err() && draft.remove("33").is_err());
    draft.remove("3").unwrap();
    draft.place("white", "30").unwrap();
    draft.set_side(Side::Second);
    assert_eq!(draft.position().unwrap(), "W:W30:BK11");
}
