//! Solving one puzzle: moves, hints in steps, refutations, the solution and a grade.

mod hints;
mod messages;
mod model;

pub use hints::{Hint, HintStep};
pub use messages::{Command, Event, Grade, View};
pub use model::Exercise;
