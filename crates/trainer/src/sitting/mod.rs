//! A learner's sitting: which puzzle is open, what it earns, and timed runs.

mod messages;
mod model;
mod timed_run;

pub use messages::{Command, Event, RunView, View};
pub use model::Sitting;
