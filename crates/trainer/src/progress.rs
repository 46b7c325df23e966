//! A profile's attempts, level and next puzzle.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use parlour_core::Result;
use rusqlite::{Connection, OptionalExtension, params};

use crate::puzzles::game_of;
use crate::schedule::Memory;
use crate::store::Trouble;
use crate::{Grade, Listing, Profile, PuzzleId, Store};

/// Solving this many new puzzles raises the level.
const SOLVED_TO_RISE: u32 = 15;

/// How far a profile has come in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Its level. Puzzles of this level and below are open.
    pub level: u8,
    /// The puzzles that it has solved.
    pub solved: u32,
    /// The game's puzzles, open or not.
    pub puzzles: u32,
    /// The attempts that it has made.
    pub attempts: u32,
    /// The puzzles still to solve for the next level, or 0 if none is left.
    pub to_next_level: u32,
}

/// A puzzle as one profile sees it in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub listing: Listing,
    /// Whether the profile's level has reached it.
    pub is_open: bool,
    /// Whether the profile has ever solved it.
    pub is_solved: bool,
    /// When it comes back, if it was missed and is not yet learnt.
    pub due: Option<SystemTime>,
}

impl Store {
    /// A game's puzzles as a profile sees them, by level and then by id.
    ///
    /// # Errors
    /// The store cannot be read.
    pub fn entries(&self, profile: &Profile, game: &str) -> Result<Vec<Entry>> {
        self.read(|db| Ok(Course::load(db, profile, game)?.entries))
    }

    /// How far a profile has come in a game.
    ///
    /// # Errors
    /// The store cannot be read.
    pub fn standing(&self, profile: &Profile, game: &str) -> Result<Standing> {
        self.read(|db| Course::load(db, profile, game)?.standing(db, profile, game))
    }

    /// The puzzle to try next, other than those to `skip`: a review that is due, or else the
    /// first open one that is new, or else the unsolved one that was missed longest ago.
    ///
    /// # Errors
    /// The store cannot be read.
    pub fn next_puzzle(
        &self,
        profile: &Profile,
        game: &str,
        skip: &[PuzzleId],
        now: SystemTime,
    ) -> Result<Option<PuzzleId>> {
        let urgency = |entry: &Entry| match (entry.due, entry.is_solved) {
            (Some(due), _) if due <= now => Some((0, entry.due)),
            (None, false) => Some((1, None)),
            (Some(_), false) => Some((2, entry.due)),
            (_, true) => None,
        };
        let entries = self.entries(profile, game)?;
        let open = entries
            .iter()
            .filter(|it| it.is_open && !skip.contains(&it.listing.id));
        let ranked = open.filter_map(|entry| Some((urgency(entry)?, entry.listing.id)));
        Ok(ranked.min_by_key(|&(urgency, _)| urgency).map(|(_, id)| id))
    }

    /// Records an attempt, and returns the profile's new standing in that game.
    ///
    /// Fifteen more puzzles solved, or all that are open, raise the level by one.
    ///
    /// # Errors
    /// The profile or the puzzle has been removed.
    pub fn record(
        &mut self,
        profile: &Profile,
        puzzle: PuzzleId,
        grade: Grade,
        now: SystemTime,
    ) -> Result<Standing> {
        let now = now.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let now = i64::try_from(now).unwrap_or(i64::MAX);
        self.write(|db| {
            profile.confirm(db)?;
            let game = game_of(db, puzzle)?;
            let mut course = Course::load(db, profile, &game)?;
            if remember(db, profile, puzzle, grade, now)? {
                course.count_solved(puzzle);
            }
            db.execute(
                "INSERT OR REPLACE INTO standing VALUES (?, ?, ?, ?)",
                params![profile.id, game, course.level, course.solved_at_level],
            )?;
            course.standing(db, profile, &game)
        })
    }
}

/// Stores an attempt, and tells whether it solved the puzzle for the first time.
fn remember(
    db: &Connection,
    profile: &Profile,
    puzzle: PuzzleId,
    grade: Grade,
    now: i64,
) -> Result<bool, Trouble> {
    let before = db.query_row(
        "SELECT solved, reviews, due FROM memory WHERE profile = ? AND puzzle = ?",
        [profile.id, puzzle.0],
        |row| {
            Ok(Memory {
                is_solved: row.get(0)?,
                reviews: row.get(1)?,
                due: row.get(2)?,
            })
        },
    );
    let before = before.optional()?.unwrap_or_default();
    let after = before.after(grade, now);
    db.execute(
        "INSERT OR REPLACE INTO memory VALUES (?, ?, ?, ?, ?)",
        params![
            profile.id,
            puzzle.0,
            after.is_solved,
            after.reviews,
            after.due
        ],
    )?;
    db.execute(
        "INSERT INTO attempt VALUES (?, ?, ?, ?)",
        params![profile.id, puzzle.0, now, grade.word()],
    )?;
    Ok(after.is_solved && !before.is_solved)
}

/// One profile's way through one game's puzzles.
struct Course {
    level: u8,
    solved_at_level: u32,
    entries: Vec<Entry>,
}

impl Course {
    fn load(db: &Connection, profile: &Profile, game: &str) -> Result<Course, Trouble> {
        let stored = db.query_row(
            "SELECT level, solved_at_level FROM standing WHERE profile = ? AND game = ?",
            params![profile.id, game],
            |row| row.try_into(),
        );
        let (level, solved_at_level) = stored.optional()?.unwrap_or((1, 0));
        let mut query = db.prepare(
            "SELECT id, level, title, author, solved, due
             FROM puzzle LEFT JOIN memory ON memory.puzzle = id AND profile = ?
             WHERE game = ? ORDER BY level, id",
        )?;
        let entries = query.query_map(params![profile.id, game], |row| {
            let due = row
                .get::<_, Option<i64>>(5)?
                .map(|due| due.max(0).unsigned_abs());
            Ok(Entry {
                listing: Listing::from_row(row)?,
                is_open: false,
                is_solved: row.get::<_, Option<bool>>(4)?.unwrap_or(false),
                due: due.and_then(|due| UNIX_EPOCH.checked_add(Duration::from_secs(due))),
            })
        })?;
        let entries = entries.collect::<Result<_, _>>()?;
        let mut course = Course {
            level,
            solved_at_level,
            entries,
        };
        course.open_puzzles();
        Ok(course)
    }

    fn count_solved(&mut self, puzzle: PuzzleId) {
        for entry in self
            .entries
            .iter_mut()
            .filter(|entry| entry.listing.id == puzzle)
        {
            entry.is_solved = true;
        }
        self.solved_at_level = self.solved_at_level.saturating_add(1);
        if self.solved_at_level >= SOLVED_TO_RISE || self.open_and_unsolved() == 0 {
            (self.level, self.solved_at_level) = (self.level.saturating_add(1), 0);
        }
        self.open_puzzles();
    }

    /// Opens the puzzles up to the level, first passing any level that has nothing to solve.
    fn open_puzzles(&mut self) {
        let easiest_unsolved = self.entries.iter().find(|entry| !entry.is_solved);
        if let Some(entry) = easiest_unsolved.filter(|entry| entry.listing.level > self.level) {
            (self.level, self.solved_at_level) = (entry.listing.level, 0);
        }
        for entry in &mut self.entries {
            entry.is_open = entry.listing.level <= self.level;
        }
    }

    fn open_and_unsolved(&self) -> u32 {
        self.entries
            .iter()
            .filter(|entry| entry.is_open && !entry.is_solved)
            .count() as u32
    }

    fn standing(
        &self,
        db: &Connection,
        profile: &Profile,
        game: &str,
    ) -> Result<Standing, Trouble> {
        let attempts = db.query_row(
            "SELECT count(*) FROM attempt JOIN puzzle ON id = attempt.puzzle
             WHERE profile = ? AND game = ?",
            params![profile.id, game],
            |row| row.get(0),
        )?;
        let to_rise = SOLVED_TO_RISE.saturating_sub(self.solved_at_level);
        Ok(Standing {
            level: self.level,
            solved: self.entries.iter().filter(|entry| entry.is_solved).count() as u32,
            puzzles: self.entries.len() as u32,
            attempts,
            to_next_level: to_rise.min(self.open_and_unsolved()),
        })
    }
}
