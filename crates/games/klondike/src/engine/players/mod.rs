//! The players. They are given only a [`View`](crate::View), so they cannot peek.

mod best;
mod plans;
mod race;
mod simple;

pub use best::BestPlayer;
pub use simple::SimplePlayer;
