//! The heart of Parlour: the [`Game`] trait, the traits around it, and perft and playouts.

mod analyser;
pub mod batch;
mod budget;
pub mod conformance;
mod cpu;
pub mod encode;
mod error;
mod facts;
mod game;
pub mod lanes;
mod notation;
mod observe;
mod options;
mod parallel;
mod perft;
mod player;
mod playout;
mod reason;
mod rng;
mod sides;
mod solver;
mod status;
mod stored;
mod tally;
pub mod text;
mod unreadable;
pub mod weights;

pub use analyser::{Analyser, Query, RankedMove, Ranking};
pub use batch::Batch;
pub use budget::{Budget, Cancel, Meter};
pub use cpu::accelerated;
pub use encode::Encode;
pub use error::{Error, Place, Result};
pub use facts::{Fact, Facts};
pub use game::Game;
pub use notation::Notation;
pub use observe::{Observe, PerfectInformation};
pub use options::{OptionSpec, Options, Scope};
pub use parallel::{locked, locked_briefly, map_in_order, map_on_threads};
pub use perft::{divide, perft, perft_on_threads};
pub use player::{Advice, AnyPlayer, Player, RandomPlayer};
pub use playout::{playouts, playouts_on_threads};
pub use reason::AnyReason;
pub use rng::{Rng, mix};
pub use sides::{side_name, side_named};
pub use solver::{Assumption, Solution, Solver, Verdict};
pub use status::{Outcome, Playout, Side, Status};
pub use stored::{deserialize_position, serialize_position};
pub use tally::Tally;
pub use unreadable::Unreadable;

/// For the macros, whose users need not depend on it.
#[doc(hidden)]
pub use serde as __serde;
