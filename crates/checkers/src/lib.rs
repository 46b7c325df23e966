#![doc = include_str!("../README.md")]

mod board;
mod changes;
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
mod setup;
mod solve;
mod square;

pub use changes::Change;
pub use endgames::Endgames;
pub use evaluation::Evaluation;
pub use generate::{CheckersGenerator, Goal};
pub use kit::kit;
pub use moves::{Illegal, Move};
pub use pdn::Pdn;
pub use players::{BestPlayer, EasyPlayer, MediumPlayer, Reason, ballot};
pub use position::Checkers;
pub use rules::{Draw, Rules};
pub use setup::{Invalid, Setup};
pub use solve::CheckersSolver;
pub use square::{Colour, Piece, Square};
