//! The puzzles that come with the games, for a page with no store.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use parlour::any::Games;
use parlour::{Error, Pack, Puzzle, Result};
use serde_json::{Value, json};

use crate::library::Library;
use crate::shelf::lock;

/// A puzzle's id is its index in its game's pack.
pub(crate) struct Bundled {
    games: Games,
    packs: Mutex<HashMap<String, Arc<Pack>>>,
}

impl Bundled {
    pub(crate) fn new(games: Games) -> Bundled {
        Bundled { games, packs: Mutex::default() }
    }

    fn pack(&self, game: &str) -> Result<Arc<Pack>> {
        let mut packs = lock(&self.packs);
        if !packs.contains_key(game) {
            packs.insert(game.to_owned(), Arc::new(self.games.get(game)?.pack()?));
        }
        Ok(Arc::clone(&packs[game]))
    }
}

impl Library for Bundled {
    fn browse(&self, game: &str, _: Option<&str>) -> Result<Value> {
        let entry = |(id, puzzle): (usize, &Puzzle)| {
            let Puzzle { title, level, collection, themes, .. } = puzzle;
            json!({ "id": id, "title": title, "level": level, "collection": collection, "themes": themes })
        };
        let entries: Value = self.pack(game)?.puzzles.iter().enumerate().map(entry).collect();
        Ok(json!({ "entries": entries }))
    }

    fn puzzle(&self, game: &str, id: i64) -> Result<Puzzle> {
        let pack = self.pack(game)?;
        let puzzle = usize::try_from(id).ok().and_then(|index| pack.puzzles.get(index));
        puzzle.cloned().ok_or_else(|| Error::new("there is no such puzzle"))
    }
}
