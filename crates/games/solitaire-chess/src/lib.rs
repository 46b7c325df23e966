#![doc = include_str!("../README.md")]

mod coach;
mod engine;
mod kit;
mod present;
mod rules;

pub use engine::analyse::SolitaireChessAnalyser;
pub use engine::generate::SolitaireChessGenerator;
pub use engine::players::{BestPlayer, Reason};
pub use engine::solve::SolitaireChessSolver;
pub use kit::kit;
pub use rules::changes::Change;
pub use rules::invalid::Invalid;
pub use rules::moves::{Illegal, Move};
pub use rules::options::{KingRule, Rules};
pub use rules::parse_error::ParseError;
pub use rules::piece::Piece;
pub use rules::position::SolitaireChess;
pub use rules::setup::Setup;
pub use rules::square::Square;
