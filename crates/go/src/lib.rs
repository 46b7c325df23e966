#![doc = include_str!("../README.md")]

mod chains;
mod diagram;
mod dice;
mod editor;
mod generate;
pub mod gtp;
mod kit;
mod ladder;
mod moves;
mod notation;
mod plane;
pub mod players;
mod playout;
mod point;
mod point_set;
mod position;
mod rules;
mod score;
mod setup;
mod sgf;
pub mod solve;
mod stones;

pub use generate::GoGenerator;
pub use kit::kit;
pub use moves::{Changes, Illegal, Move};
pub use point::{Colour, Point, Size, Unreadable};
pub use point_set::PointSet;
pub use position::Go;
pub use rules::{KoRule, Rules, Scoring};
pub use score::Score;
pub use setup::{Invalid, Setup};
pub use sgf::Sgf;
