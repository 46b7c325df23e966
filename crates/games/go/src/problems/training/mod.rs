//! What `lab` needs to train the problem solver: samples from searches, and the networks' shape.
//!
//! It is no part of the library's promised interface.

mod book_study;
mod plain_check;
mod random_fights;
mod samples;
mod self_play;

pub use super::first_look::View;
pub use super::network::{Activations, Input, Net};
pub use super::solve::choice::{CHOICE_HEADING, Choice};
pub use super::solve::evidence::Evidence;
pub use super::solve::{LEAST_CONFIDENCE, Weights};
pub use book_study::study;
pub use plain_check::{Check, Checked, check_proof, check_random_proof};
pub use samples::Sample;
pub use self_play::play_random_fights;

use parlour_core::{Budget, Error, Meter, Options, Result};
use parlour_kit::Puzzle;

use super::candidates::candidates;
use super::generate::exercise::Exercise;
use super::question::{Assumptions, Given};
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

/// The puzzle that the generator would make of a position whose `terms` state the whole question.
///
/// # Errors
/// They do not, or no one move was proved to be the only answer.
pub fn compose(game: &Go, terms: &Options, budget: &Budget) -> Result<Puzzle> {
    let Given { goal: Some(goal), target: Some(target), region: Some(region) } =
        Given::from_options(terms)?
    else {
        return Err(Error::new("the terms need a goal, a target and a region"));
    };
    let meter = &mut Meter::new(budget);
    let exercise = Exercise::new(game, Assumptions { goal, target, region }, meter);
    let puzzle = exercise.and_then(|mut exercise| exercise.puzzle(None, meter));
    puzzle.ok_or_else(|| Error::new("no one move was proved to be the only answer"))
}
