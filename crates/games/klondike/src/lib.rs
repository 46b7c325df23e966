#![doc = include_str!("../README.md")]

mod coach;
mod engine;
mod formats;
mod kit;
mod notation;
mod present;
mod rules;

pub use engine::analyse::KlondikeAnalyser;
pub use engine::generate::KlondikeGenerator;
pub use engine::players::{BestPlayer, SimplePlayer};
pub use engine::reason::Reason;
pub use engine::solve::{KlondikeSolver, MoveOrder};
pub use formats::solvitaire::Solvitaire;
pub use kit::kit;
pub use rules::card::{Card, Rank, Suit};
pub use rules::changes::Change;
pub use rules::invalid::Invalid;
pub use rules::moves::{Illegal, Move};
pub use rules::options::{Draw, Rules};
pub use rules::parse_error::ParseError;
pub use rules::position::Klondike;
pub use rules::setup::Setup;
pub use rules::spot::{Pile, Spot};
pub use rules::view::View;
