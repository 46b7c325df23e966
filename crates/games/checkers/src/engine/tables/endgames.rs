//! The endgame tables as players and solvers share them.

use std::fmt;
use std::sync::Arc;

use parlour_core::{Budget, Meter};
use parlour_kit::Cache;
use parlour_search::Known;

use super::distances::Distances;
use super::ranking::PIECES;
use crate::{Checkers, Move};

/// Endgame tables: perfect play with up to four pieces, the draw rules aside.
///
/// They take under a second to build and 7.4 MB to hold, so make them once and share them.
///
/// ```
/// use parlour_checkers::Endgames;
/// use parlour_search::Known;
///
/// let endgames = Endgames::build();
/// assert_eq!(endgames.probe(&"B:W29,30:B2,15".parse()?), Some(Known::Win(109)));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Default)]
pub struct Endgames {
    pub(crate) distances: Distances,
    cache: Option<Arc<dyn Cache>>,
}

impl Endgames {
    /// The most pieces for which the tables know the distance to the end.
    pub const PIECES: u32 = PIECES as u32;

    /// Tables that are yet to be built. Each search that has them goes on with that, within its
    /// own budget, and uses what there is.
    pub fn new() -> Endgames {
        Endgames::default()
    }

    /// Builds the tables now, however long it takes.
    pub fn build() -> Endgames {
        let endgames = Endgames::new();
        endgames.prepare(&Budget::new());
        endgames
    }

    /// As [`new`](Endgames::new), with the work kept in a cache between runs, finished or not.
    /// What is damaged there is built again.
    pub fn cached(cache: Arc<dyn Cache>) -> Endgames {
        Endgames {
            cache: Some(cache),
            ..Endgames::new()
        }
    }

    /// Goes on building, within a budget's time and memory and until it is cancelled, and tells
    /// whether the tables are complete. It uses none of the nodes.
    pub fn prepare(&self, budget: &Budget) -> bool {
        self.distances.extend(budget, self.cache.as_deref());
        self.distances.is_complete()
    }

    /// The result for the side to move, if the position is in the tables.
    #[inline(always)]
    pub fn probe(&self, game: &Checkers) -> Option<Known> {
        self.distances.probe(&game.board)
    }

    /// The quickest win or the slowest loss, to the end of the game. It is one move that holds
    /// the draw in a drawn position, and empty if the position is not in the tables.
    pub fn line(&self, game: &Checkers) -> Vec<Move> {
        self.distances.line(game.board)
    }

    /// Builds for a share of the time, and gives what the budget then leaves for a search of `game`.
    pub(crate) fn make_room(&self, game: &Checkers, budget: &Budget) -> Budget {
        let clock = Meter::new(budget);
        // A search adds little to a table that holds the position itself.
        let tenths = if game.board.occupied().count_ones() <= Endgames::PIECES {
            9
        } else {
            5
        };
        let time = budget.time().map(|time| time / 10 * tenths);
        self.prepare(&time.into_iter().fold(budget.clone(), Budget::with_time));
        let memory = budget.memory();
        clock
            .remaining()
            .with_memory(memory.saturating_sub(self.distances.bytes(memory)))
    }
}

impl fmt::Debug for Endgames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endgames").finish_non_exhaustive()
    }
}
