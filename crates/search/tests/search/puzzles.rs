use parlour_core::{Budget, Error, Game, Notation, Options, Result, Rng, Side, generate, verify};
use parlour_search::{Generalist, OnlyWins};

use crate::toys::{Nim, Stairs};

impl Notation for Nim {
    const NAME: &'static str = "nim";

    fn start(_: &Options, _: &mut Rng) -> Result<Nim> {
        Ok(Nim::new(15))
    }
    fn from_text(text: &str, _: &Options) -> Result<Nim> {
        let key: usize = text.parse().map_err(Error::new)?;
        Ok(Nim { stones: Stairs(key as u32 / 2), side: Side::BOTH[key % 2] })
    }
    fn to_text(&self) -> String {
        self.key().to_string()
    }
    fn move_text(&self, take: u32) -> String {
        take.to_string()
    }
}

#[test]
fn puzzles_of_every_level_are_sound() {
    for level in 1..=4 {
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
