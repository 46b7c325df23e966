//! Tables of win, draw and loss, for five and six pieces.
//!
//! One of Black's kings is the *lane king*. A word holds the results for all 32 squares that it
//! could stand on, so one instruction works on 32 positions. No move changes where the men stand
//! and can be undone, so each placement of the men is a small game of the kings alone, which is
//! solved inside the processor's cache, the most advanced placements first.

mod blocks;
pub(crate) mod build;
mod coder;
pub(crate) mod conversions;
pub(crate) mod database;
pub(crate) mod exits;
mod file;
pub(crate) mod lanes;
mod material;
mod solved;
mod subgame;
mod verify;

pub(crate) use material::MOST_PIECES;
