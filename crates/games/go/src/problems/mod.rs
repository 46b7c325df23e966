//! Solving and making problems. Each module imports only from those above it.

pub(crate) mod question;
pub(crate) mod wording;

mod frame;

mod enclosure;

mod candidates;
mod network;
mod sketch;

mod local_search;

mod ko_status;

pub(crate) mod generate;
pub(crate) mod solve;

#[cfg(feature = "training")]
pub mod training;
