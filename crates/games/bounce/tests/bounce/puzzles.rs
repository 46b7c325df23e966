//! The generator, the bundled puzzles and the editor.

use std::collections::HashSet;

use parlour_bounce::{Bounce, BounceGenerator, BounceSolver, Rules, kit};
use parlour_core::{Budget, Notation, Options, Rng, Side};
use parlour_kit::{Generator, Pack, Puzzle, generate, verify};

use crate::search::wins_within;
use crate::themes::check_comments;

fn prove(puzzle: &Puzzle) {
    let findings = verify::<Bounce>(puzzle, &mut BounceSolver::new(), &Budget::new());
    assert_eq!(findings.unwrap(), [], "{}", puzzle.position);
    let (start, moves) = (puzzle.start().unwrap(), puzzle.lines[0].moves.len().div_ceil(2) as u32);
    assert!(puzzle.goal.starts_with(&format!("win in {moves} ")));
    assert!(wins_within(&start, moves) && (moves == 1 || !wins_within(&start, moves - 1)));
}

#[test]
fn every_bundled_puzzle_is_proved() {
    let puzzles = Pack::from_ron(include_str!("../../puzzles.ron")).unwrap().puzzles;
    puzzles.iter().for_each(prove);
    let levels: Vec<_> = puzzles.iter().map(|puzzle| puzzle.level).collect();
    assert_eq!(levels, [[1; 18], [2; 18], [3; 18], [4; 18]].concat());
    let canonical = |puzzle: &Puzzle| puzzle.start::<Bounce>().unwrap().canonical();
    assert_eq!(puzzles.iter().map(canonical).collect::<HashSet<_>>().len(), puzzles.len());
}

#[test]
fn generated_puzzles_are_proved_and_follow_from_the_seed() {
    let generator = BounceGenerator::new().with_rules(Rules::new().with_size(6).unwrap());
    let first = |level| generate::<Bounce>(generator.clone(), Some(level), 5, Budget::new()).next();
    for level in 1..=4 {
        let puzzle = first(level).unwrap().unwrap();
        assert_eq!(puzzle.level, level);
        prove(&puzzle);
        check_comments(&puzzle);
    }
    assert_eq!(first(2).unwrap().unwrap(), first(2).unwrap().unwrap());
}

#[test]
fn the_generator_stops_at_its_budget() {
    let budget = Budget::new().with_nodes(10);
    assert_eq!(
        BounceGenerator::default().generate(Some(4), &mut Rng::new(1), &budget).unwrap(),
        None
    );
}

#[test]
fn a_position_is_made_in_the_editor() {
    let mut draft = kit().editor().unwrap()(None, &Options::new().with("size", 4)).unwrap();
    for (piece, square) in [("red", "a1"), ("R", "C1"), ("Blue", "a4"), ("b", "d4"), ("r", "b2")] {
        draft.place(piece, square).unwrap();
    }
    draft.remove("b2").unwrap();
    draft.set_side(Side::Second);
    assert_eq!(draft.position().unwrap(), "B..B/..../..../R.R. b");
    assert_eq!(draft.place("red", "e1").unwrap_err().to_string(), "e1 is off the board");
    assert!(draft.place("green", "a1").is_err());
}
