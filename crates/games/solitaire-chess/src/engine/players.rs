//! The player, and its reasons.

use std::fmt;

use parlour_core::{Advice, Budget, Player};
use parlour_search::{DepthFirst, Forecast};

use crate::engine::solve::Pruning;
use crate::{Move, SolitaireChess};

/// Why a player chose its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[non_exhaustive]
pub enum Reason {
    /// What the search expects of it.
    Search(Forecast),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Search(Forecast::Wins { plies: Some(1) }) => f.write_str("it leaves one piece"),
            Reason::Search(Forecast::Wins { .. }) => f.write_str("it leads to a solution"),
            Reason::Search(Forecast::Loses { .. }) => {
                f.write_str("no order of captures leaves one piece from here")
            }
            Reason::Search(forecast) => forecast.fmt(f),
        }
    }
}

/// Follows a solution, if there is one.
///
/// ```
/// use parlour_core::{Budget, Player};
/// use parlour_solitaire_chess::BestPlayer;
///
/// let advice = BestPlayer::new().choose(&"RPPN/4/4/4".parse()?, &Budget::new()).unwrap();
/// assert_eq!(format!("{}: {}", advice.mv, advice.reason), "a4-b4: it leads to a solution");
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct BestPlayer(DepthFirst<Pruning>);

impl BestPlayer {
    /// The player. It uses no chance.
    pub fn new() -> BestPlayer {
        BestPlayer::default()
    }
}

impl Player<SolitaireChess> for BestPlayer {
    type Reason = Reason;

    fn choose(&mut self, game: &SolitaireChess, budget: &Budget) -> Option<Advice<Move, Reason>> {
        Some(self.0.choose(game, budget)?.map_reason(Reason::Search))
    }
}
