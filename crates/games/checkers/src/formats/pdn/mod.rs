//! Portable Draughts Notation, as people write it.

mod entry;
mod format;
mod game_type;
mod glyphs;
mod lexer;
mod move_text;
mod problem;
mod replay;
mod tags;
mod tree;
mod writer;

pub use format::Pdn;
