//! Sharing out a budget, and keeping stacks within theirs.

use parlour_core::Budget;

/// The nodes that a player looks at when its budget limits neither nodes nor time.
pub(crate) const NODES_FOR_A_MOVE: u64 = 1_000_000;

/// One of `ways` equal shares of the nodes and time, for searches that run in turn.
pub(crate) fn share_in_turn(budget: &Budget, ways: u32) -> Budget {
    let mut share = budget.clone();
    if let Some(nodes) = budget.nodes() {
        share = share.with_nodes(nodes / u64::from(ways));
    }
    if let Some(time) = budget.time() {
        share = share.with_time(time / ways);
    }
    share
}

/// The threads that a search should really start.
pub(crate) fn threads(budget: &Budget) -> usize {
    if cfg!(feature = "threads") {
        budget.threads()
    } else {
        1
    }
}

/// One thread's share of the nodes and memory, for searches that run at once.
pub(crate) fn share_at_once(budget: &Budget) -> Budget {
    let ways = threads(budget);
    let share = budget
        .clone()
        .with_threads(1)
        .with_memory(budget.memory() / ways);
    match budget.nodes() {
        Some(nodes) => share.with_nodes(nodes / ways as u64),
        None => share,
    }
}

/// Whether a list can take `more` items and stay within `bytes`, even while it doubles.
#[inline(always)]
pub(crate) fn has_room<T>(list: &[T], more: usize, bytes: usize) -> bool {
    (list.len() + more) * size_of::<T>() * 3 <= bytes
}
