#![doc = include_str!("../README.md")]

mod engine;
mod formats;
mod kit;
mod present;
mod rules;

pub use engine::endgames::Endgames;
pub use engine::evaluation::Evaluation;
pub use engine::generate::{CheckersGenerator, Goal};
pub use engine::players::{BestPlayer, EasyPlayer, MediumPlayer, Reason, ballot};
pub use engine::solve::CheckersSolver;
pub use formats::pdn::Pdn;
pub use kit::kit;
pub use rules::changes::Change;
pub use rules::moves::{Illegal, Move};
pub use rules::options::{Draw, Rules};
pub use rules::position::Checkers;
pub use rules::setup::{Invalid, Setup};
pub use rules::square::{Colour, Piece, Square};
