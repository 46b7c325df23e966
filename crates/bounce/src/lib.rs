#![doc = include_str!("../README.md")]

mod bits;
mod board;
mod changes;
mod diagram;
mod editor;
mod generate;
mod groups;
mod kit;
mod moves;
mod notation;
mod players;
mod position;
mod rules;
mod setup;
mod solve;
mod square;

pub use changes::Change;
pub use generate::BounceGenerator;
pub use kit::kit;
pub use moves::{Illegal, Move};
pub use players::{BestPlayer, EasyPlayer, GreedyPlayer, Reason};
pub use position::{Bounce, Colour};
pub use rules::Rules;
pub use setup::{Invalid, Setup};
pub use solve::BounceSolver;
pub use square::Square;
