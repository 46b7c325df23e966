//! A timed run of puzzles.

use std::cmp::Reverse;

use serde::Serialize;

/// The puzzles in a whole run.
pub const RUN_LENGTH: usize = 10;

/// How a timed run went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Run {
    /// The puzzles set: [`RUN_LENGTH`], unless fewer were open.
    pub puzzles: u32,
    /// Those solved at the first try.
    pub solved: u32,
    /// The time taken.
    pub seconds: u32,
}

impl Run {
    /// Whether it solved more than another, or as many in less time.
    pub fn beats(&self, other: &Run) -> bool {
        (self.solved, Reverse(self.seconds)) > (other.solved, Reverse(other.seconds))
    }
}
