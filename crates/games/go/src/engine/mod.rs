//! The players, the analysis of games, and the protocol that both go through.

pub(crate) mod analyse;
pub(crate) mod critic;
pub(crate) mod gtp;
pub(crate) mod ladder;
pub(crate) mod players;
