//! Tests of `parlour-core`, on a game small enough to reason about.

mod batch;
mod chance;
mod conformance;
mod counting;
mod encoding;
#[allow(dead_code, reason = "other crates' tests use the rest")]
mod nim;
