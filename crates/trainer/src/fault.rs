//! What can go wrong with a store.

use parlour_core::text::excerpt;
use rusqlite::ErrorCode;

use crate::listing::PuzzleId;

/// The [cause](parlour_core::Error::cause_as) of an error from a [`Store`](crate::Store), unless a puzzle itself is bad.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A later release wrote the store.
    #[error(
        "this store is of version {version}, and this release reads up to version {newest}: \
         upgrade Parlour to open it"
    )]
    Newer {
        /// The store's version.
        version: usize,
        /// The newest that this release reads.
        newest: usize,
    },
    /// The file is a database of some other program.
    #[error("this is not a Parlour store, and it was left as it is")]
    Foreign,
    /// The file is damaged, in the way described.
    #[error("the store is damaged ({0}), and it was left as it is")]
    Damaged(String),
    /// The file cannot be used now: it is locked, or the disk is full.
    #[error("the store cannot be used: {0}")]
    Unavailable(String),
    /// The file, or its folder, cannot be written.
    #[error("the store cannot be used: it is read-only, or its folder is")]
    ReadOnly,
    /// No profile has this name.
    #[error("there is no profile \"{}\"", excerpt(.0))]
    NoProfile(String),
    /// A profile has this name already.
    #[error("there is already a profile \"{}\"", excerpt(.0))]
    ProfileExists(String),
    /// A profile's name is empty, too long, or not one line of printable text.
    #[error("a profile's name is one line of 1 to 100 printable characters")]
    BadName,
    /// No puzzle has this id.
    #[error("there is no puzzle {0}")]
    NoPuzzle(PuzzleId),
    /// The puzzle with this id has the same position and goal.
    #[error("puzzle {0} already has this position and goal")]
    Duplicate(PuzzleId),
    /// Since the editor opened the puzzle with this id, someone else has changed these parts,
    /// which the editor's changes need too.
    #[error("someone else has changed the {} of puzzle {}", .1.join(" and "), .0)]
    Changed(PuzzleId, Vec<&'static str>),
}

/// A [`Fault`] on its way out. It keeps SQLite's error type out of the public interface.
pub(crate) struct DbError(pub(crate) Fault);

impl From<Fault> for DbError {
    fn from(fault: Fault) -> DbError {
        DbError(fault)
    }
}

impl From<rusqlite::Error> for DbError {
    fn from(error: rusqlite::Error) -> DbError {
        use ErrorCode::{ConstraintViolation, DatabaseCorrupt, NotADatabase, ReadOnly, Unknown};
        DbError(match error.sqlite_error_code() {
            // The statements are fixed, so a missing table or a wrong value is damage too.
            None | Some(DatabaseCorrupt | NotADatabase | ConstraintViolation | Unknown) => {
                Fault::Damaged(excerpt(&error.to_string()))
            }
            Some(ReadOnly) => Fault::ReadOnly,
            Some(_) => Fault::Unavailable(error.to_string()),
        })
    }
}
