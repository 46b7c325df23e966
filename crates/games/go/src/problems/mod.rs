//! Solving and making problems. Each module imports only from those above it.

pub(crate) mod question;
pub(crate) mod wording;

pub(crate) mod teaching;

mod frame;

mod enclosure;

mod candidates;
mod network;
mod sketch;

mod local_search;

mod first_look;
mod ko_status;

pub(crate) mod generate;
pub(crate) mod solve;

#[cfg(feature = "training")]
pub mod training;
