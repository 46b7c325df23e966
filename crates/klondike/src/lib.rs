#![doc = include_str!("../README.md")]

mod bits;
mod card;
mod changes;
mod deal;
mod diagram;
mod illegal;
mod kit;
mod layout;
mod moves;
mod notation;
mod position;
mod present;
mod rules;
mod solvitaire;
mod talon;
mod view;

pub use card::{Card, Rank, Suit};
pub use changes::Change;
pub use illegal::Illegal;
pub use kit::kit;
pub use layout::{Invalid, Layout};
pub use moves::Move;
pub use position::{Klondike, Pile, Spot};
pub use rules::{Draw, Rules};
pub use solvitaire::Solvitaire;
pub use view::View;
