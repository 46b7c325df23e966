//! The people who train.

use parlour_core::text::printable;
use parlour_core::{Error, Result};
use rusqlite::Connection;
use serde::Serialize;

use super::connection::Store;
use crate::fault::{DbError, Fault};

const LONGEST_NAME: usize = 100;

/// One learner in a [`Store`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Profile {
    #[serde(skip)]
    pub(super) id: i64,
    name: String,
}

impl Profile {
    /// The learner's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Fails if the profile has been removed since it was looked up.
    pub(super) fn confirm(&self, db: &Connection) -> Result<(), DbError> {
        let exists = db.prepare("SELECT 1 FROM profile WHERE id = ?")?.exists([self.id])?;
        exists.then_some(()).ok_or_else(|| Fault::NoProfile(self.name.clone()).into())
    }
}

impl Store {
    /// The profiles, oldest first.
    ///
    /// # Errors
    /// The store cannot be read.
    pub fn profiles(&self) -> Result<Vec<Profile>> {
        self.read(all)
    }

    /// The profile of this name, in either letter case.
    ///
    /// # Errors
    /// There is none.
    pub fn profile(&self, name: &str) -> Result<Profile> {
        self.read(|db| named(db, name)?.ok_or_else(|| Fault::NoProfile(name.to_owned()).into()))
    }

    /// Adds a profile, at level 1 in every game.
    ///
    /// # Errors
    /// The name is taken, or is not one line of 1 to 100 printable characters.
    pub fn add_profile(&mut self, name: &str) -> Result<Profile> {
        let name = name.trim();
        let is_one_line = printable(name) == name && !name.contains(['\n', '\t']);
        if !is_one_line || !(1..=LONGEST_NAME).contains(&name.chars().count()) {
            return Err(Error::new(Fault::BadName));
        }
        self.write(|db| {
            if let Some(taken) = named(db, name)? {
                return Err(Fault::ProfileExists(taken.name).into());
            }
            db.execute("INSERT INTO profile (name) VALUES (?)", [name])?;
            Ok(Profile { id: db.last_insert_rowid(), name: name.to_owned() })
        })
    }

    /// Removes a profile, with its levels and attempts.
    ///
    /// # Errors
    /// It has been removed already.
    pub fn remove_profile(&mut self, profile: &Profile) -> Result<()> {
        self.write(|db| {
            profile.confirm(db)?;
            db.execute("DELETE FROM profile WHERE id = ?", [profile.id])?;
            Ok(())
        })
    }
}

fn all(db: &Connection) -> Result<Vec<Profile>, DbError> {
    let mut query = db.prepare("SELECT id, name FROM profile ORDER BY id")?;
    let profiles = query.query_map([], |row| Ok(Profile { id: row.get(0)?, name: row.get(1)? }))?;
    Ok(profiles.collect::<Result<_, _>>()?)
}

/// SQLite folds the case of ASCII alone, so names are compared here.
fn named(db: &Connection, name: &str) -> Result<Option<Profile>, DbError> {
    let name = name.trim().to_lowercase();
    Ok(all(db)?.into_iter().find(|profile| profile.name.to_lowercase() == name))
}
