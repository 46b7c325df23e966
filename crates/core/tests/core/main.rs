//! Tests of `parlour-core`, on a game small enough to reason about.

mod chance;
mod conformance;
mod counting;
#[cfg(feature = "fs")]
mod files;
mod matches;
mod nim;
mod pictures;
mod puzzles;
mod sessions;
mod text;
