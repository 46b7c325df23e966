#![doc = include_str!("../README.md")]

mod bits;
mod board;
mod diagram;
mod editor;
mod groups;
mod kit;
mod moves;
mod notation;
mod position;
mod rules;
mod setup;
mod square;

pub use kit::kit;
pub use moves::{Change, Illegal, Move};
pub use position::{Bounce, Colour};
pub use rules::Rules;
pub use setup::{Invalid, Setup};
pub use square::Square;
