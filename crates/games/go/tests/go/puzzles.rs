//! The bundled problems and the generator's, each proved by the solver.

use std::collections::HashSet;

use parlour_core::{Budget, Solver, Verdict};
use parlour_go::{Go, GoGenerator, GoSolver, Goal, kit};
use parlour_kit::{Pack, Problem, Puzzle, generate, verify};

/// The words that claim a theme.
const CLAIMS: [(&str, &str); 9] = [
    ("snapback", "snapback"),
    ("throw-in", "throw-in"),
    ("sacrifice makes it false", "throw-in"),
    ("ladder:", "ladder"),
    ("a net", "net"),
    ("double atari", "double-atari"),
    ("vital point is", "vital-point"),
    ("was false", "false-eye"),
    ("hane", "hane"),
];

fn course() -> Vec<Puzzle> {
    Pack::from_ron(include_str!("../../puzzles.ron")).unwrap().puzzles
}

/// The lines are right or wrong as they are marked, and their comments tell the result truly.
fn assert_sound(puzzle: &Puzzle) {
    let mut solver = GoSolver::from_options(&puzzle.terms).unwrap();
    let findings = verify::<Go>(puzzle, &mut solver, &Budget::new()).unwrap();
    assert_eq!(findings, [], "{} {}", puzzle.title, puzzle.position);
    let start: Go = puzzle.start().unwrap();
    let best = solver.solve_after(&start, &[], &Budget::new()).verdict;
    for (line, moves) in puzzle.lines.iter().zip(puzzle.line_moves(&start).unwrap()) {
        let (comment, place) = (&line.comment, format!("{}: {}", puzzle.title, line.comment));
        let verdict = solver.solve_after(&start, &moves[..1], &Budget::new()).verdict.reversed();
        let is_ko = comment.contains("a ko") || comment.contains("the ko first");
        assert!(!comment.is_empty() && (verdict != Verdict::Draw || is_ko), "{place}");
        assert_eq!(verdict == best, line.right, "{place}");
        if comment.contains("It is a ko") || comment.contains("gets a ko") {
            assert_eq!(verdict, Verdict::Draw, "{place}");
        }
        if let Some(reply) = comment.strip_prefix("White plays ") {
            assert!(reply.starts_with(&format!("{} ", moves[1])), "{place}");
            assert_eq!(
                solver.solve_after(&start, &moves, &Budget::new()).verdict,
                verdict,
                "{place}"
            );
        }
    }
}

#[test]
fn the_first_two_levels_are_sound() {
    course().iter().filter(|puzzle| puzzle.level <= 2).for_each(assert_sound);
}

#[test]
fn the_higher_levels_are_sound() {
    course().iter().filter(|puzzle| puzzle.level > 2).for_each(assert_sound);
}

#[test]
fn two_threads_find_the_answers_that_one_does() {
    for puzzle in course().iter().step_by(7) {
        let (solver, start) =
            (GoSolver::from_options(&puzzle.terms).unwrap(), puzzle.start().unwrap());
        let [one, two] = [1, 2].map(|threads| {
            let analysis = solver.analyse(&start, &Budget::new().with_threads(threads)).unwrap();
            (analysis.verdict, HashSet::<_>::from_iter(analysis.working))
        });
        assert_eq!(one, two, "{}", puzzle.title);
    }
}

#[test]
fn the_course_is_in_order_and_teaches_every_theme() {
    let (course, kit) = (course(), kit());
    let titles: HashSet<_> = course.iter().map(|puzzle| &puzzle.title).collect();
    assert!(course.len() >= 200 && titles.len() == course.len());
    assert!(course.is_sorted_by_key(|puzzle| puzzle.level));
    assert!((1..=4).all(|level| course.iter().filter(|it| it.level == level).count() >= 15));
    let themes = |puzzle| kit.coach().assess(&Problem::new(puzzle).unwrap()).themes;
    let taught: Vec<_> = course.iter().flat_map(themes).collect();
    for theme in kit.coach().themes() {
        assert!(taught.iter().filter(|it| *it == theme.name).count() >= 2, "{}", theme.name);
    }
}

#[test]
fn what_a_right_line_claims_is_on_the_board() {
    let kit = kit();
    for puzzle in course() {
        for line in puzzle.lines.iter().filter(|line| line.right) {
            let mut alone = puzzle.clone();
            alone.lines.retain(|other| other == line || !other.right);
            alone.themes.clear();
            let problem = Problem::new(&alone).unwrap();
            let themes = kit.coach().assess(&problem).themes;
            for (words, theme) in CLAIMS {
                let is_claimed = line.comment.contains(words) || puzzle.comment.contains(words);
                assert!(
                    !is_claimed || themes.iter().any(|it| it == theme),
                    "{}: {words}",
                    puzzle.title
                );
            }
            // A numbered problem's words are the engine's own.
            if puzzle.title.ends_with(|last: char| last.is_ascii_digit()) {
                assert!(
                    line.comment.starts_with(&kit.coach().explain(&problem)),
                    "{}",
                    puzzle.title
                );
            }
        }
    }
}

#[test]
fn generated_problems_are_sound_and_follow_from_the_seed() {
    for (goal, level) in [(Goal::Capture, 3), (Goal::Escape, 1), (Goal::Kill, 2), (Goal::Live, 1)] {
        let make = || {
            generate::<Go>(GoGenerator::new().with_goal(goal), Some(level), 1, Budget::new()).next()
        };
        let puzzle = make().unwrap().unwrap();
        assert_eq!((puzzle.level, &puzzle.goal), (level, &format!("Black to {goal}")));
        assert_sound(&puzzle);
        assert!(goal != Goal::Live || make().unwrap().unwrap() == puzzle);
    }
}
