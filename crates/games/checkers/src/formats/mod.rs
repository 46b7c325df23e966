//! Other programs' files.

pub(crate) mod pdn;
