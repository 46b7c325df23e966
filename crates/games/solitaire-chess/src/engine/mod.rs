//! The players, the solver, the analyser and the generator.

pub(crate) mod analyse;
pub(crate) mod generate;
pub(crate) mod grade;
pub(crate) mod players;
pub(crate) mod solvable;
pub(crate) mod solve;
