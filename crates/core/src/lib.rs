//! The heart of Parlour: the [`Game`] trait, and all that works for any game without searching.

pub mod any;
mod budget;
pub mod conformance;
mod cpu;
pub mod diagram;
mod error;
mod facts;
#[cfg(feature = "fs")]
pub mod fs;
mod game;
mod kit;
mod notation;
mod observe;
mod options;
mod parallel;
mod perft;
mod player;
mod playout;
mod present;
mod puzzle;
mod record;
mod rng;
mod save;
mod series;
mod session;
mod sides;
mod solver;
mod status;
mod stored;
pub mod text;

pub use budget::{Budget, Cancel, Meter};
pub use cpu::accelerated;
pub use error::{Error, Place, Result};
pub use facts::{Fact, Facts};
pub use game::Game;
pub use kit::{Cache, Context, Editor, Kit, Opening, Referee};
pub use notation::{Notation, deserialize_position, serialize_position};
pub use observe::{Observe, PerfectInformation};
pub use options::{OptionSpec, Options, Scope};
pub use parallel::{map_in_order, map_on_threads};
pub use perft::{divide, perft, perft_on_threads};
pub use player::{Advice, AnyPlayer, Player, RandomPlayer};
pub use playout::{Playout, Tally, playouts, playouts_on_threads};
pub use present::{Present, Scene, Settlement};
pub use puzzle::{
    Answer, Attempt, Draft, Finding, Generator, Line, Pack, Progress, Puzzle, check_level,
    generate, verify,
};
pub use record::{Ending, Format, Record, Sink, Written};
pub use rng::{Rng, mix};
pub use save::Save;
pub use series::{Match, Score, wilson_interval};
pub use session::{Refusal, Session};
pub use sides::{side_name, side_named};
pub use solver::{Solution, Solver, Verdict};
pub use status::{Outcome, Side, Status};
