#![doc = include_str!("../README.md")]

mod coach;
mod engine;
mod kit;
mod present;
mod rules;

pub use engine::generate::BounceGenerator;
pub use engine::players::{BestPlayer, EasyPlayer, GreedyPlayer, Reason};
pub use engine::solve::BounceSolver;
pub use kit::kit;
pub use rules::changes::Change;
pub use rules::moves::{Illegal, Move};
pub use rules::options::Rules;
pub use rules::position::{Bounce, Colour};
pub use rules::setup::{Invalid, Setup};
pub use rules::square::Square;
