//! The generator's test for a second solution, which it makes thousands of times a puzzle.

use std::ops::ControlFlow;

use parlour_core::{accelerated, mix};

use crate::rules::small::Small;
use crate::rules::trio;

/// Few enough to stay in the processor's cache.
const MOST_SLOTS: usize = 1 << 13;

/// Whether the boards last met can be solved. Candidates share most of their children.
pub(crate) struct SolvableCache(Vec<(u64, bool)>);

impl SolvableCache {
    pub(crate) fn within(bytes: usize) -> SolvableCache {
        let slots = (bytes / size_of::<(u64, bool)>()).clamp(1, MOST_SLOTS);
        SolvableCache(vec![(0, false); 1 << slots.ilog2()])
    }

    /// Whether some solution starts with a capture other than that between the cells `first`.
    pub(crate) fn has_solution_except(
        &mut self,
        board: &Small,
        first: Option<(usize, usize)>,
    ) -> bool {
        accelerated(
            #[inline(always)]
            move || {
                let pieces = board.occupied.count_ones();
                let outcome = board.visit_captures(
                    #[inline(always)]
                    |from, to| {
                        let child = board.after(from, to);
                        let is_solved = match pieces {
                            _ if first == Some((from, to)) => false,
                            2 => true,
                            4 => trio::solutions(&child) > 0,
                            _ => self.is_solvable(&child),
                        };
                        if is_solved { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                    },
                );
                outcome.is_break()
            },
        )
    }

    #[inline(always)]
    fn is_solvable(&mut self, board: &Small) -> bool {
        let slot = mix(board.codes) as usize & (self.0.len() - 1);
        let (codes, is_solvable) = self.0[slot];
        if codes == board.codes {
            return is_solvable;
        }
        let is_solvable = self.has_solution_except(board, None);
        self.0[slot] = (board.codes, is_solvable);
        is_solvable
    }
}
