//! The heart of Parlour: the [`Game`] trait, the traits around it, and perft and playouts.

mod budget;
pub mod conformance;
mod cpu;
mod error;
mod facts;
mod game;
mod notation;
mod observe;
mod options;
mod parallel;
mod perft;
mod player;
mod playout;
mod rng;
mod sides;
mod solver;
mod status;
pub mod text;
pub mod weights;

pub use budget::{Budget, Cancel, Meter};
pub use cpu::accelerated;
pub use error::{Error, Place, Result};
pub use facts::{Fact, Facts};
pub use game::Game;
pub use notation::{Notation, deserialize_position, serialize_position};
pub use observe::{Observe, PerfectInformation};
pub use options::{OptionSpec, Options, Scope};
pub use parallel::{map_in_order, map_on_threads};
pub use perft::{divide, perft, perft_on_threads};
pub use player::{Advice, AnyPlayer, Player, RandomPlayer};
pub use playout::{Playout, Tally, playouts, playouts_on_threads};
pub use rng::{Rng, mix};
pub use sides::{side_name, side_named};
pub use solver::{Solution, Solver, Verdict};
pub use status::{Outcome, Side, Status};
