//! The open store: its transactions, and what can go wrong with it.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use parlour_app::any::Games;
use parlour_core::text::excerpt;
use parlour_core::{Error, Result};
use parlour_kit::fs;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use crate::{PuzzleId, schema};

/// How long to wait for another process to finish its change.
const PATIENCE: Duration = Duration::from_secs(30);

/// The [cause](Error::cause_as) of an error from a [`Store`], unless a puzzle itself is bad.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    /// The file cannot be used now: it is locked or read-only, or the disk is full.
    #[error("the store cannot be used: {0}")]
    Unavailable(String),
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
}

/// A [`Fault`] on its way out. It keeps SQLite's error type out of the public interface.
pub(crate) struct Trouble(Fault);

impl From<Fault> for Trouble {
    fn from(fault: Fault) -> Trouble {
        Trouble(fault)
    }
}

impl From<rusqlite::Error> for Trouble {
    fn from(error: rusqlite::Error) -> Trouble {
        use ErrorCode::{ConstraintViolation, DatabaseCorrupt, NotADatabase, ReadOnly, Unknown};
        Trouble(match error.sqlite_error_code() {
            // The statements are fixed, so a missing table or a wrong value is damage too.
            None | Some(DatabaseCorrupt | NotADatabase | ConstraintViolation | Unknown) => {
                Fault::Damaged(excerpt(&error.to_string()))
            }
            Some(ReadOnly) => Fault::Unavailable("it is read-only, or its folder is".into()),
            Some(_) => Fault::Unavailable(error.to_string()),
        })
    }
}

/// Puzzles, profiles and their progress, in one file.
///
/// Any method fails with [`Fault::Damaged`] or [`Fault::Unavailable`] if the file does, and
/// then changes nothing.
pub struct Store {
    db: Connection,
    path: PathBuf,
    is_checked: bool,
    pub(crate) games: Games,
}

impl Store {
    /// Opens the store for these games, making it and its folder if need be. Their bundled
    /// puzzles are added, each once. A store that cannot be written opens without the new ones.
    ///
    /// # Errors
    /// The file cannot be opened, or is damaged, newer, or not a store. It is left untouched.
    pub fn open(path: impl AsRef<Path>, games: Games) -> Result<Store> {
        let named = path.as_ref();
        let placed = |error: io::Error| Error::new(error).at(fs::place(named));
        // SQLite gives special meanings to some relative names, such as `:memory:`.
        let path = std::path::absolute(named).map_err(placed)?;
        path.parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .map_err(placed)?;
        let db = connect(&path).map_err(|trouble| report(trouble, &path))?;
        let mut store = Store {
            db,
            path,
            is_checked: false,
            games,
        };
        if !store.read(schema::is_current)? {
            store.write(schema::migrate)?;
        }
        match store.offer_bundled() {
            Err(error) if !matches!(error.cause_as(), Some(Fault::Unavailable(_))) => Err(error),
            _ => Ok(store),
        }
    }

    /// Runs queries that all see the same state.
    pub(crate) fn read<T>(
        &self,
        look: impl FnOnce(&Connection) -> Result<T, Trouble>,
    ) -> Result<T> {
        let read = || look(&*self.db.unchecked_transaction()?);
        read().map_err(|trouble| report(trouble, &self.path))
    }

    /// Makes a change whole or not at all. Before the first, the whole file is checked for damage.
    pub(crate) fn write<T>(
        &mut self,
        change: impl FnOnce(&Connection) -> Result<T, Trouble>,
    ) -> Result<T> {
        let write = || {
            let db = self
                .db
                .transaction_with_behavior(TransactionBehavior::Immediate)?;
            if !self.is_checked {
                let finding: String =
                    db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
                if finding != "ok" {
                    return Err(Fault::Damaged(excerpt(&finding)).into());
                }
                self.is_checked = true;
            }
            let value = change(&db)?;
            db.commit()?;
            Ok(value)
        };
        write().map_err(|trouble| report(trouble, &self.path))
    }
}

fn connect(path: &Path) -> Result<Connection, Trouble> {
    // SQLite does not say why it cannot open a file.
    let explain = |error| match fs::check_writable(path)
        .as_ref()
        .map_err(Error::cause_as::<io::Error>)
    {
        Err(Some(cause)) => Fault::Unavailable(cause.to_string()).into(),
        _ => Trouble::from(error),
    };
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI;
    let db = Connection::open_with_flags(path, flags).map_err(explain)?;
    db.busy_timeout(PATIENCE)?;
    db.pragma_update(None, "foreign_keys", true)?;
    Ok(db)
}

/// Names the file where the file is at fault.
fn report(Trouble(fault): Trouble, path: &Path) -> Error {
    match fault {
        Fault::Newer { .. } | Fault::Foreign | Fault::Damaged(_) | Fault::Unavailable(_) => {
            Error::new(fault).at(fs::place(path))
        }
        _ => Error::new(fault),
    }
}
