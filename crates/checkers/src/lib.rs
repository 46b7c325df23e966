#![doc = include_str!("../README.md")]

mod board;
mod diagram;
mod editor;
mod fen;
mod kit;
mod movegen;
mod moves;
mod notation;
mod pdn;
mod position;
mod rules;
mod square;

pub use kit::kit;
pub use moves::{Change, Illegal, Move};
pub use pdn::Pdn;
pub use position::{Checkers, Invalid};
pub use rules::{Draw, Rules};
pub use square::{BLACK, Piece, Square, WHITE};
