//! Loading and storing a profile's course.

use std::time::SystemTime;

use parlour_app::exercise::Grade;
use parlour_core::{Error, Result};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::connection::Store;
use super::profiles::Profile;
use super::puzzles::{IN_ORDER, LISTING, game_of, listing};
use crate::fault::DbError;
use crate::listing::{PuzzleId, Selection};
use crate::progression::{Course, Entry, Memory, RUN_LENGTH, Rating, Run, Standing, seconds};

impl Store {
    /// A profile's way through a game's puzzles, as it stands now.
    ///
    /// # Errors
    /// The store cannot be read.
    pub fn course(&self, profile: &Profile, game: &str) -> Result<Course> {
        self.read(|db| load(db, profile, game))
    }

    /// A game's puzzles as a profile sees them, in the order of a [list](Store::list).
    ///
    /// # Errors
    /// The store cannot be read.
    pub fn entries(&self, profile: &Profile, game: &str) -> Result<Vec<Entry>> {
        Ok(self.course(profile, game)?.entries().to_vec())
    }

    /// The puzzle to try [next](Course::next), of any collection or theme.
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
        Ok(self.course(profile, game)?.next(&Selection::default(), skip, now))
    }

    /// How far a profile has come in a game.
    ///
    /// # Errors
    /// The store cannot be read.
    pub fn standing(&self, profile: &Profile, game: &str) -> Result<Standing> {
        Ok(self.course(profile, game)?.standing())
    }

    /// [Rates](Course::rate) and [records](Course::record) an attempt, and returns the profile's
    /// new standing in that game.
    ///
    /// # Errors
    /// The profile or the puzzle has been removed.
    pub fn record(
        &mut self,
        profile: &Profile,
        id: PuzzleId,
        grade: Grade,
        now: SystemTime,
    ) -> Result<Standing> {
        self.write(|db| {
            profile.confirm(db)?;
            let game = game_of(db, id)?;
            let mut course = load(db, profile, &game)?;
            let query = "SELECT rating, deviation, volatility, estimate FROM puzzle WHERE id = ?";
            let before = db.query_row(query, [id.0], |row| {
                Ok(rating(row)?.unwrap_or(Rating::of_estimate(row.get(3)?)))
            })?;
            let rated = course.rate(id, before, grade);
            if let Some(Rating { value, deviation, volatility }) = rated {
                db.execute(
                    "UPDATE puzzle SET (rating, deviation, volatility) = (?, ?, ?) WHERE id = ?",
                    params![value, deviation, volatility, id.0],
                )?;
            }
            course.record(id, grade, now);
            let memory = course.entry(id).map(Entry::memory).unwrap_or_default();
            db.execute(
                "INSERT OR REPLACE INTO memory VALUES (?, ?, ?, ?, ?)",
                params![profile.id, id.0, memory.is_solved, memory.reviews, memory.due],
            )?;
            let rating = rated.map(|_| course.rating().rounded());
            db.execute(
                "INSERT INTO attempt VALUES (?, ?, ?, ?, ?)",
                params![profile.id, id.0, seconds(now), word(grade), rating],
            )?;
            save(db, profile, &game, &course)
        })
    }

    /// [Sets](Course::set_level) a profile's level in a game, and returns its new standing.
    ///
    /// # Errors
    /// The level is 0, or there is no such game, or the profile has been removed.
    pub fn set_level(&mut self, profile: &Profile, game: &str, level: u8) -> Result<Standing> {
        if level == 0 {
            return Err(Error::new("levels start at 1, not 0"));
        }
        let game = self.games.get(game)?.name();
        self.write(|db| {
            profile.confirm(db)?;
            let mut course = load(db, profile, game)?;
            course.set_level(level);
            save(db, profile, game, &course)
        })
    }

    /// A profile's rating in a game after each rated attempt, oldest first.
    ///
    /// # Errors
    /// The store cannot be read.
    pub fn rating_history(&self, profile: &Profile, game: &str) -> Result<Vec<u16>> {
        self.read(|db| {
            let mut query = db.prepare(
                "SELECT attempt.rating FROM attempt JOIN puzzle ON id = attempt.puzzle
                 WHERE profile = ? AND game = ? AND attempt.rating NOT NULL ORDER BY attempt.rowid",
            )?;
            let ratings = query.query_map(params![profile.id, game], |row| row.get(0))?;
            Ok(ratings.collect::<Result<_, _>>()?)
        })
    }

    /// A profile's best whole run in a game.
    ///
    /// # Errors
    /// The store cannot be read.
    pub fn best_run(&self, profile: &Profile, game: &str) -> Result<Option<Run>> {
        let query = "SELECT solved, seconds FROM run WHERE profile = ? AND game = ?
                     ORDER BY solved DESC, seconds LIMIT 1";
        let run = |row: &Row<'_>| {
            let (solved, seconds) = row.try_into()?;
            Ok(Run { puzzles: RUN_LENGTH as u32, solved, seconds })
        };
        self.read(|db| Ok(db.query_row(query, params![profile.id, game], run).optional()?))
    }

    pub(crate) fn record_run(
        &mut self,
        profile: &Profile,
        game: &str,
        run: Run,
        now: SystemTime,
    ) -> Result<()> {
        self.write(|db| {
            profile.confirm(db)?;
            let values = params![profile.id, game, seconds(now), run.solved, run.seconds];
            Ok(db.execute("INSERT INTO run VALUES (?, ?, ?, ?, ?)", values).map(drop)?)
        })
    }
}

fn word(grade: Grade) -> &'static str {
    match grade {
        Grade::Solved => "solved",
        Grade::Helped => "helped",
        _ => "missed",
    }
}

fn grade(stored: String) -> Grade {
    let mut grades = [Grade::Solved, Grade::Helped].into_iter();
    grades.find(|&grade| word(grade) == stored).unwrap_or(Grade::Missed)
}

/// From a row that starts with `rating, deviation, volatility`.
fn rating(row: &Row<'_>) -> rusqlite::Result<Option<Rating>> {
    let rating = |value| Ok(Rating { value, deviation: row.get(1)?, volatility: row.get(2)? });
    row.get::<_, Option<f64>>(0)?.map(rating).transpose()
}

fn load(db: &Connection, profile: &Profile, game: &str) -> Result<Course, DbError> {
    let whose = params![profile.id, game];
    let mut query = db.prepare_cached(&format!(
        "SELECT {LISTING}, solved, reviews, due,
            (SELECT grade FROM attempt WHERE attempt.puzzle = memory.puzzle AND profile = ?1
             ORDER BY rowid LIMIT 1) AS first_grade
         FROM puzzle LEFT JOIN memory ON memory.puzzle = id AND profile = ?1
         WHERE game = ?2 {IN_ORDER}"
    ))?;
    let entries = query.query_map(whose, |row| {
        let mut entry = Entry::new(listing(row)?);
        if let Some(is_solved) = row.get("solved")? {
            entry.remember(Memory {
                is_solved,
                reviews: row.get("reviews")?,
                due: row.get("due")?,
            });
        }
        entry.first_grade = row.get::<_, Option<String>>("first_grade")?.map(grade);
        Ok(entry)
    })?;
    let entries = entries.collect::<Result<_, _>>()?;
    let standing = db.query_row(
        "SELECT rating, deviation, volatility, level, solved_at_level FROM standing
         WHERE profile = ? AND game = ?",
        whose,
        |row| Ok((rating(row)?, row.get(3)?, row.get(4)?)),
    );
    let (rating, level, solved_at_level) = standing.optional()?.unwrap_or((None, 1, 0));
    let mut course = Course::resumed(entries, level, solved_at_level);
    course.rating = rating;
    course.attempts = db.query_row(
        "SELECT count(*) FROM attempt JOIN puzzle ON id = attempt.puzzle
         WHERE profile = ? AND game = ?",
        whose,
        |row| row.get(0),
    )?;
    Ok(course)
}

fn save(
    db: &Connection,
    profile: &Profile,
    game: &str,
    course: &Course,
) -> Result<Standing, DbError> {
    let rating = course.rating;
    db.execute(
        "INSERT OR REPLACE INTO standing VALUES (?, ?, ?, ?, ?, ?, ?)",
        params![
            profile.id,
            game,
            course.level,
            course.solved_at_level,
            rating.map(|it| it.value),
            rating.map(|it| it.deviation),
            rating.map(|it| it.volatility),
        ],
    )?;
    Ok(course.standing())
}
