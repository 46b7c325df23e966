//! The position, its moves and their notation.

pub(crate) mod bitboard;
pub(crate) mod board;
pub(crate) mod changes;
mod encode;
pub(crate) mod fen;
pub(crate) mod game;
pub(crate) mod history;
mod lanes;
pub(crate) mod movegen;
pub(crate) mod moves;
pub(crate) mod notation;
pub(crate) mod options;
pub(crate) mod parse;
pub(crate) mod position;
pub(crate) mod setup;
pub(crate) mod square;
