//! Other programs' files.

pub(crate) mod sgf;
