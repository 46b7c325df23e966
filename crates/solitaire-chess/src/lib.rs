#![doc = include_str!("../README.md")]

mod changes;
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
mod players;
mod position;
mod quartet;
mod rules;
mod setup;
mod small;
mod solve;
mod square;
mod trio;

pub use changes::Change;
pub use generate::SolitaireChessGenerator;
pub use kit::kit;
pub use moves::{Illegal, Move};
pub use piece::Piece;
pub use players::{BestPlayer, Reason};
pub use position::SolitaireChess;
pub use rules::{KingRule, Rules};
pub use setup::{Invalid, Setup};
pub use solve::SolitaireChessSolver;
pub use square::Square;
