//! Sides by name.

use crate::text::excerpt;
use crate::{Error, Game, Result, Side};

/// What a game calls a side. It is empty for the second side of a one-player game.
pub fn side_name<G: Game>(side: Side) -> &'static str {
    G::SIDES.get(side.index()).copied().unwrap_or_default()
}

/// The side that a game calls `name`, in either letter case.
///
/// # Errors
/// It has no such side.
pub fn side_named<G: Game>(name: &str) -> Result<Side> {
    let mut sides = Side::BOTH.into_iter().zip(G::SIDES);
    match sides.find(|(_, known)| known.eq_ignore_ascii_case(name.trim())) {
        Some((side, _)) => Ok(side),
        None => {
            let (name, known) = (excerpt(name), G::SIDES.join(" or "));
            Err(Error::new(format!(
                "there is no side \"{name}\"; choose {known}"
            )))
        }
    }
}
