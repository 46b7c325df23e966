//! The tables, and the steps that bring an older store up to date.

use rusqlite::Connection;

use crate::fault::{DbError, Fault};

/// Marks the file as ours: "Parl" in ASCII.
const APPLICATION_ID: i32 = 0x5061_726C;

/// Step `n` turns version `n` into version `n + 1`. A released step never changes.
const MIGRATIONS: &[&str] = &[
    "
    CREATE TABLE profile (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL UNIQUE
    ) STRICT;
    CREATE TABLE puzzle (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        level INTEGER NOT NULL,
        title TEXT NOT NULL,
        author TEXT NOT NULL,
        identity TEXT NOT NULL UNIQUE, -- what two duplicates share
        pack TEXT NOT NULL             -- the whole puzzle, as a pack of one
    ) STRICT;
    CREATE INDEX puzzle_listing ON puzzle (game, level, id, title, author);
    -- The bundled puzzles that were ever added, so that a removed one stays away.
    CREATE TABLE offered (identity TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
    CREATE TABLE standing (
        profile INTEGER NOT NULL REFERENCES profile ON DELETE CASCADE,
        game TEXT NOT NULL,
        level INTEGER NOT NULL,
        solved_at_level INTEGER NOT NULL,
        PRIMARY KEY (profile, game)
    ) STRICT;
    CREATE TABLE attempt (
        profile INTEGER NOT NULL REFERENCES profile ON DELETE CASCADE,
        puzzle INTEGER NOT NULL REFERENCES puzzle ON DELETE CASCADE,
        time INTEGER NOT NULL,         -- seconds since 1970, as is `due` below
        grade TEXT NOT NULL
    ) STRICT;
    CREATE INDEX attempt_of ON attempt (puzzle, profile);
    CREATE TABLE memory (
        profile INTEGER NOT NULL REFERENCES profile ON DELETE CASCADE,
        puzzle INTEGER NOT NULL REFERENCES puzzle ON DELETE CASCADE,
        solved INTEGER NOT NULL,
        reviews INTEGER NOT NULL,
        due INTEGER,
        PRIMARY KEY (puzzle, profile)
    ) STRICT;
",
    "
    ALTER TABLE puzzle ADD collection TEXT NOT NULL DEFAULT '';
    ALTER TABLE puzzle ADD themes TEXT NOT NULL DEFAULT '';  -- one a line
    ALTER TABLE puzzle ADD estimate INTEGER NOT NULL DEFAULT 0; -- the rating that it began with
    ALTER TABLE puzzle ADD rating REAL;        -- these three are null until it is tried
    ALTER TABLE puzzle ADD deviation REAL;
    ALTER TABLE puzzle ADD volatility REAL;
    ALTER TABLE puzzle ADD lesson INTEGER;     -- its place in its game's bundled course
    ALTER TABLE puzzle ADD is_pristine INTEGER NOT NULL DEFAULT 0; -- bundled, and never edited
    ALTER TABLE puzzle ADD is_level_estimated INTEGER NOT NULL DEFAULT 0;
    DROP INDEX puzzle_listing;
    CREATE INDEX puzzle_listing ON puzzle (
        game, level, id, title, author, collection, themes, estimate, rating, lesson,
        is_level_estimated
    );
    -- With these, a bundled puzzle is known again after its position is corrected.
    ALTER TABLE offered ADD title TEXT;
    ALTER TABLE offered ADD puzzle INTEGER;
    ALTER TABLE standing ADD rating REAL;
    ALTER TABLE standing ADD deviation REAL;
    ALTER TABLE standing ADD volatility REAL;
    ALTER TABLE attempt ADD rating INTEGER;    -- the learner's, if this attempt changed it
    CREATE TABLE run (
        profile INTEGER NOT NULL REFERENCES profile ON DELETE CASCADE,
        game TEXT NOT NULL,
        time INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        seconds INTEGER NOT NULL
    ) STRICT;
",
];

/// Whether the store has today's tables.
pub(super) fn is_current(db: &Connection) -> Result<bool, DbError> {
    Ok(version(db)? == MIGRATIONS.len())
}

/// Applies the steps that the store lacks, and gives its old version. The caller holds a
/// transaction.
pub(super) fn migrate(db: &Connection) -> Result<usize, DbError> {
    let old = version(db)?;
    for step in &MIGRATIONS[old..] {
        db.execute_batch(step)?;
    }
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.pragma_update(None, "user_version", MIGRATIONS.len() as i32)?;
    Ok(old)
}

/// The store's version, which is 0 for a new file.
fn version(db: &Connection) -> Result<usize, DbError> {
    // One statement sees one state, even while another process creates the store.
    let (application, version, tables): (i32, i32, i64) = db.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    match (application, usize::try_from(version)) {
        (0, Ok(0)) if tables == 0 => Ok(0),
        (APPLICATION_ID, Ok(version)) if version > MIGRATIONS.len() => {
            Err(Fault::Newer { version, newest: MIGRATIONS.len() }.into())
        }
        (APPLICATION_ID, Ok(version @ 1..)) => Ok(version),
        _ => Err(Fault::Foreign.into()),
    }
}
