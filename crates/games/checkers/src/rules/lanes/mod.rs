//! Perft and playouts on sixteen boards at once.

mod boards;
pub(crate) mod perft;
pub(crate) mod playout;
