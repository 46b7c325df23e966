//! Writing a puzzle: its position, its words and its lines.

mod lines;
mod messages;
mod model;
mod setup;

pub use messages::{Command, Event, Field, View};
pub use model::Editor;
