//! The players, their reasons, and the judge of [dead stones](dead_stones).

mod best;
mod patterns;
mod policy;
mod referee;
mod tactics;
mod tutor;

use std::fmt;

pub use best::BestPlayer;
pub use referee::dead_stones;
pub(crate) use referee::is_hopeless;
pub use tutor::{Lesson, TutorPlayer, TutorRule};

/// Why a player chose its move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// One of the tutor's rules applies.
    Lesson(Lesson),
    /// The move did best in the search.
    #[non_exhaustive]
    Searched {
        /// The estimated chance of winning after it, from 0 to 1.
        chance: f32,
        /// The playouts that began with it.
        playouts: u64,
    },
    /// The borders are settled, so it passes.
    Settled,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Lesson(lesson) => lesson.fmt(f),
            Reason::Searched { playouts: 0, .. } => f.write_str("it looks best at a glance"),
            Reason::Searched { chance, playouts } => {
                write!(
                    f,
                    "it wins about {:.0}% of {playouts} playouts",
                    chance * 100.0
                )
            }
            Reason::Settled => f.write_str("the borders are settled: no move gains anything"),
        }
    }
}
