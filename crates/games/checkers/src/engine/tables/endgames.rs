//! The endgame tables as players and solvers share them.

use std::fmt;
use std::sync::{Arc, OnceLock};

use parlour_core::{Budget, Error, Meter, Result, Verdict};
use parlour_kit::{Cache, TableOrder, TableSize};
use parlour_search::Known;

use super::distances::Distances;
use super::ranking::{PIECES, count_positions};
use crate::engine::wdl::MOST_PIECES;
use crate::engine::wdl::build::{build, stopped};
use crate::engine::wdl::database::{Database, built_pieces};
use crate::engine::wdl::exits::Source;
use crate::engine::wdl::lanes::Results;
use crate::rules::board::Board;
use crate::{Checkers, Move};

/// The most memory for decoded blocks of the large tables, which take a quarter of the budget's.
const MOST_BLOCK_BYTES: usize = 128_000_000;

/// Endgame tables: perfect play with up to four pieces, the draw rules aside.
///
/// They are slow to build and take 7.4 MB, so make them once and share them. Those with a cache
/// also know who wins with five or six pieces, once [`extend_to`](Endgames::extend_to) has put that there.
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
    database: OnceLock<Database>,
}

impl Endgames {
    /// The most pieces for which the tables know the distance to the end.
    pub const PIECES: u32 = PIECES as u32;

    /// The most pieces for which the tables can know who wins.
    pub const MOST_PIECES: u32 = MOST_PIECES as u32;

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
        Endgames { cache: Some(cache), ..Endgames::new() }
    }

    /// Goes on building, within a budget's time and memory and until it is cancelled, and tells
    /// whether the tables of four pieces are complete. It uses none of the nodes.
    ///
    /// It also opens any larger tables that the cache has, within the same memory.
    pub fn prepare(&self, budget: &Budget) -> bool {
        self.distances.extend(budget, self.cache.as_deref());
        let spare = budget.memory().saturating_sub(Distances::bytes_for(PIECES));
        if self.database.get().is_none()
            && spare >= Database::FEWEST_BYTES
            && let Some(cache) = &self.cache
            && let Some(pieces) = built_pieces(&**cache)
        {
            let memory = (spare / 4).clamp(Database::FEWEST_BYTES, MOST_BLOCK_BYTES);
            self.database.get_or_init(|| Database::new(cache.clone(), pieces, memory));
        }
        self.distances.is_complete()
    }

    /// Builds into the cache whatever tables of up to six pieces it lacks or has damaged.
    ///
    /// ```no_run
    /// use std::sync::Arc;
    /// use parlour_checkers::Endgames;
    /// use parlour_core::{Budget, Verdict};
    /// use parlour_kit::{Cache, TableOrder};
    ///
    /// # fn example(cache: Arc<dyn Cache>) -> parlour_core::Result<()> {
    /// let endgames = Endgames::cached(cache);
    /// endgames.extend_to(&TableOrder::new(5))?;
    /// assert_eq!(endgames.result(&"B:WK1,K32:BK10,K14,K18".parse()?), Verdict::Win);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// There is no cache or it keeps nothing, the pieces are not 4 to 6, the memory is too little,
    /// or the budget stopped the work. Each finished table is kept, so another call goes on.
    pub fn extend_to(&self, order: &TableOrder<'_>) -> Result<TableSize> {
        let (pieces, budget) = (order.pieces as usize, &order.budget);
        let cache = self
            .cache
            .as_ref()
            .ok_or_else(|| Error::new("there is no cache to keep the tables in"))?;
        if !(PIECES..=MOST_PIECES).contains(&pieces) {
            return Err(Error::new(format!("the tables are of {PIECES} to {MOST_PIECES} pieces")));
        }
        let Some(spare) = budget.memory().checked_sub(Distances::bytes_for(PIECES)) else {
            return Err(Error::new("the tables need 8 MB of memory"));
        };
        let mut clock = Meter::new(&budget.clone().with_nodes(u64::MAX));
        self.distances.extend(budget, Some(&**cache));
        let small = self.distances.kept_bytes(&**cache).ok_or_else(|| stopped(&mut clock))?;
        let mut rest = TableOrder::new(order.pieces);
        (rest.budget, rest.progress) = (clock.remaining().with_memory(spare), order.progress);
        let bytes = small + build(cache, &rest)?;
        self.prepare(budget);
        self.database.get().inspect(|database| database.widen(order.pieces));
        Ok(TableSize { positions: count_positions(pieces), bytes })
    }

    /// Who wins, for the side to move, if any of the tables hold the position. The large ones are
    /// open only after [`prepare`](Endgames::prepare) or a search.
    pub fn result(&self, game: &Checkers) -> Verdict {
        Source::result(self, &game.board).map_or(Verdict::Unknown, Results::verdict)
    }

    /// The large tables, if they are open and have this many pieces.
    #[inline(always)]
    pub(crate) fn database(&self, board: &Board) -> Option<&Database> {
        self.database.get().filter(|database| database.covers(board))
    }

    /// The result for the side to move and its distance, if the position has up to four pieces.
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
        let tenths = if game.board.occupied().count_ones() <= Endgames::PIECES { 9 } else { 5 };
        let time = budget.time().map(|time| time / 10 * tenths);
        self.prepare(&time.into_iter().fold(budget.clone(), Budget::with_time));
        let memory = budget.memory();
        let held = self.distances.bytes(memory) + self.database.get().map_or(0, Database::bytes);
        clock.remaining().with_memory(memory.saturating_sub(held))
    }
}

impl Source for Endgames {
    fn result(&self, board: &Board) -> Option<Results> {
        match self.distances.probe(board) {
            Some(Known::Win(_)) => Some(Results::WON),
            Some(Known::Loss(_)) => Some(Results::LOST),
            Some(Known::Draw) => Some(Results::DRAWN),
            None if board.own.pieces == 0 => Some(Results::LOST),
            None => self.database(board)?.result(board, self),
        }
    }
}

impl fmt::Debug for Endgames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endgames").finish_non_exhaustive()
    }
}
