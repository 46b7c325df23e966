#![doc = include_str!("../README.md")]

mod coach;
mod engine;
mod kit;
mod present;
mod rules;

pub use engine::analyse::BounceAnalyser;
pub use engine::evaluation::Evaluation;
pub use engine::generate::BounceGenerator;
pub use engine::players::{BestPlayer, EasyPlayer, GreedyPlayer, Reason};
pub use engine::solve::BounceSolver;
pub use kit::kit;
pub use rules::changes::Change;
pub use rules::colour::Colour;
pub use rules::invalid::Invalid;
pub use rules::moves::{Illegal, Move};
pub use rules::options::Rules;
pub use rules::parse_error::ParseError;
pub use rules::position::Bounce;
pub use rules::setup::Setup;
pub use rules::square::Square;
