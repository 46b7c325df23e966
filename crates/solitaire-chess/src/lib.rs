#![doc = include_str!("../README.md")]

mod diagram;
mod editor;
mod kit;
mod large;
mod moves;
mod notation;
mod piece;
mod position;
mod rules;
mod setup;
mod small;
mod square;

pub use kit::{cards, kit};
pub use moves::{Change, Illegal, Move};
pub use piece::Piece;
pub use position::SolitaireChess;
pub use rules::{KingRule, Rules};
pub use setup::{Invalid, Setup};
pub use square::Square;
