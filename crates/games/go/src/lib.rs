#![doc = include_str!("../README.md")]

mod engine;
mod formats;
mod kit;
mod present;
mod problems;
mod rules;

pub use engine::gtp::GtpEngine;
pub use engine::players::{BestPlayer, Lesson, Reason, TutorPlayer, TutorRule, dead_stones};
pub use formats::sgf::Sgf;
pub use kit::kit;
pub use problems::generate::GoGenerator;
pub use problems::solve::{Analysis, Assumptions, Detail, GoSolver, Goal, Unposed};
pub use rules::changes::Change;
pub use rules::moves::{Illegal, Move};
pub use rules::options::{KoRule, Rules, Scoring};
pub use rules::point::{Colour, Point, Size};
pub use rules::point_set::PointSet;
pub use rules::position::Go;
pub use rules::score::Score;
pub use rules::setup::{Invalid, Setup};
