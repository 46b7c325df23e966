//! Sharing out a budget, and keeping stacks within theirs.

use parlour_core::Budget;

/// The nodes that a player looks at when its budget limits neither nodes nor time.
pub(crate) const NODES_FOR_A_MOVE: u64 = 1_000_000;

/// The nodes spent on proofs when the budget limits neither nodes nor time, and one of them
/// serves for a whole game.
pub(crate) const NODES_FOR_A_SOLUTION: u64 = 50_000_000;

/// The nodes spent on ranking the moves of a one-player game, when the budget sets no limit.
pub(crate) const NODES_FOR_A_RANKING: u64 = 10_000_000;

/// The threads that a search should really start.
pub(crate) fn threads(budget: &Budget) -> usize {
    if cfg!(feature = "threads") { budget.threads() } else { 1 }
}

/// Whether a list can take `more` items and stay within `bytes`, even while it doubles.
#[inline(always)]
pub(crate) fn has_room<T>(list: &[T], more: usize, bytes: usize) -> bool {
    (list.len() + more) * size_of::<T>() * 3 <= bytes
}
