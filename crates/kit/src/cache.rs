//! Keeping what is slow to compute, and asking a game to compute it ahead of need.

use std::io::{Cursor, Read, Seek};

use parlour_core::Budget;
use serde::Serialize;

/// Somewhere to keep bytes that are slow to compute, such as endgame tables.
///
/// It may lose or damage them, so whoever loads must verify.
pub trait Cache: Send + Sync {
    /// What was last stored under this name.
    fn load(&self, name: &str) -> Option<Vec<u8>>;

    /// Stores bytes under a name that is fit for a file, if it can.
    fn store(&self, name: &str, bytes: &[u8]);

    /// What was last stored under this name, to be read in parts. By default it is loaded whole.
    fn open(&self, name: &str) -> Option<Box<dyn Cached>> {
        Some(Box::new(Cursor::new(self.load(name)?)))
    }
}

/// An entry of a [`Cache`] that is open for reading.
pub trait Cached: Read + Seek + Send {}

impl<T: Read + Seek + Send> Cached for T {}

/// Which endgame tables to build into a [`Cache`].
#[non_exhaustive]
pub struct TableOrder<'a> {
    /// The most pieces that a position in them has.
    pub pieces: u32,
    /// Its memory, threads, time and cancel flag hold. A build that they stop can be resumed.
    pub budget: Budget,
    /// Called with the work done, and the work in all.
    pub progress: &'a (dyn Fn(u64, u64) + Sync),
}

impl<'a> TableOrder<'a> {
    /// An order on the default budget.
    pub fn new(pieces: u32) -> TableOrder<'a> {
        TableOrder { pieces, budget: Budget::new(), progress: &|_, _| () }
    }
}

/// The endgame tables that a [`TableOrder`] has left in the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct TableSize {
    /// The positions that have just that many pieces, with mirror images counted once.
    pub positions: u64,
    /// The room that they take in the cache, those of fewer pieces included.
    pub bytes: u64,
}
