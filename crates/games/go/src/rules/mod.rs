//! The position, its moves and their notation.

pub(crate) mod chains;
pub(crate) mod changes;
pub(crate) mod dice;
pub(crate) mod moves;
pub(crate) mod notation;
pub(crate) mod options;
pub(crate) mod parking;
pub(crate) mod plane;
pub(crate) mod playout;
pub(crate) mod point;
pub(crate) mod point_set;
pub(crate) mod position;
pub(crate) mod score;
pub(crate) mod setup;
pub(crate) mod stones;
