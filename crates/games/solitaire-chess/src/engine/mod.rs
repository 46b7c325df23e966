//! The players, the solver, the analyser, the generator and the themes.

pub(crate) mod analyse;
pub(crate) mod generate;
pub(crate) mod grade;
pub(crate) mod players;
pub(crate) mod solvable;
pub(crate) mod solve;
pub(crate) mod themes;
