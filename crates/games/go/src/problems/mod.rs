//! Solving and making problems.

pub(crate) mod generate;
pub(crate) mod solve;
