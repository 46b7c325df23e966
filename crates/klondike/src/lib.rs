#![doc = include_str!("../README.md")]

mod bits;
mod card;
mod changes;
mod deal;
mod diagram;
mod editor;
mod generate;
mod kit;
mod look;
mod moves;
mod notation;
mod players;
mod playout;
mod position;
mod rules;
mod setup;
mod solve;
mod solvitaire;
mod talon;
mod view;

pub use card::{Card, Rank, Suit};
pub use changes::Change;
pub use generate::KlondikeGenerator;
pub use kit::kit;
pub use moves::{Illegal, Move};
pub use players::{BestPlayer, Reason, SimplePlayer};
pub use position::{Klondike, Pile, Spot};
pub use rules::{Draw, Rules};
pub use setup::{Invalid, Setup};
pub use solve::KlondikeSolver;
pub use solvitaire::Solvitaire;
pub use view::View;
