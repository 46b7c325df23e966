//! A puzzle as one learner sees it.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use parlour_app::exercise::Grade;
use serde::Serialize;

use super::schedule::{Memory, seconds};
use crate::listing::Listing;

/// Where a puzzle stands for a learner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    /// It is above the learner's level.
    Locked,
    /// It has not been tried.
    New,
    /// It has been tried, and never solved.
    Missed,
    /// It was solved after a miss, and is due to come back.
    Review,
    /// It is solved.
    Solved,
}

impl std::fmt::Display for State {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            State::Locked => "locked",
            State::New => "new",
            State::Missed => "missed",
            State::Review => "review",
            State::Solved => "solved",
        })
    }
}

/// A puzzle as one learner sees it in a list.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub listing: Listing,
    /// Whether the learner's level has reached it.
    pub is_open: bool,
    /// Whether the learner has ever solved it.
    pub is_solved: bool,
    /// When it comes back, if it was missed and is not yet learnt.
    pub due: Option<SystemTime>,
    /// How the first try went, if there was one.
    pub first_grade: Option<Grade>,
    /// The reviews passed since the last miss.
    pub reviews: u8,
}

impl Entry {
    /// A puzzle that has not been tried.
    pub fn new(listing: Listing) -> Entry {
        Entry {
            listing,
            is_open: false,
            is_solved: false,
            due: None,
            first_grade: None,
            reviews: 0,
        }
    }

    /// Where it stands at this time.
    pub fn state(&self, now: SystemTime) -> State {
        match (self.is_solved, self.due) {
            _ if !self.is_open => State::Locked,
            (true, _) if self.is_due(now) => State::Review,
            (true, _) => State::Solved,
            (false, Some(_)) => State::Missed,
            (false, None) => State::New,
        }
    }

    /// Whether it is time for it to come back.
    pub fn is_due(&self, now: SystemTime) -> bool {
        self.due.is_some_and(|due| due <= now)
    }

    pub(crate) fn memory(&self) -> Memory {
        Memory { is_solved: self.is_solved, reviews: self.reviews, due: self.due.map(seconds) }
    }

    pub(crate) fn remember(&mut self, memory: Memory) {
        let time =
            |due: i64| UNIX_EPOCH.checked_add(Duration::from_secs(due.max(0).unsigned_abs()));
        (self.is_solved, self.reviews) = (memory.is_solved, memory.reviews);
        self.due = memory.due.and_then(time);
    }
}
