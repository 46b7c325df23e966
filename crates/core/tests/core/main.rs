//! Tests of `parlour-core`, on a game small enough to reason about.

mod chance;
mod conformance;
mod counting;
#[allow(dead_code, reason = "other crates' tests use the rest")]
mod nim;
