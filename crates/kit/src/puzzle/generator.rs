//! The interface of puzzle generators, and runs of distinct puzzles from one.

use std::collections::HashSet;

use crate::Puzzle;
use parlour_core::{Budget, Error, Notation, Result, Rng};

/// After this many repeats in a row, a generator is taken to have no more puzzles.
const MOST_REPEATS: usize = 500;

/// Something that makes proved puzzles, graded in levels 1 to 4.
pub trait Generator: Send {
    /// Makes one puzzle of this level, or of any level. It answers `None` if the budget runs
    /// out first. With no time limit, the puzzle depends on `rng` alone.
    ///
    /// # Errors
    /// No such puzzle exists, and why.
    fn generate(
        &mut self,
        level: Option<u8>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Puzzle>>;
}

impl<T: Generator + ?Sized> Generator for Box<T> {
    fn generate(
        &mut self,
        level: Option<u8>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Puzzle>> {
        T::generate(self, level, rng, budget)
    }
}

/// Refuses a level that a [`Generator`] does not grade in.
///
/// # Errors
/// It is not from 1 to 4.
pub fn check_level(level: Option<u8>) -> Result<()> {
    match level {
        None | Some(1..=4) => Ok(()),
        Some(level) => Err(Error::new(format!("there is no level {level}; choose from 1 to 4"))),
    }
}

/// Puzzles from a seed, no two alike under the game's [symmetries](Notation::canonical).
///
/// The budget is for each puzzle. The run ends after an error: the generator's own, a spent
/// budget, or there being no new puzzle left.
pub fn generate<G: Notation>(
    mut generator: impl Generator,
    level: Option<u8>,
    seed: u64,
    budget: Budget,
) -> impl Iterator<Item = Result<Puzzle>> + Send {
    let mut seen = HashSet::new();
    let mut streams = (0..).map(move |index| Rng::stream(seed, index));
    let mut next = move || {
        check_level(level)?;
        for mut rng in streams.by_ref().take(MOST_REPEATS) {
            let puzzle = generator.generate(level, &mut rng, &budget)?;
            let puzzle =
                puzzle.ok_or_else(|| Error::new("no puzzle was found within the budget"))?;
            if seen.insert(puzzle.start::<G>()?.canonical()) {
                return Ok(puzzle);
            }
        }
        Err(Error::new(format!("only {} different puzzles of this kind were found", seen.len())))
    };
    let mut has_failed = false;
    std::iter::from_fn(move || {
        (!has_failed).then(&mut next).inspect(|puzzle| has_failed = puzzle.is_err())
    })
}
