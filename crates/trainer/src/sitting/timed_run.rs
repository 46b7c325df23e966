//! The clock and the score of a run.

use std::time::SystemTime;

use super::messages::RunView;
use crate::listing::PuzzleId;
use crate::progression::Run;

pub(super) struct TimedRun {
    puzzles: Vec<PuzzleId>,
    began: SystemTime,
    taken: usize,
    solved: u32,
}

impl TimedRun {
    pub(super) fn new(puzzles: Vec<PuzzleId>, began: SystemTime) -> TimedRun {
        TimedRun { puzzles, began, taken: 0, solved: 0 }
    }

    pub(super) fn take_next(&mut self) -> Option<PuzzleId> {
        let next = *self.puzzles.get(self.taken)?;
        self.taken += 1;
        Some(next)
    }

    /// Scores the puzzle in hand, and tells whether it was the last.
    pub(super) fn score(&mut self, is_solved: bool) -> bool {
        self.solved += u32::from(is_solved);
        self.taken == self.puzzles.len()
    }

    pub(super) fn view(&self, now: SystemTime) -> RunView {
        let seconds = now.duration_since(self.began).unwrap_or_default().as_secs();
        let run = Run {
            puzzles: self.puzzles.len() as u32,
            solved: self.solved,
            seconds: seconds.try_into().unwrap_or(u32::MAX),
        };
        RunView { number: self.taken as u32, run }
    }
}
