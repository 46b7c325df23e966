//! The interface of puzzle generators.

use crate::{Budget, Puzzle, Result, Rng};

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
