#![doc = include_str!("../README.md")]

mod coach;
mod engine;
mod formats;
mod kit;
mod present;
mod problems;
mod rules;

pub use engine::analyse::GoAnalyser;
pub use engine::gtp::{GtpClient, GtpEngine, GtpError};
pub use engine::players::{BestPlayer, Lesson, Reason, TutorPlayer, TutorRule, dead_stones};
pub use formats::sgf::Sgf;
pub use kit::kit;
pub use problems::generate::GoGenerator;
pub use problems::question::{Assumptions, Goal, Unposed};
pub use problems::solve::{Analysis, Detail, GoSolver, Need};
#[cfg(feature = "training")]
#[doc(hidden)]
pub use problems::training;
pub use rules::{
    Change, Colour, Go, Illegal, Invalid, KoRule, Move, ParseError, Point, PointSet, Rules, Score,
    Scoring, Setup, Size,
};
