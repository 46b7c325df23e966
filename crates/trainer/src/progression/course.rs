//! One learner's way through one game's puzzles.

use std::collections::BTreeMap;
use std::time::SystemTime;

use parlour_app::exercise::Grade;
use serde::Serialize;

use super::entry::Entry;
use super::rating::Rating;
use super::schedule::seconds;
use crate::listing::PuzzleId;

/// Solving this many new puzzles raises the level.
const SOLVED_TO_RISE: u32 = 15;

/// A theme is not called weak on fewer first tries than this.
const TRIES_TO_JUDGE: u32 = 3;

/// How far a learner has come in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The level. Puzzles of this level and below are open.
    pub level: u8,
    /// The rating.
    pub rating: u16,
    /// The puzzles solved.
    pub solved: u32,
    /// The game's puzzles, open or not.
    pub puzzles: u32,
    /// The attempts made.
    pub attempts: u32,
    /// The puzzles still to solve for the next level, or 0 if none is left.
    pub to_next_level: u32,
}

/// A learner's record in one collection or theme.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The collection or theme.
    pub name: String,
    /// Its puzzles.
    pub puzzles: u32,
    /// Those ever solved.
    pub solved: u32,
    /// Those tried.
    pub tried: u32,
    /// Those solved unaided at the first try.
    pub solved_at_once: u32,
}

impl Tally {
    /// Whether, of three or more tried, fewer than two in three were solved at once.
    pub fn is_weak(&self) -> bool {
        self.tried >= TRIES_TO_JUDGE && 3 * self.solved_at_once < 2 * self.tried
    }
}

/// One learner's way through one game's puzzles: the rules of progress, with no store.
///
/// ```
/// use std::time::UNIX_EPOCH;
/// use parlour_trainer::{Course, Entry, Grade, Listing, PuzzleId, Selection};
///
/// let puzzle = |id, level| {
///     let mut listing = Listing::default();
///     (listing.id, listing.level) = (PuzzleId(id), level);
///     Entry::new(listing)
/// };
/// let mut course = Course::new(vec![puzzle(1, 1), puzzle(2, 2)]);
/// course.record(PuzzleId(1), Grade::Solved, UNIX_EPOCH);
/// assert_eq!(course.standing().level, 2);
/// assert_eq!(course.next(&Selection::default(), &[], UNIX_EPOCH), Some(PuzzleId(2)));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    pub(crate) level: u8,
    pub(crate) solved_at_level: u32,
    pub(crate) attempts: u32,
    /// There is none until the first try.
    pub(crate) rating: Option<Rating>,
    entries: Vec<Entry>,
}

impl Course {
    /// The course of a learner at level 1, through puzzles that are in the order of their levels.
    pub fn new(entries: Vec<Entry>) -> Course {
        Course::resumed(entries, 1, 0)
    }

    pub(crate) fn resumed(entries: Vec<Entry>, level: u8, solved_at_level: u32) -> Course {
        let mut course = Course { level, solved_at_level, attempts: 0, rating: None, entries };
        course.open_puzzles();
        course
    }

    /// The puzzles.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The puzzle with this id, if it is of this course.
    pub fn entry(&self, id: PuzzleId) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.listing.id == id)
    }

    /// The learner's rating.
    pub fn rating(&self) -> Rating {
        self.rating.unwrap_or(Rating::of_newcomer(self.level))
    }

    /// How far the learner has come.
    pub fn standing(&self) -> Standing {
        let to_rise = SOLVED_TO_RISE.saturating_sub(self.solved_at_level);
        Standing {
            level: self.level,
            rating: self.rating().rounded(),
            solved: self.entries.iter().filter(|entry| entry.is_solved).count() as u32,
            puzzles: self.entries.len() as u32,
            attempts: self.attempts,
            to_next_level: to_rise.min(self.open_and_unsolved()),
        }
    }

    /// Counts an attempt. Fifteen more puzzles solved, or all that are open, raise the level.
    pub fn record(&mut self, id: PuzzleId, grade: Grade, now: SystemTime) {
        let Some(entry) = self.entries.iter_mut().find(|it| it.listing.id == id) else {
            return;
        };
        let was_solved = entry.is_solved;
        entry.remember(entry.memory().after(grade, seconds(now)));
        entry.first_grade.get_or_insert(grade);
        self.attempts = self.attempts.saturating_add(1);
        if entry.is_solved && !was_solved {
            self.solved_at_level = self.solved_at_level.saturating_add(1);
            if self.solved_at_level >= SOLVED_TO_RISE || self.open_and_unsolved() == 0 {
                (self.level, self.solved_at_level) = (self.level.saturating_add(1), 0);
            }
            self.open_puzzles();
        }
    }

    /// Rates an attempt that is about to be [recorded](Course::record), and gives the puzzle's new
    /// rating. Only a first try is rated, and one that needed a hint counts as lost.
    pub fn rate(&mut self, id: PuzzleId, puzzle: Rating, grade: Grade) -> Option<Rating> {
        self.entry(id).filter(|entry| entry.first_grade.is_none())?;
        let (learner, puzzle) = self.rating().after(puzzle, grade == Grade::Solved);
        self.rating = Some(learner);
        Some(puzzle)
    }

    /// Sets the level, as a teacher does. The rating starts again from that level's, unless it
    /// already lies beyond that, in the direction of the change.
    pub fn set_level(&mut self, level: u8) {
        let fresh = Rating::of_newcomer(level);
        let agrees = |rating: &Rating| {
            level == self.level || (rating.value > fresh.value) == (level > self.level)
        };
        self.rating = self.rating.filter(agrees);
        (self.level, self.solved_at_level) = (level, 0);
        self.open_puzzles();
    }

    /// The learner's record in each collection, by name.
    pub fn collections(&self) -> Vec<Tally> {
        self.tally(|entry| std::slice::from_ref(&entry.listing.collection))
    }

    /// The learner's record in each theme, by name.
    pub fn themes(&self) -> Vec<Tally> {
        self.tally(|entry| &entry.listing.themes)
    }

    /// The themes that are [weak](Tally::is_weak), the weakest first.
    pub fn weak_themes(&self) -> Vec<Tally> {
        let mut themes = self.themes();
        themes.retain(Tally::is_weak);
        themes.sort_by_key(|theme| 1000 * u64::from(theme.solved_at_once) / u64::from(theme.tried));
        themes
    }

    fn tally(&self, names: impl Fn(&Entry) -> &[String]) -> Vec<Tally> {
        let mut tallies = BTreeMap::new();
        for entry in &self.entries {
            for name in names(entry).iter().filter(|name| !name.is_empty()) {
                let fresh = || Tally { name: name.clone(), ..Tally::default() };
                let tally = tallies.entry(name.to_lowercase()).or_insert_with(fresh);
                tally.puzzles += 1;
                tally.solved += u32::from(entry.is_solved);
                tally.tried += u32::from(entry.first_grade.is_some());
                tally.solved_at_once += u32::from(entry.first_grade == Some(Grade::Solved));
            }
        }
        tallies.into_values().collect()
    }

    /// Opens the puzzles up to the level, first passing any level that has nothing to solve.
    fn open_puzzles(&mut self) {
        let opens_at = |Entry { listing, .. }: &Entry| match listing.is_level_estimated {
            true => 1,
            false => listing.level,
        };
        let unsolved = self.entries.iter().filter(|entry| !entry.is_solved);
        if let Some(level) = unsolved.map(opens_at).min().filter(|&it| it > self.level) {
            (self.level, self.solved_at_level) = (level, 0);
        }
        for entry in &mut self.entries {
            entry.is_open = opens_at(entry) <= self.level;
        }
    }

    fn open_and_unsolved(&self) -> u32 {
        let is_left = |entry: &&Entry| entry.is_open && !entry.is_solved;
        self.entries.iter().filter(is_left).count() as u32
    }
}
