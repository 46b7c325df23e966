//! Games chosen at run time, and the models that a front end draws.

pub mod any;
pub mod editor;
pub mod exercise;
pub mod phrases;
pub mod play;
pub mod review;
mod search;

pub use search::{Answer, Pending, Search};
