use parlour_core::{Budget, Options};
use parlour_kit::generic::OnlyWins;
use parlour_kit::{generate, verify};
use parlour_search::Generalist;

use crate::nim::Nim;

#[test]
fn puzzles_of_every_level_are_sound() {
    for level in 1..=3 {
        let generator = OnlyWins::<Nim>::new(Options::new());
        for puzzle in generate::<Nim>(generator, Some(level), 1, Budget::new()).take(2) {
            let puzzle = puzzle.unwrap();
            assert_eq!(puzzle.level, level);
            assert_eq!(
                verify::<Nim>(&puzzle, &mut Generalist::new(0), &Budget::new()).unwrap(),
                []
            );
            assert!(puzzle.lines.iter().any(|line| !line.right));
        }
    }
}
