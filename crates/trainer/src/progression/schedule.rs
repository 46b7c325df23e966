//! When a missed puzzle comes back.

use std::time::{SystemTime, UNIX_EPOCH};

use parlour_app::exercise::Grade;

const MINUTE: i64 = 60;
const DAY: i64 = 24 * 60 * MINUTE;

/// The waits before each review of a missed puzzle. After the last it is learnt.
const WAITS: [i64; 6] = [10 * MINUTE, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY];

/// What one profile's attempts at one puzzle come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
            (Grade::Solved, Some(due)) if due <= now => self.reviews.saturating_add(1),
            // A retry straight after a miss shows nothing about remembering.
            (Grade::Solved, _) => return Memory { is_solved, ..self },
            _ => 0,
        };
        let due = WAITS.get(usize::from(reviews)).map(|wait| now.saturating_add(*wait));
        Memory { is_solved, reviews, due }
    }
}

/// The seconds since 1970, in which all times are kept.
pub(crate) fn seconds(time: SystemTime) -> i64 {
    let since = time.duration_since(UNIX_EPOCH).unwrap_or_default();
    i64::try_from(since.as_secs()).unwrap_or(i64::MAX)
}
