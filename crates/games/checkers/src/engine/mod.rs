//! The players, the solver and the generator.

pub(crate) mod analyse;
pub(crate) mod ballots;
pub(crate) mod commentary;
pub(crate) mod evaluation;
pub(crate) mod exchange;
pub(crate) mod generate;
pub(crate) mod network;
pub(crate) mod players;
pub(crate) mod race;
pub(crate) mod solve;
pub(crate) mod tables;
pub(crate) mod technique;
pub(crate) mod themes;
mod wdl;
