//! Endgame tables.

pub(crate) mod distances;
pub(crate) mod endgames;
mod ranking;
mod retrograde;
