//! The players, and the protocol that they play through.

pub(crate) mod gtp;
pub(crate) mod ladder;
pub(crate) mod players;
