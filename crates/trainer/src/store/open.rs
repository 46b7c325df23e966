//! Opening a store, and bringing it up to date.

use std::path::Path;

use parlour_app::any::Games;
use parlour_core::{Error, Result};
use parlour_kit::{Pack, rating_of_level};
use rusqlite::{Connection, params};

use super::connection::Store;
use super::{bundled, schema};
use crate::fault::{DbError, Fault};

impl Store {
    /// Opens the store for these games, making it and its folder if need be.
    ///
    /// Their bundled puzzles are added, each once, and those that a release has corrected are
    /// replaced unless they were edited. One that a release has dropped goes, unless it was edited or
    /// tried. A read-only store opens as it is, if it has had them before.
    ///
    /// # Errors
    /// The file cannot be opened, or is damaged, newer or not a store, and is left untouched. Or it
    /// cannot take the bundled puzzles.
    pub fn open(path: impl AsRef<Path>, games: Games) -> Result<Store> {
        Store::connect(path.as_ref(), games)?.up_to_date()
    }

    fn up_to_date(mut self) -> Result<Store> {
        let games = self.games.clone();
        let is_read_only = |error: &Error| error.cause_as() == Some(&Fault::ReadOnly);
        if !self.read(schema::is_current)? {
            match self.write(|db| upgrade(db, &games)) {
                Err(error) if is_read_only(&error) => {
                    self.change_a_copy(|db| upgrade(db, &games))?
                }
                upgraded => upgraded?,
            }
        }
        match self.offer_bundled() {
            Err(error) if is_read_only(&error) && self.has_had_bundled()? => Ok(self),
            offered => offered.map(|()| self),
        }
    }
}

fn upgrade(db: &Connection, games: &Games) -> Result<(), DbError> {
    if schema::migrate(db)? == 1 {
        assess_all(db, games)?;
        bundled::recognise_version_1(db)?;
    }
    Ok(())
}

/// Gives ratings and themes to puzzles that were stored without them.
fn assess_all(db: &Connection, games: &Games) -> Result<(), DbError> {
    let mut query = db.prepare("SELECT id, level, pack FROM puzzle")?;
    let rows = query.query_map([], |row| {
        let (id, level, pack): (i64, u8, String) = row.try_into()?;
        let puzzle = Pack::from_ron(&pack).ok().and_then(|mut it| it.puzzles.pop());
        let found = puzzle.and_then(|it| games.get(&it.game).ok()?.assess(&it).ok());
        // A puzzle of a game that this program lacks is rated by its level.
        let rating = found.as_ref().map_or(rating_of_level(level), |it| it.rating);
        Ok((id, rating, found.map(|it| it.themes.join("\n")).unwrap_or_default()))
    })?;
    let mut update = db.prepare("UPDATE puzzle SET (estimate, themes) = (?2, ?3) WHERE id = ?1")?;
    for (id, rating, themes) in rows.collect::<Result<Vec<_>, _>>()? {
        update.execute(params![id, rating, themes])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Permissions would not stop a test that runs as root, so the connection is made read-only.
    #[test]
    fn a_read_only_store_of_version_1_is_read_and_left_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("store");
        let frozen =
            concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/frozen/v1/trainer.sqlite");
        let before = std::fs::read(frozen).unwrap();
        std::fs::write(&path, &before).unwrap();
        let store = Store::connect(&path, Games::new()).unwrap();
        store.read(|db| Ok(db.pragma_update(None, "query_only", true)?)).unwrap();

        let mut store = store.up_to_date().unwrap();
        assert_eq!(store.standing(&store.profile("Éva").unwrap(), "go").unwrap().attempts, 2);
        assert_eq!(store.add_profile("Bob").unwrap_err().cause_as(), Some(&Fault::ReadOnly));
        assert!(std::fs::read(path).unwrap() == before);
    }
}
