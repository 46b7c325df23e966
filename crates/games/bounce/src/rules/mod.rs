//! The position, its moves and their notation.

pub(crate) mod bits;
pub(crate) mod board;
pub(crate) mod changes;
pub(crate) mod colour;
mod encode;
pub(crate) mod groups;
pub(crate) mod invalid;
mod lanes;
pub(crate) mod movegen;
pub(crate) mod moves;
pub(crate) mod notation;
pub(crate) mod options;
pub(crate) mod parse_error;
pub(crate) mod position;
pub(crate) mod setup;
pub(crate) mod square;
