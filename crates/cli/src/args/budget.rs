//! The flags that limit a search.

use std::thread::available_parallelism;
use std::time::Duration;

use clap::{Arg, value_parser};
use parlour::Budget;

use super::call::Call;
use super::flags::valued;

const MEGABYTE: usize = 1_000_000;
const DEFAULT_MEGABYTES: u32 = 512;

/// `--memory` is for the whole process, so this much is kept for all but the search's tables.
const RESERVED_MEGABYTES: u32 = 24;

/// By default a thread is only started if it can have this much memory.
const MEGABYTES_PER_THREAD: u32 = 64;

const LONGEST_SECONDS: f64 = 1e9;

pub(crate) fn flags() -> [Arg; 4] {
    [
        valued("time", "SECONDS", "The time for each position or move").value_parser(seconds),
        valued("nodes", "N", "The positions to look at, for each position or move")
            .value_parser(value_parser!(u64).range(1..)),
        valued("memory", "MB", "The memory for the whole process [default: 512]")
            .value_parser(value_parser!(u32).range(32..=4_000_000)),
        threads("The threads to use"),
    ]
    .map(|arg| arg.help_heading("Search"))
}

pub(crate) fn threads(help: &'static str) -> Arg {
    valued("threads", "N", help).value_parser(value_parser!(u16).range(1..=256))
}

pub(crate) fn threads_given(call: &Call<'_>) -> Option<usize> {
    call.value::<u16>("threads").map(usize::from)
}

/// The budget of one search. It takes all cores only when the clock alone limits it, since any
/// other search can be repeated exactly on one.
pub(crate) fn for_one(call: &Call<'_>) -> Budget {
    let budget = for_many(call);
    let is_timed = budget.time().is_some() && budget.nodes().is_none();
    if is_timed || threads_given(call).is_some() { budget } else { budget.with_threads(1) }
}

/// The budget of a batch or a match, whose threads take a job each.
pub(crate) fn for_many(call: &Call<'_>) -> Budget {
    with_default_memory(call, DEFAULT_MEGABYTES)
}

/// [`for_many`], with so many megabytes unless `--memory` is given.
pub(crate) fn with_default_memory(call: &Call<'_>, megabytes: u32) -> Budget {
    let megabytes = call.value("memory").unwrap_or(megabytes);
    let cores = available_parallelism().map_or(1, usize::from);
    let threads = cores.min((megabytes / MEGABYTES_PER_THREAD) as usize);
    let budget = Budget::new()
        .with_memory(((megabytes - RESERVED_MEGABYTES) as usize).saturating_mul(MEGABYTE))
        .with_threads(threads_given(call).unwrap_or(threads));
    let budget = call.value("time").into_iter().fold(budget, Budget::with_time);
    call.value("nodes").into_iter().fold(budget, Budget::with_nodes)
}

/// The budget, limited to some seconds if nothing else limits it.
pub(crate) fn or_seconds(budget: Budget, seconds: u64) -> Budget {
    if budget.is_limited() { budget } else { budget.with_time(Duration::from_secs(seconds)) }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|&time| time > 0.0 && time <= LONGEST_SECONDS);
    seconds.map(Duration::from_secs_f64).ok_or("give seconds above 0 and up to a billion")
}
