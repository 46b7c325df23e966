#![doc = include_str!("../README.md")]

mod board;
mod diagram;
mod editor;
mod endgames;
mod evaluation;
mod exchange;
mod fen;
mod generate;
mod kit;
mod movegen;
mod moves;
mod network;
mod notation;
mod pdn;
mod players;
mod position;
mod rules;
mod solve;
mod square;

pub use endgames::Endgames;
pub use evaluation::Evaluation;
pub use generate::{CheckersGenerator, Theme};
pub use kit::kit;
pub use moves::{Change, Illegal, Move};
pub use pdn::Pdn;
pub use players::{Computer, Reason, ballot};
pub use position::{Checkers, Invalid};
pub use rules::{Draw, Rules};
pub use solve::CheckersSolver;
pub use square::{BLACK, Piece, Square, WHITE};
