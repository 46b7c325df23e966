//! Which stored puzzles a command means.

use parlour::text::excerpt;
use parlour::trainer::{Listing, PuzzleId, Store};
use parlour::{Error, Result};

use crate::args::Call;
use crate::selection;

/// The stored puzzles that the words mean and the flags let through. A word is a game or an id,
/// and with none, every game is meant.
pub(super) fn select(call: &Call<'_>, store: &Store, which: &[String]) -> Result<Vec<Listing>> {
    let every_game: Vec<_> = call.games.iter().map(|game| game.name().to_owned()).collect();
    let mut listings = Vec::new();
    for word in if which.is_empty() { &every_game } else { which } {
        let neither =
            |_| Error::new(format!("\"{}\" is not a game or a puzzle's id", excerpt(word)));
        match word.trim().parse() {
            Ok(id) => listings.push(store.listing(PuzzleId(id))?),
            Err(_) => listings.extend(store.list(call.games.get(word).map_err(neither)?.name())?),
        }
    }
    let selection = selection::given(call);
    listings.retain(|listing| selection.holds(listing));
    Ok(listings)
}
