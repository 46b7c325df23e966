//! Games chosen at run time, with positions and moves as text.
//!
//! A command costs one virtual call. Perft, playouts, searches and matches then run in the
//! game's own compiled code. [`Games`] is the way in, and only this crate implements the traits.

mod attempt;
mod convert;
mod document;
mod files;
mod game;
mod games;
mod outline;
mod record;
mod search;
mod session;

pub use attempt::AnyAttempt;
pub use convert::Conversion;
pub use document::Document;
pub use game::{AnyGame, Series};
pub use games::Games;
pub use outline::{AnyNode, AnyStep};
pub use record::AnyRecord;
pub use search::{AnyAdviser, AnyAnalyser, AnySolver};
pub use session::AnySession;

use parlour_core::Observe;
use parlour_kit::Present;

/// What the layer needs of a game.
trait Erasable: Present + Observe {}

impl<G: Present + Observe> Erasable for G {}

mod sealed {
    /// Keeps the traits ours to extend.
    pub trait Sealed {}
}
