//! When a missed puzzle comes back.

const MINUTE: i64 = 60;
const DAY: i64 = 24 * 60 * MINUTE;

/// The waits before each review of a missed puzzle. After the last it is learnt.
const WAITS: [i64; 6] = [10 * MINUTE, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY];

/// How an attempt went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grade {
    /// Solved unaided.
    Solved,
    /// Solved after a hint. It counts as solved, and comes back like a miss.
    Helped,
    /// Failed, or given up.
    Missed,
}

impl Grade {
    /// The word that is stored.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Grade::Solved => "solved",
            Grade::Helped => "helped",
            Grade::Missed => "missed",
        }
    }
}

/// What one profile's attempts at one puzzle come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Memory {
    pub(crate) is_solved: bool,
    /// The reviews passed since the last miss.
    pub(crate) reviews: u8,
    pub(crate) due: Option<i64>,
}

impl Memory {
    pub(crate) fn after(self, grade: Grade, now: i64) -> Memory {
        let is_solved = self.is_solved || grade != Grade::Missed;
        let reviews = match (grade, self.due) {
            (Grade::Missed | Grade::Helped, _) => 0,
            (Grade::Solved, Some(due)) if due <= now => self.reviews.saturating_add(1),
            // A retry straight after a miss shows nothing about remembering.
            (Grade::Solved, _) => return Memory { is_solved, ..self },
        };
        let due = WAITS
            .get(usize::from(reviews))
            .map(|wait| now.saturating_add(*wait));
        Memory {
            is_solved,
            reviews,
            due,
        }
    }
}
