//! The bundled problems and the generator's, each proved by the solver.

use parlour_core::Budget;
use parlour_go::{Go, GoGenerator, GoSolver, Goal};
use parlour_kit::{Pack, Puzzle, generate, verify};

fn assert_sound(puzzle: &Puzzle) {
    let mut solver = GoSolver::from_options(&puzzle.terms).unwrap();
    let findings = verify::<Go>(puzzle, &mut solver, &Budget::new()).unwrap();
    assert_eq!(findings, [], "{} {}", puzzle.title, puzzle.position);
    assert!(puzzle.lines.iter().all(|line| !line.comment.is_empty()));
}

#[test]
fn the_pack_is_sound_and_has_fifteen_of_each_level() {
    let pack = Pack::from_ron(include_str!("../../puzzles.ron")).unwrap();
    pack.puzzles.iter().for_each(assert_sound);
    for level in 1..=4 {
        assert!(
            pack.puzzles
                .iter()
                .filter(|puzzle| puzzle.level == level)
                .count()
                >= 15
        );
    }
}

#[test]
fn generated_problems_are_sound_and_follow_from_the_seed() {
    for (goal, level) in [
        (Goal::Capture, 3),
        (Goal::Escape, 1),
        (Goal::Kill, 2),
        (Goal::Live, 1),
    ] {
        let make = || {
            generate::<Go>(
                GoGenerator::new().with_goal(goal),
                Some(level),
                1,
                Budget::new(),
            )
            .next()
        };
        let puzzle = make().unwrap().unwrap();
        assert_eq!(
            (puzzle.level, &puzzle.goal),
            (level, &format!("Black to {goal}"))
        );
        assert_sound(&puzzle);
        assert!(goal != Goal::Live || make().unwrap().unwrap() == puzzle);
    }
}
