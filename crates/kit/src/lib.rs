//! What a game offers people: pictures, sessions, game trees, saves, puzzles and file formats,
//! bundled in a [`Kit`].

mod cache;
pub mod conformance;
mod ending;
mod format;
#[cfg(feature = "fs")]
pub mod fs;
pub mod generic;
mod gestures;
mod kit;
mod matches;
mod present;
mod puzzle;
mod record;
mod save;
mod session;
mod sheet;
pub mod text;
mod tree;
#[doc(hidden)]
pub mod versioned_ron;

pub use cache::{Cache, Cached, TableOrder, TableSize};
pub use ending::Ending;
pub use format::{Format, Replaced, Sink, Written, no_record, nth_record};
pub use gestures::board;
pub use kit::{Context, Counters, Critic, Editor, FirstMoves, Kit, Opening, Referee};
pub use matches::{Match, Score, wilson_interval};
pub use present::*;
pub use puzzle::*;
pub use record::Record;
pub use save::Save;
pub use session::{Refusal, Session};
pub use tree::{GameTree, Node, NodeId, Notes, Property, Step, Strength, Visit};
