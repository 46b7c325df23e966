//! Tests of `parlour-kit`, on a game small enough to reason about.

#[cfg(feature = "fs")]
mod files;
mod generic;
mod matches;
#[allow(dead_code, reason = "the core's tests use the rest")]
mod nim;
mod packs;
mod puzzles;
mod sessions;
mod text;
mod trees;
mod verdicts;
