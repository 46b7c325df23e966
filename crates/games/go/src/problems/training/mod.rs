//! What `lab` needs to train the problem solver: samples from searches, and the networks' shape.
//!
//! It is no part of the library's promised interface.

mod book_study;
mod random_fights;
mod samples;
mod self_play;

pub use super::network::{Activations, Input, Net};
pub use book_study::{Study, study};
pub use samples::Sample;
pub use self_play::play_random_fights;

/// The networks' shape, and the file of their weights.
pub mod layout {
    pub use crate::problems::network::layout::*;
}

/// The file of the network that guides the searches.
pub const SEARCH_WEIGHTS: &[u8] = include_bytes!("../network/search.bin");
