//! Endings that the players decide on.

use parlour_core::{Error, Outcome, Result, Side};
use serde::{Deserialize, Serialize};

use crate::present::{Present, Settlement};

/// How a game was ended by its players rather than by a move.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// This side gave up.
    Resigned(Side),
    /// The pieces at these points were agreed dead, and the game was
    /// [scored](crate::Present::settle) without them.
    Settled(Vec<String>),
    /// A result was recorded that the moves do not show, such as an agreed draw.
    Declared(Outcome),
}

impl Ending {
    /// The result of ending `game` so.
    ///
    /// # Errors
    /// It names a side or a dead piece that does not exist.
    pub fn outcome<G: Present>(&self, game: &G) -> Result<Outcome> {
        let is_seated = |side: Side| side.index() < G::SIDES.len();
        Ok(match self {
            Ending::Resigned(side) | Ending::Declared(Outcome::Won(side)) if !is_seated(*side) => {
                return Err(Error::new("this game has only one side"));
            }
            Ending::Resigned(side) if is_seated(side.opponent()) => Outcome::Won(side.opponent()),
            Ending::Resigned(_) => Outcome::Lost,
            Ending::Declared(outcome) => *outcome,
            Ending::Settled(dead) => settle(game, dead)?.outcome,
        })
    }
}

pub(crate) fn settle<G: Present>(game: &G, dead: &[String]) -> Result<Settlement> {
    game.settle(dead)?.ok_or_else(nothing_to_settle)
}

pub(crate) fn nothing_to_settle() -> Error {
    Error::new("this game has no dead pieces to settle")
}
