//! The players, the solver, the analyser and the generator.

pub(crate) mod analyse;
pub(crate) mod evaluation;
pub(crate) mod generate;
pub(crate) mod players;
pub(crate) mod solve;
