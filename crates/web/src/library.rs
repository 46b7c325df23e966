//! Where a desk's puzzles come from.

use parlour::{Context, Error, Puzzle, Result};
use serde_json::Value;

use crate::kept::Recipe;
use crate::models::model::Model;

/// The bundled puzzles or, behind a server, the trainer's store.
pub(crate) trait Library: Send + Sync {
    /// A game's puzzles as `entries`, with the learner's record if one is named.
    fn browse(&self, game: &str, profile: Option<&str>) -> Result<Value>;

    fn puzzle(&self, game: &str, id: i64) -> Result<Puzzle>;

    fn has_store(&self) -> bool {
        false
    }

    /// Answers a request about profiles or stored puzzles.
    fn respond(&self, _request: Value, _files: &[u8]) -> Result<Value> {
        Err(no_store())
    }

    /// Opens a learner's sitting, or a draft.
    fn open(&self, _recipe: &Recipe, _context: Context) -> Result<Box<dyn Model>> {
        Err(no_store())
    }

    fn edit(&self, _subject: Subject<'_>, _context: Context) -> Result<Box<dyn Model>> {
        Err(no_store())
    }
}

/// What a new draft starts from.
#[cfg_attr(not(feature = "server"), expect(dead_code, reason = "only a store edits"))]
pub(crate) enum Subject<'a> {
    EmptyBoard { game: &'a str },
    Position(Box<Puzzle>),
    Stored(i64),
}

fn no_store() -> Error {
    Error::new("profiles and editing need `parlour serve`")
}
