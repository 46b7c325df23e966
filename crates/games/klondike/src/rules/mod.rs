//! The position, its moves and their notation.

pub(crate) mod bits;
pub(crate) mod card;
pub(crate) mod changes;
pub(crate) mod deal;
mod encode;
pub(crate) mod invalid;
pub(crate) mod movegen;
pub(crate) mod moves;
pub(crate) mod notation;
pub(crate) mod options;
pub(crate) mod parse_error;
pub(crate) mod playout;
pub(crate) mod position;
pub(crate) mod setup;
pub(crate) mod spot;
pub(crate) mod talon;
pub(crate) mod view;
