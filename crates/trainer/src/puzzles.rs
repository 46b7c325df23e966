//! The stored puzzles.

use std::fmt;

use parlour_core::{Options, Result};
use parlour_kit::{Pack, Puzzle};
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::store::Trouble;
use crate::{Fault, Store};

/// A puzzle's number in one store. It is never given to another puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PuzzleId(pub i64);

impl fmt::Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a list shows of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// Its id.
    pub id: PuzzleId,
    /// Its level.
    pub level: u8,
    /// Its title.
    pub title: String,
    /// Who made it.
    pub author: String,
}

impl Listing {
    /// From a row that starts with the columns `id, level, title, author`.
    pub(crate) fn from_row(row: &Row<'_>) -> rusqlite::Result<Listing> {
        let (id, level, title, author) = row.try_into()?;
        Ok(Listing {
            id: PuzzleId(id),
            level,
            title,
            author,
        })
    }
}

/// A checked puzzle, with the text that its duplicates share.
pub(crate) struct Identified {
    puzzle: Puzzle,
    identity: String,
}

impl Identified {
    /// The id of the stored puzzle that this one duplicates.
    fn twin(&self, db: &Connection) -> Result<Option<PuzzleId>, Trouble> {
        let mut query = db.prepare_cached("SELECT id FROM puzzle WHERE identity = ?")?;
        Ok(query
            .query_row([&self.identity], |row| row.get(0).map(PuzzleId))
            .optional()?)
    }

    /// Adds the puzzle, unless it is a duplicate.
    pub(crate) fn insert(&self, db: &Connection) -> Result<Result<PuzzleId, Fault>, Trouble> {
        if let Some(twin) = self.twin(db)? {
            return Ok(Err(Fault::Duplicate(twin)));
        }
        self.store(db, None)?;
        Ok(Ok(PuzzleId(db.last_insert_rowid())))
    }

    fn store(&self, db: &Connection, id: Option<PuzzleId>) -> Result<(), Trouble> {
        let Puzzle {
            game,
            level,
            title,
            author,
            ..
        } = &self.puzzle;
        let pack = Pack::new("", vec![self.puzzle.clone()]).to_ron();
        let mut upsert = db.prepare_cached(
            "INSERT INTO puzzle (id, game, level, title, author, identity, pack)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
             ON CONFLICT (id) DO UPDATE
             SET (game, level, title, author, identity, pack) = (?2, ?3, ?4, ?5, ?6, ?7)",
        )?;
        upsert.execute(params![
            id.map(|id| id.0),
            game,
            level,
            title,
            author,
            self.identity,
            pack
        ])?;
        Ok(())
    }
}

impl Store {
    /// A game's puzzles, by level and then by id.
    ///
    /// # Errors
    /// The store cannot be read.
    pub fn list(&self, game: &str) -> Result<Vec<Listing>> {
        self.read(|db| {
            let mut query = db.prepare(
                "SELECT id, level, title, author FROM puzzle WHERE game = ? ORDER BY level, id",
            )?;
            Ok(query
                .query_map([game], Listing::from_row)?
                .collect::<Result<_, _>>()?)
        })
    }

    /// The whole puzzle with this id.
    ///
    /// # Errors
    /// There is none.
    pub fn puzzle(&self, id: PuzzleId) -> Result<Puzzle> {
        self.read(|db| {
            let mut query = db.prepare_cached("SELECT pack FROM puzzle WHERE id = ?")?;
            let pack: Option<String> = query.query_row([id.0], |row| row.get(0)).optional()?;
            let pack = Pack::from_ron(&pack.ok_or(Fault::NoPuzzle(id))?);
            let puzzle = pack.ok().and_then(|mut pack| pack.puzzles.pop());
            Ok(puzzle.ok_or_else(|| Fault::Damaged(format!("puzzle {id} cannot be read")))?)
        })
    }

    /// Adds a puzzle.
    ///
    /// # Errors
    /// It does not pass its [check](Puzzle::check), or is a [duplicate](Fault::Duplicate): a
    /// stored puzzle has the same rules, position, side and terms.
    pub fn add(&mut self, puzzle: &Puzzle) -> Result<PuzzleId> {
        let puzzle = self.admit(puzzle)?;
        self.write(|db| Ok(puzzle.insert(db)??))
    }

    /// Puts a puzzle in place of the one with this id. The attempts at it are kept.
    ///
    /// # Errors
    /// There is no such id, or as for [`add`](Store::add).
    pub fn replace(&mut self, id: PuzzleId, puzzle: &Puzzle) -> Result<()> {
        let puzzle = self.admit(puzzle)?;
        self.write(|db| {
            game_of(db, id)?;
            match puzzle.twin(db)? {
                Some(twin) if twin != id => Err(Fault::Duplicate(twin).into()),
                _ => puzzle.store(db, Some(id)),
            }
        })
    }

    /// Removes puzzles and the attempts at them. Levels stay as they are.
    ///
    /// # Errors
    /// One of them does not exist. Then none is removed.
    pub fn remove(&mut self, ids: &[PuzzleId]) -> Result<()> {
        self.write(|db| {
            ids.iter().try_for_each(|&id| game_of(db, id).map(drop))?;
            let mut delete = db.prepare("DELETE FROM puzzle WHERE id = ?")?;
            Ok(ids
                .iter()
                .try_for_each(|id| delete.execute([id.0]).map(drop))?)
        })
    }

    /// Adds the bundled puzzles that this store has never had.
    ///
    /// A whole pack is noted as offered too, so that it need not be read at every opening.
    pub(crate) fn offer_bundled(&mut self) -> Result<()> {
        let (mut packs, mut bundled) = (Vec::new(), Vec::new());
        for game in self.games.iter() {
            let pack = format!("pack of {} {:016x}", game.name(), game.pack_key());
            let query = "SELECT 1 FROM offered WHERE identity = ?";
            if !self.read(|db| Ok(db.prepare_cached(query)?.exists([&pack])?))? {
                let puzzles = game.pack()?.puzzles;
                packs.extend((!puzzles.is_empty()).then_some(pack));
                for puzzle in puzzles {
                    bundled.push(self.identify(puzzle)?);
                }
            }
        }
        if packs.is_empty() {
            return Ok(());
        }
        self.write(|db| {
            let mut offer = db.prepare("INSERT OR IGNORE INTO offered VALUES (?)")?;
            for puzzle in &bundled {
                if offer.execute([&puzzle.identity])? == 1 {
                    // The user may have imported the same puzzle already.
                    let _ = puzzle.insert(db)?;
                }
            }
            Ok(packs
                .iter()
                .try_for_each(|pack| offer.execute([pack]).map(drop))?)
        })
    }

    fn admit(&self, puzzle: &Puzzle) -> Result<Identified> {
        self.games.get(&puzzle.game)?.check(puzzle)?;
        self.identify(puzzle.clone())
    }

    /// The identity uses the game's own spelling, so that hand-written duplicates are found.
    pub(crate) fn identify(&self, puzzle: Puzzle) -> Result<Identified> {
        let game = self.games.get(&puzzle.game)?;
        let plain = game
            .position(&puzzle.position, &puzzle.options)?
            .to_puzzle();
        let side = if puzzle.side.is_empty() {
            &plain.side
        } else {
            &puzzle.side
        };
        let spell = |options: &Options| -> String {
            options
                .iter()
                .map(|(name, value)| format!("{name}={value};").to_lowercase())
                .collect()
        };
        let identity = [
            game.name(),
            &plain.position,
            &side.trim().to_lowercase(),
            &spell(&plain.options),
            &spell(&puzzle.terms),
        ];
        Ok(Identified {
            identity: identity.join("\n"),
            puzzle,
        })
    }
}

/// The name of a stored puzzle's game.
pub(crate) fn game_of(db: &Connection, id: PuzzleId) -> Result<String, Trouble> {
    let mut query = db.prepare_cached("SELECT game FROM puzzle WHERE id = ?")?;
    Ok(query
        .query_row([id.0], |row| row.get(0))
        .optional()?
        .ok_or(Fault::NoPuzzle(id))?)
}
