//! The position being set up, which is a manuscript's board with its edits replayed.

use parlour_core::{Error, Result, Side};
use parlour_kit::{Draft, Edit, Manuscript};

use crate::any::AnyGame;

/// The board after the edits, or `None` if the game is only set up whole.
pub(super) fn replay(game: &dyn AnyGame, work: &Manuscript) -> Result<Option<Box<dyn Draft>>> {
    let mut draft = match game.edit(work.board.as_deref(), &work.options) {
        Ok(draft) => draft,
        Err(_) if work.edits.is_empty() => return Ok(None),
        Err(error) => return Err(error.worded("this game is set up whole, by its position's text")),
    };
    for edit in &work.edits {
        match edit {
            Edit::Place(piece, place) => draft.place(piece, place)?,
            Edit::Remove(place) => draft.remove(place)?,
            Edit::Start(name) => draft.set_side(side_named(game, name)?),
        }
    }
    Ok(Some(draft))
}

fn side_named(game: &dyn AnyGame, name: &str) -> Result<Side> {
    let mut sides = Side::BOTH.into_iter().zip(game.sides());
    let side = sides.find(|(_, it)| it.eq_ignore_ascii_case(name));
    let unknown = || Error::new(format!("choose {}", game.sides().join(" or ")));
    side.map(|(side, _)| side).ok_or_else(unknown)
}
