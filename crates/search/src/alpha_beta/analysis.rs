//! The answer of an alpha-beta search.

use parlour_core::Verdict;

use super::scores::{WON, is_decisive};
use crate::{Forecast, Known};

/// What an [`AlphaBeta`](crate::AlphaBeta) search found.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[non_exhaustive]
pub struct Analysis<M> {
    /// What was proved for the side to move.
    pub verdict: Verdict,
    /// The score for the side to move: an evaluation, or beyond ±20,000 if the game is decided.
    pub score: i32,
    /// The deepest search that was finished, in plies.
    pub depth: u32,
    /// The best move and the play expected after it. It is empty only if the game is over.
    pub line: Vec<M>,
    /// The positions looked at.
    pub nodes: u64,
    /// Whether no quicker end can have been missed.
    pub(super) is_quickest: bool,
}

impl<M> Analysis<M> {
    /// The most plies that a won or lost game can last, if that is known.
    pub fn plies(&self) -> Option<u32> {
        let plies = is_decisive(self.score).then(|| (WON - self.score.abs()) as u32);
        plies.filter(|&plies| plies < Known::FAR)
    }

    /// The reason for the first move of the line.
    pub fn forecast(&self) -> Forecast {
        match self.verdict {
            Verdict::Win => Forecast::Wins { plies: self.plies() },
            Verdict::Loss => Forecast::Loses { plies: self.plies() },
            Verdict::Draw => Forecast::Draws,
            Verdict::Unknown if self.depth == 0 => Forecast::Unclear,
            Verdict::Unknown => Forecast::Scores { score: self.score, depth: self.depth },
        }
    }
}
