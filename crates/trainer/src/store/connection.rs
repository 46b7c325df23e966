//! The open store and its transactions.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use parlour_app::any::Games;
use parlour_core::text::excerpt;
use parlour_core::{Error, Result};
use parlour_kit::fs;
use rusqlite::backup::Backup;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::fault::{DbError, Fault};

/// How long to wait for another process to finish its change.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// Puzzles, profiles and their progress, in one file.
///
/// Any method fails with [`Fault::Damaged`], [`Fault::Unavailable`] or [`Fault::ReadOnly`] if the
/// file does, and then changes nothing.
pub struct Store {
    db: Connection,
    path: PathBuf,
    is_checked: bool,
    pub(crate) games: Games,
}

impl Store {
    pub(super) fn connect(named: &Path, games: Games) -> Result<Store> {
        let placed = |error: io::Error| Error::new(error).at(fs::place(named));
        // SQLite gives special meanings to some relative names, such as `:memory:`.
        let path = std::path::absolute(named).map_err(placed)?;
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(placed)?;
        let db = connect(&path).map_err(|error| report(error, &path))?;
        Ok(Store { db, path, is_checked: false, games })
    }

    /// Goes on with a read-only copy in memory, once that is changed as the file could not be.
    pub(super) fn change_a_copy(
        &mut self,
        change: impl FnOnce(&Connection) -> Result<(), DbError>,
    ) -> Result<()> {
        let copy = || {
            let mut copy = Connection::open_in_memory()?;
            Backup::new(&self.db, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
            change(&copy)?;
            copy.pragma_update(None, "query_only", true)?;
            Ok(copy)
        };
        self.db = copy().map_err(|error| report(error, &self.path))?;
        Ok(())
    }

    /// Runs queries that all see the same state.
    pub(super) fn read<T>(
        &self,
        look: impl FnOnce(&Connection) -> Result<T, DbError>,
    ) -> Result<T> {
        let read = || look(&*self.db.unchecked_transaction()?);
        read().map_err(|error| report(error, &self.path))
    }

    /// Makes a change whole or not at all. Before the first, the whole file is checked for damage.
    pub(super) fn write<T>(
        &mut self,
        change: impl FnOnce(&Connection) -> Result<T, DbError>,
    ) -> Result<T> {
        let write = || {
            let db = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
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
        write().map_err(|error| report(error, &self.path))
    }
}

fn connect(path: &Path) -> Result<Connection, DbError> {
    // SQLite does not say why it cannot open a file.
    let explain =
        |error| match fs::check_writable(path).as_ref().map_err(Error::cause_as::<io::Error>) {
            Err(Some(cause)) => Fault::Unavailable(cause.to_string()).into(),
            _ => DbError::from(error),
        };
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI;
    let db = Connection::open_with_flags(path, flags).map_err(explain)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    db.pragma_update(None, "foreign_keys", true)?;
    Ok(db)
}

/// Names the file where the file is at fault.
fn report(DbError(fault): DbError, path: &Path) -> Error {
    match fault {
        Fault::Newer { .. }
        | Fault::Foreign
        | Fault::Damaged(_)
        | Fault::Unavailable(_)
        | Fault::ReadOnly => Error::new(fault).at(fs::place(path)),
        _ => Error::new(fault),
    }
}
