#![doc = include_str!("../README.md")]

mod coach;
mod engine;
mod formats;
mod kit;
mod present;
mod rules;

pub use engine::generate::KlondikeGenerator;
pub use engine::players::{BestPlayer, Reason, SimplePlayer};
pub use engine::solve::KlondikeSolver;
pub use formats::solvitaire::Solvitaire;
pub use kit::kit;
pub use rules::card::{Card, Rank, Suit};
pub use rules::changes::Change;
pub use rules::moves::{Illegal, Move};
pub use rules::options::{Draw, Rules};
pub use rules::position::{Klondike, Pile, Spot};
pub use rules::setup::{Invalid, Setup};
pub use rules::view::View;
