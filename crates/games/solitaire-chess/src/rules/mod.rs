//! The position, its moves and their notation.

mod algebraic;
pub(crate) mod cards;
pub(crate) mod changes;
mod encode;
pub(crate) mod invalid;
mod lanes;
pub(crate) mod large;
pub(crate) mod movegen;
pub(crate) mod moves;
pub(crate) mod notation;
pub(crate) mod options;
pub(crate) mod parse_error;
pub(crate) mod piece;
pub(crate) mod position;
pub(crate) mod setup;
pub(crate) mod small;
pub(crate) mod square;
pub(crate) mod trio;
