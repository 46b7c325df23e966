//! Other programs' files.

pub(crate) mod solvitaire;
