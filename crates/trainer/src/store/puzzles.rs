//! The stored puzzles.

use parlour_app::any::Games;
use parlour_core::{Options, Result};
use parlour_kit::{Assessment, Pack, Puzzle, rating_of_level};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::connection::Store;
use crate::fault::{DbError, Fault};
use crate::listing::{Listing, PuzzleId};

/// The columns of a [`Listing`], and the order of a list.
pub(super) const LISTING: &str = "id, level, title, author, collection, themes,
    coalesce(puzzle.rating, estimate), lesson, is_level_estimated";
pub(super) const IN_ORDER: &str = "ORDER BY level, lesson NULLS LAST, id";

/// From a row that starts with the columns [`LISTING`].
pub(super) fn listing(row: &Row<'_>) -> rusqlite::Result<Listing> {
    Ok(Listing {
        id: PuzzleId(row.get(0)?),
        level: row.get(1)?,
        title: row.get(2)?,
        author: row.get(3)?,
        collection: row.get(4)?,
        themes: row.get::<_, String>(5)?.lines().map(String::from).collect(),
        rating: row.get::<_, f64>(6)?.round() as u16,
        lesson: row.get(7)?,
        is_level_estimated: row.get(8)?,
    })
}

/// A checked puzzle, with the text that its duplicates share.
pub(super) struct Admitted {
    pub(super) puzzle: Puzzle,
    pub(super) identity: String,
    assessment: Assessment,
    is_level_estimated: bool,
}

/// The identity uses the game's own spelling, so that hand-written duplicates are found.
pub(super) fn admit(games: &Games, puzzle: Puzzle) -> Result<Admitted> {
    let game = games.get(&puzzle.game)?;
    let assessment = game.assess(&puzzle)?;
    let plain = game.position(&puzzle.position, &puzzle.options)?.to_puzzle();
    let side = if puzzle.side.is_empty() { &plain.side } else { &puzzle.side };
    let spell = |options: &Options| -> String {
        let spelt = options.iter().map(|(name, value)| format!("{name}={value};"));
        spelt.collect::<String>().to_lowercase()
    };
    let identity = [
        game.name(),
        &plain.position,
        &side.trim().to_lowercase(),
        &spell(&plain.options),
        &spell(&puzzle.terms),
    ];
    Ok(Admitted { identity: identity.join("\n"), puzzle, assessment, is_level_estimated: false })
}

impl Admitted {
    /// Gives it the level whose rating is nearest its own. The rating is then stated, since an
    /// estimate may go by the level.
    pub(super) fn estimate_level(&mut self) {
        let rating = self.assessment.rating;
        let distance = |&level: &u8| rating_of_level(level).abs_diff(rating);
        self.puzzle.level = (1..=u8::MAX).min_by_key(distance).unwrap_or(1);
        (self.puzzle.rating, self.is_level_estimated) = (Some(rating), true);
    }

    /// The id of the stored puzzle that this one duplicates.
    pub(super) fn twin(&self, db: &Connection) -> Result<Option<PuzzleId>, DbError> {
        let mut query = db.prepare_cached("SELECT id FROM puzzle WHERE identity = ?")?;
        Ok(query.query_row([&self.identity], |row| row.get(0).map(PuzzleId)).optional()?)
    }

    /// Stores a user's puzzle, under a new id or in place of an old one, unless it is a duplicate.
    pub(super) fn put(&self, db: &Connection, id: Option<PuzzleId>) -> Result<PuzzleId, DbError> {
        match self.twin(db)? {
            Some(twin) if Some(twin) != id => Err(Fault::Duplicate(twin).into()),
            _ => self.store(db, id, false),
        }
    }

    /// A puzzle keeps the rating that it has earned, unless the change gives it a new estimate.
    pub(super) fn store(
        &self,
        db: &Connection,
        id: Option<PuzzleId>,
        is_pristine: bool,
    ) -> Result<PuzzleId, DbError> {
        let Admitted { puzzle, identity, assessment, is_level_estimated } = self;
        let mut upsert = db.prepare_cached(
            "INSERT INTO puzzle
                (id, game, level, title, author, identity, pack, collection, themes, estimate,
                 is_pristine, is_level_estimated)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)
             ON CONFLICT (id) DO UPDATE
             SET (game, level, title, author, identity, pack, themes, estimate, is_pristine)
                    = (?2, ?3, ?4, ?5, ?6, ?7, ?9, ?10, ?11),
                 collection = iif(?8 = '' AND lesson NOT NULL, collection, ?8),
                 is_level_estimated = is_level_estimated AND level = ?3,
                 rating = iif(estimate = ?10, rating, NULL)
             RETURNING id",
        )?;
        let values = params![
            id.map(|id| id.0),
            puzzle.game,
            puzzle.level,
            puzzle.title,
            puzzle.author,
            identity,
            Pack::new("", vec![puzzle.clone()]).to_ron(),
            puzzle.collection,
            assessment.themes.join("\n"),
            assessment.rating,
            is_pristine,
            is_level_estimated,
        ];
        Ok(PuzzleId(upsert.query_row(values, |row| row.get(0))?))
    }
}

impl Store {
    /// A game's puzzles by level: first the bundled ones in teaching order, then the others by id.
    ///
    /// # Errors
    /// The store cannot be read.
    pub fn list(&self, game: &str) -> Result<Vec<Listing>> {
        self.read(|db| {
            let mut query =
                db.prepare(&format!("SELECT {LISTING} FROM puzzle WHERE game = ? {IN_ORDER}"))?;
            Ok(query.query_map([game], listing)?.collect::<Result<_, _>>()?)
        })
    }

    /// What a list shows of the puzzle with this id.
    ///
    /// # Errors
    /// There is none.
    pub fn listing(&self, id: PuzzleId) -> Result<Listing> {
        self.read(|db| {
            let mut query =
                db.prepare_cached(&format!("SELECT {LISTING} FROM puzzle WHERE id = ?"))?;
            Ok(query.query_row([id.0], listing).optional()?.ok_or(Fault::NoPuzzle(id))?)
        })
    }

    /// The whole puzzle with this id, as it was stored.
    ///
    /// # Errors
    /// There is none.
    pub fn puzzle(&self, id: PuzzleId) -> Result<Puzzle> {
        self.read(|db| Ok(load(db, id)?.ok_or(Fault::NoPuzzle(id))?))
    }

    /// The puzzle with this id, and with the collection, themes and rating that it has here.
    ///
    /// # Errors
    /// There is none.
    pub fn export(&self, id: PuzzleId) -> Result<Puzzle> {
        let (mut puzzle, listing) = (self.puzzle(id)?, self.listing(id)?);
        (puzzle.collection, puzzle.themes) = (listing.collection, listing.themes);
        puzzle.rating = Some(listing.rating);
        Ok(puzzle)
    }

    /// Adds a puzzle.
    ///
    /// # Errors
    /// It does not pass its [check](Puzzle::check), or is a [duplicate](Fault::Duplicate): a
    /// stored puzzle has the same rules, position, side and terms.
    pub fn add(&mut self, puzzle: &Puzzle) -> Result<PuzzleId> {
        let puzzle = admit(&self.games, puzzle.clone())?;
        self.write(|db| puzzle.put(db, None))
    }

    /// Puts a puzzle in place of the one with this id, whatever that now is. The attempts at it
    /// are kept. An editor should [save](Store::save) instead.
    ///
    /// # Errors
    /// There is no such id, or as for [`add`](Store::add).
    pub fn replace(&mut self, id: PuzzleId, puzzle: &Puzzle) -> Result<()> {
        let puzzle = admit(&self.games, puzzle.clone())?;
        self.write(|db| game_of(db, id).and_then(|_| puzzle.put(db, Some(id)).map(drop)))
    }

    /// Removes puzzles and the attempts at them. Levels and ratings stay as they are.
    ///
    /// # Errors
    /// One of them does not exist. Then none is removed.
    pub fn remove(&mut self, ids: &[PuzzleId]) -> Result<()> {
        self.write(|db| {
            ids.iter().try_for_each(|&id| game_of(db, id).map(drop))?;
            let mut delete = db.prepare("DELETE FROM puzzle WHERE id = ?")?;
            Ok(ids.iter().try_for_each(|id| delete.execute([id.0]).map(drop))?)
        })
    }
}

pub(super) fn load(db: &Connection, id: PuzzleId) -> Result<Option<Puzzle>, DbError> {
    let mut query = db.prepare_cached("SELECT pack FROM puzzle WHERE id = ?")?;
    let pack: Option<String> = query.query_row([id.0], |row| row.get(0)).optional()?;
    let read = |pack: String| {
        let puzzle = Pack::from_ron(&pack).ok().and_then(|mut pack| pack.puzzles.pop());
        puzzle.ok_or_else(|| Fault::Damaged(format!("puzzle {id} cannot be read")))
    };
    Ok(pack.map(read).transpose()?)
}

/// The name of a stored puzzle's game.
pub(super) fn game_of(db: &Connection, id: PuzzleId) -> Result<String, DbError> {
    let mut query = db.prepare_cached("SELECT game FROM puzzle WHERE id = ?")?;
    Ok(query.query_row([id.0], |row| row.get(0)).optional()?.ok_or(Fault::NoPuzzle(id))?)
}
