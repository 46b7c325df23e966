//! The generator, the bundled pack and the editor.

use parlour_core::{Budget, Notation, Options, Solver, Verdict};
use parlour_kit::{Pack, Puzzle, generate, verify};
use parlour_klondike::{Draw, Klondike, KlondikeGenerator, KlondikeSolver, Rules, kit};

use crate::themes::check_comments;

/// The right line wins, and the last move of a wrong line is the one that loses.
fn prove(puzzle: &Puzzle) {
    let (mut solver, budget) = (KlondikeSolver::new(), Budget::new());
    assert_eq!(verify(puzzle, &mut solver, &budget).unwrap(), [], "{}", puzzle.title);
    check_comments(puzzle);
    let start = puzzle.start::<Klondike>().unwrap();
    for line in puzzle.lines.iter().filter(|line| !line.right) {
        let moves = start.clone().play_line(&line.moves).unwrap();
        let mut verdict = |plies| solver.solve_after(&start, &moves[..plies], &budget).verdict;
        assert_eq!([verdict(moves.len() - 1), verdict(moves.len())], [Verdict::Win, Verdict::Loss]);
    }
}

#[test]
fn the_bundled_puzzles_are_sound() {
    let pack = Pack::from_ron(include_str!("../../puzzles.ron")).unwrap();
    pack.puzzles.iter().for_each(prove);
    let at = |level| pack.puzzles.iter().filter(|puzzle| puzzle.level == level).count();
    assert_eq!([1, 2, 3, 4].map(at), [6; 4]);
}

#[test]
fn puzzles_are_proved_graded_and_seeded() {
    for (draw, level) in [Draw::One, Draw::Three].into_iter().cycle().zip(1..=4) {
        let made = || -> Vec<_> {
            let generator = KlondikeGenerator::new().with_rules(Rules::new().with_draw(draw));
            let puzzles = generate::<Klondike>(generator, Some(level), 1, Budget::new());
            puzzles.take(4).map(Result::unwrap).collect()
        };
        assert_eq!(made(), made());
        assert!(made().iter().inspect(|puzzle| prove(puzzle)).all(|puzzle| puzzle.level == level));
    }
}

#[test]
fn the_editor_leaves_unplaced_cards_on_the_foundations() {
    let mut draft = kit().editor().unwrap()(None, &Options::new()).unwrap();
    for (card, place) in [("qh", "2D"), ("KH", "stock"), ("KH", "2"), ("KS", "waste"), ("QC", "7")]
    {
        draft.place(card, place).unwrap();
    }
    assert_eq!(draft.position().unwrap_err().to_string(), "KC is missing");
    draft.remove("7").unwrap();
    assert!(draft.place("KC", "8").is_err());
    let text = "- / (QH) KH / - / - / - / - / - | foundations KC KD JH QS | waste KS";
    assert_eq!(draft.position().unwrap(), text);
}
