//! Which puzzles suit a learner.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::SystemTime;

use super::course::Course;
use super::entry::{Entry, State};
use super::run::RUN_LENGTH;
use crate::listing::{PuzzleId, Selection};

/// A puzzle rated this far below a learner is solved about two times in three.
const BELOW_LEARNER: u16 = 100;

/// Ratings are told apart in steps of this size, so that a book keeps its order within one.
const NEAR_ENOUGH: u16 = 100;

/// How much further from the aim a puzzle of a weak theme may be, and still suit as well.
const WEAK_THEME_ALLOWANCE: u16 = 100;

impl Course {
    /// The puzzle to try next, other than those to `skip`: a review that is due, or else the new
    /// one that suits best, or else the unsolved one that was missed longest ago.
    ///
    /// A new puzzle suits by its rating, and better if its theme is weak. Each level of the bundled
    /// course is taken in its teaching order.
    pub fn next(
        &self,
        selection: &Selection,
        skip: &[PuzzleId],
        now: SystemTime,
    ) -> Option<PuzzleId> {
        let open = self.open_in(selection).filter(|entry| !skip.contains(&entry.listing.id));
        let open: Vec<_> = open.collect();
        let longest_due = |wanted: &dyn Fn(&Entry) -> bool| {
            open.iter().copied().filter(|entry| wanted(entry)).min_by_key(|entry| entry.due)
        };
        let mut begun_levels = HashSet::new();
        let new = open.iter().copied().filter(|entry| {
            entry.state(now) == State::New
                && (entry.listing.lesson.is_none() || begun_levels.insert(entry.listing.level))
        });
        let next = longest_due(&|entry| entry.is_due(now))
            .or_else(|| self.by_fit(new).first().copied())
            .or_else(|| longest_due(&|entry| !entry.is_solved));
        next.map(|entry| entry.listing.id)
    }

    /// The puzzles of a timed run, from easy to hard: the ten that suit best, new ones if possible.
    pub fn run(&self, selection: &Selection) -> Vec<PuzzleId> {
        let mut entries = self.by_fit(self.open_in(selection));
        entries.sort_by_key(|entry| entry.first_grade.is_some());
        entries.truncate(RUN_LENGTH);
        entries.sort_by_key(|entry| entry.listing.rating);
        entries.iter().map(|entry| entry.listing.id).collect()
    }

    fn open_in(&self, selection: &Selection) -> impl Iterator<Item = &Entry> {
        let entries = self.entries().iter();
        entries.filter(|entry| entry.is_open && selection.holds(&entry.listing))
    }

    fn by_fit<'a>(&self, entries: impl Iterator<Item = &'a Entry>) -> Vec<&'a Entry> {
        let aim = self.rating().rounded().saturating_sub(BELOW_LEARNER);
        let weak = self.weak_themes();
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_cached_key(|Entry { listing, .. }| {
            let is_weak = weak.iter().any(|theme| listing.themes.contains(&theme.name));
            let near = NEAR_ENOUGH + if is_weak { WEAK_THEME_ALLOWANCE } else { 0 };
            let distance = listing.rating.abs_diff(aim).saturating_sub(near);
            (distance.div_ceil(NEAR_ENOUGH), !is_weak, Reverse(listing.level))
        });
        entries
    }
}
