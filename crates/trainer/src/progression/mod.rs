//! The rules of progress: levels, ratings, reviews and what comes next. Nothing here is stored.

mod course;
mod entry;
mod next;
mod rating;
mod run;
mod schedule;

pub use course::{Course, Standing, Tally};
pub use entry::{Entry, State};
pub use rating::Rating;
pub use run::{RUN_LENGTH, Run};
pub(crate) use schedule::{Memory, seconds};
