//! Playouts on sixteen boards at once, up to 8×8.

pub(crate) mod playout;
mod squares;
