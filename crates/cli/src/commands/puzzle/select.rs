//! Which stored puzzles a command means.

use parlour::text::excerpt;
use parlour::trainer::{PuzzleId, Store};
use parlour::{Error, Result};

use crate::args::Call;

/// The stored puzzles that a word means: one by its id, or a game's at the level asked for.
pub(super) fn select(call: &Call<'_>, store: &Store, word: &str) -> Result<Vec<PuzzleId>> {
    if let Ok(id) = word.trim().parse() {
        return Ok(vec![PuzzleId(id)]);
    }
    let neither = |_| {
        Error::new(format!(
            "\"{}\" is not a game or a puzzle's id",
            excerpt(word)
        ))
    };
    let level = call.value("level");
    let listings = store
        .list(call.games.get(word).map_err(neither)?.name())?
        .into_iter();
    Ok(listings
        .filter(|it| is_wanted(level, it.level))
        .map(|listing| listing.id)
        .collect())
}

/// Whether a level passes `--level`.
pub(super) fn is_wanted(wanted: Option<u8>, level: u8) -> bool {
    wanted.is_none_or(|wanted| wanted == level)
}
