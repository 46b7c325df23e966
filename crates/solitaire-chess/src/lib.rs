#![doc = include_str!("../README.md")]

mod diagram;
mod editor;
mod generate;
mod grade;
mod kit;
mod large;
mod memo;
mod moves;
mod notation;
mod piece;
mod position;
mod rules;
mod setup;
mod small;
mod solve;
mod square;
mod trio;

pub use generate::SolitaireChessGenerator;
pub use kit::{cards, kit};
pub use moves::{Change, Illegal, Move};
pub use piece::Piece;
pub use position::SolitaireChess;
pub use rules::{KingRule, Rules};
pub use setup::{Invalid, Setup};
pub use solve::{Knowledge, solver};
pub use square::Square;
