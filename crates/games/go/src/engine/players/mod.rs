//! The players, their reasons, and the judge of [dead stones](dead_stones).

mod best;
mod lesson;
mod patterns;
mod policy;
mod reason;
mod referee;
mod tactics;
mod tutor;

pub use best::BestPlayer;
pub(crate) use best::{Forest, MoveStats, Passing, passing};
pub use lesson::{Lesson, TutorRule};
pub use reason::Reason;
pub use referee::dead_stones;
pub(crate) use referee::{Ownership, expected_lead, is_hopeless};
pub use tutor::TutorPlayer;
