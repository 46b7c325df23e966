//! What the players say of their moves.

use std::fmt;

use serde::Serialize;

use super::lesson::Lesson;

/// Why a player chose its move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
                write!(f, "it wins about {:.0}% of {playouts} playouts", chance * 100.0)
            }
            Reason::Settled => f.write_str("the borders are settled: no move gains anything"),
        }
    }
}
