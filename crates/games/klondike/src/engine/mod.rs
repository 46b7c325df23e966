//! The players, the solver, the analyser, the generator and the themes.

pub(crate) mod analyse;
pub(crate) mod generate;
pub(crate) mod players;
pub(crate) mod reason;
pub(crate) mod solve;
pub(crate) mod themes;
pub(crate) mod useful;
pub(crate) mod winnable;
