//! What `lab` needs to train the problem solver: samples from searches, and the networks' shape.
//!
//! It is no part of the library's promised interface.

mod book_study;
mod random_fights;
mod samples;
mod self_play;

pub use super::first_look::View;
pub use super::network::{Activations, Input, Net};
pub use super::solve::choice::{CHOICE_HEADING, Choice};
pub use super::solve::evidence::Evidence;
pub use super::solve::{LEAST_CONFIDENCE, Weights};
pub use book_study::study;
pub use samples::Sample;
pub use self_play::play_random_fights;

use super::candidates::candidates;
use super::question::Given;
use crate::Go;

/// The networks' shape, and the file of their weights.
pub mod layout {
    pub use crate::problems::network::layout::*;
}

/// The file of the network that guides the searches.
pub const SEARCH_WEIGHTS: &[u8] = include_bytes!("../network/search.bin");

/// The questions that a position may pose, as the first look sees them.
pub fn views(game: &Go) -> Vec<View> {
    super::first_look::views(game, &candidates(game, &Given::default()))
}
