//! Keeping a store's copy of the bundled puzzles up to date.

use std::collections::{HashMap, HashSet};

use parlour_core::Result;
use rusqlite::{Connection, params};

use super::connection::Store;
use super::puzzles::{Admitted, admit};
use crate::fault::DbError;
use crate::listing::PuzzleId;

/// A store of version 1 did not note which bundled puzzles were edited. This tells: for each that
/// was bundled then, the [digests](digest) of its identity and of its stored text, and its title.
const BUNDLED_IN_VERSION_1: &str = include_str!("bundled_v1.tsv");

/// One game's bundled puzzles.
struct Bundle {
    game: &'static str,
    /// Noted as offered, so that the pack need not be read at every opening.
    key: String,
    title: String,
    puzzles: Vec<Admitted>,
}

/// A bundled puzzle that the store was once given.
struct Offer {
    identity: String,
    title: Option<String>,
    /// The puzzle that it became, and whether that is unedited, unless it was removed.
    stored: Option<(PuzzleId, bool)>,
}

impl Store {
    pub(super) fn offer_bundled(&mut self) -> Result<()> {
        let mut bundles = Vec::new();
        for game in self.games.iter() {
            let key = format!("{}{:016x}", key_prefix(game.name()), game.pack_key());
            let query = "SELECT 1 FROM offered WHERE identity = ?";
            if !self.read(|db| Ok(db.prepare_cached(query)?.exists([&key])?))? {
                let pack = game.pack()?;
                let puzzles = pack.puzzles.into_iter().map(|it| admit(&self.games, it));
                let puzzles = puzzles.collect::<Result<_>>()?;
                bundles.push(Bundle { game: game.name(), key, title: pack.title, puzzles });
            }
        }
        bundles.retain(|bundle| !bundle.puzzles.is_empty());
        if bundles.is_empty() {
            return Ok(());
        }
        self.write(|db| bundles.iter().try_for_each(|bundle| bundle.offer(db)))
    }

    /// Whether each game that has bundled puzzles has given the store some, in any release.
    pub(super) fn has_had_bundled(&self) -> Result<bool> {
        for game in self.games.iter() {
            if self.read(|db| offers(db, game.name()))?.is_empty()
                && !game.pack()?.puzzles.is_empty()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Bundle {
    fn offer(&self, db: &Connection) -> Result<(), DbError> {
        let offers = offers(db, self.game)?;
        db.execute(
            "UPDATE puzzle SET lesson = NULL WHERE game = ? AND lesson NOT NULL",
            [self.game],
        )?;
        for (lesson, (puzzle, offer)) in
            (0_u32..).zip(self.puzzles.iter().zip(self.matched(&offers)))
        {
            let twin = puzzle.twin(db)?;
            let id = match offer.map(|offer| offer.stored) {
                Some(None) => None,
                Some(Some((id, true))) if twin.is_none_or(|twin| twin == id) => {
                    Some(puzzle.store(db, Some(id), true)?)
                }
                Some(Some((id, _))) => Some(id),
                // The user may have imported the same puzzle already.
                None if twin.is_some() => twin,
                None => Some(puzzle.store(db, None, true)?),
            };
            let id = id.map(|id| id.0);
            db.prepare_cached(
                "UPDATE puzzle SET lesson = ?, collection = iif(collection = '', ?, collection)
                 WHERE id = ?",
            )?
            .execute(params![lesson, self.title, id])?;
            db.prepare_cached("DELETE FROM offered WHERE identity = ?")?
                .execute([offer.map(|offer| &offer.identity)])?;
            db.prepare_cached("INSERT OR REPLACE INTO offered VALUES (?, ?, ?)")?
                .execute(params![puzzle.identity, puzzle.puzzle.title, id])?;
        }
        self.withdraw_others(db)?;
        // Only the last course counts as offered, since each may withdraw the other's puzzles.
        let forget = "DELETE FROM offered WHERE instr(identity, ?) = 1";
        db.execute(forget, [key_prefix(self.game)])?;
        db.execute("INSERT INTO offered (identity) VALUES (?)", [&self.key])?;
        Ok(())
    }

    /// Removes the puzzles that are no longer bundled, unless someone has edited or tried them.
    fn withdraw_others(&self, db: &Connection) -> Result<(), DbError> {
        const UNUSED: &str = "SELECT id FROM puzzle
            WHERE game = ? AND is_pristine AND lesson IS NULL
              AND NOT EXISTS (SELECT 1 FROM attempt WHERE attempt.puzzle = id)";
        let forget = format!("DELETE FROM offered WHERE puzzle IN ({UNUSED})");
        db.execute(&forget, [self.game])?;
        db.execute(&format!("DELETE FROM puzzle WHERE id IN ({UNUSED})"), [self.game])?;
        Ok(())
    }

    /// The earlier offer of each puzzle: the one with its position, or else, if that was corrected,
    /// the only one with its title.
    fn matched<'a>(&self, offers: &'a [Offer]) -> Vec<Option<&'a Offer>> {
        let bundled: HashSet<_> = self.puzzles.iter().map(|it| &it.identity).collect();
        let by_title = |title: &String| {
            let offer = only(offers.iter().filter(|it| it.title.as_ref() == Some(title)))?;
            only(self.puzzles.iter().filter(|it| it.puzzle.title == *title))?;
            (!title.is_empty() && !bundled.contains(&offer.identity)).then_some(offer)
        };
        let earlier = |puzzle: &Admitted| {
            let same = offers.iter().find(|it| it.identity == puzzle.identity);
            same.or_else(|| by_title(&puzzle.puzzle.title))
        };
        self.puzzles.iter().map(earlier).collect()
    }
}

fn key_prefix(game: &str) -> String {
    format!("course of {game} ")
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

fn offers(db: &Connection, game: &str) -> Result<Vec<Offer>, DbError> {
    let mut query = db.prepare_cached(
        "SELECT offered.identity, offered.title, id, is_pristine
         FROM offered LEFT JOIN puzzle ON id = offered.puzzle
         WHERE instr(offered.identity, ? || char(10)) = 1",
    )?;
    let offers = query.query_map([game], |row| {
        let (identity, title, id, is_pristine): (_, _, Option<i64>, Option<bool>) =
            row.try_into()?;
        Ok(Offer { identity, title, stored: id.map(PuzzleId).zip(is_pristine) })
    })?;
    Ok(offers.collect::<Result<_, _>>()?)
}

/// Fills in what a store of version 1 did not note about the puzzles that it was offered.
pub(super) fn recognise_version_1(db: &Connection) -> Result<(), DbError> {
    let released = BUNDLED_IN_VERSION_1.lines().filter_map(|row| {
        let (identity, rest) = row.split_once('\t')?;
        Some((identity, rest.split_once('\t')?))
    });
    let released: HashMap<_, _> = released.collect();
    let mut query =
        db.prepare("SELECT identity, id, pack FROM offered LEFT JOIN puzzle USING (identity)")?;
    let rows = query.query_map([], |row| row.try_into())?;
    let rows: Vec<(String, Option<i64>, Option<String>)> = rows.collect::<Result<_, _>>()?;
    for (identity, id, pack) in rows {
        let (text, title) = released.get(digest(&identity).as_str()).copied().unzip();
        db.execute(
            "UPDATE offered SET (title, puzzle) = (?, ?) WHERE identity = ?",
            params![title, id, identity],
        )?;
        if pack.is_some_and(|pack| text == Some(&digest(&pack))) {
            db.execute("UPDATE puzzle SET is_pristine = 1 WHERE id = ?", [id])?;
        }
    }
    Ok(())
}

/// The 64-bit FNV-1a hash, in hexadecimal.
fn digest(text: &str) -> String {
    let add = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, add))
}
