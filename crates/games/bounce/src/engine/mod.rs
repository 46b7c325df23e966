//! The players, the solver and the generator.

pub(crate) mod generate;
pub(crate) mod players;
pub(crate) mod solve;
