#![doc = include_str!("../README.md")]

mod coach;
mod engine;
mod formats;
mod kit;
mod present;
mod rules;

pub use engine::analyse::CheckersAnalyser;
pub use engine::ballots::{ballot, ballots};
pub use engine::evaluation::Evaluation;
pub use engine::generate::{CheckersGenerator, Goal};
pub use engine::network::{HeadLayout, Network};
pub use engine::players::{BestPlayer, EasyPlayer, MediumPlayer, Reason};
pub use engine::solve::CheckersSolver;
pub use engine::tables::endgames::Endgames;
pub use formats::pdn::Pdn;
pub use kit::kit;
pub use rules::board::Invalid;
pub use rules::changes::Change;
pub use rules::history::Draw;
pub use rules::moves::{Illegal, Move};
pub use rules::options::Rules;
pub use rules::parse::{FenFault, ParseError};
pub use rules::position::Checkers;
pub use rules::setup::Setup;
pub use rules::square::{Colour, Piece, Square};
