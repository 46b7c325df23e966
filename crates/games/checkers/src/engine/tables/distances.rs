//! The tables of up to four pieces, which are built as budgets allow and shared by all threads.

use std::io::SeekFrom;
use std::sync::{Mutex, OnceLock, TryLockError};
use std::time::Duration;

use parlour_core::{Budget, Meter};
use parlour_kit::Cache;
use parlour_search::Known;

use super::ranking::{PIECES, positions, rank};
use super::retrograde::{Retrograde, known, one_ply_earlier};
use crate::Move;
use crate::rules::board::Board;

/// Work on fewer positions than this is quicker to do again than to store.
const WORTH_STORING: usize = 250_000;

/// How long a thread waits for another that is building, before it looks at its own budget.
const PAUSE: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(crate) struct Distances {
    /// The entries by rank, for one piece and up.
    tables: [OnceLock<Vec<u8>>; PIECES],
    /// The first table that is missing, if it has been begun.
    unfinished: Mutex<Option<Retrograde>>,
}

impl Distances {
    /// The result for the side to move, if its table is built.
    #[inline(always)]
    pub(crate) fn probe(&self, board: &Board) -> Option<Known> {
        let pieces = board.occupied().count_ones() as usize;
        Some(entry(self.tables.get(pieces.wrapping_sub(1))?.get()?, board))
    }

    /// The quickest win or the slowest loss, to the end of the game, or one move that draws.
    pub(crate) fn line(&self, mut board: Board) -> Vec<Move> {
        let mut line = Vec::new();
        while let Some(known) = self.probe(&board) {
            let is_best =
                |&mv: &Move| self.probe(&board.after(mv)).map(one_ply_earlier) == Some(known);
            let Some(mv) = board.moves().into_iter().find(is_best) else {
                break;
            };
            line.push(mv);
            board = board.after(mv);
            if known == Known::Draw {
                break;
            }
        }
        line
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.built() == PIECES
    }

    /// The memory that the tables of up to `pieces` pieces take.
    pub(crate) fn bytes_for(pieces: usize) -> usize {
        (1..=pieces).map(positions).sum()
    }

    /// The memory that is taken, or would be within a limit of `memory`.
    pub(super) fn bytes(&self, memory: usize) -> usize {
        Distances::bytes_for(self.built().max(most_pieces(memory)))
    }

    /// Loads or builds what is missing, as far as the time, the memory and the cancel flag allow.
    /// Nodes are not counted, so that an answer within some nodes does not depend on the cache.
    pub(super) fn extend(&self, budget: &Budget, cache: Option<&dyn Cache>) {
        let mut meter = Meter::new(&budget.clone().with_nodes(u64::MAX));
        while self.built() < most_pieces(budget.memory()) && meter.poll() {
            match self.unfinished.try_lock() {
                Ok(mut unfinished) if self.built() < most_pieces(budget.memory()) => {
                    *unfinished = self.advance(unfinished.take(), &mut meter, cache);
                }
                Ok(_) => {}
                Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
                // The table was taken out before a cache could panic, so nothing is half done.
                Err(TryLockError::Poisoned(_)) => self.unfinished.clear_poison(),
            }
        }
    }

    /// The bytes that a cache holds of them, unless they are unfinished or it has not kept them.
    pub(super) fn kept_bytes(&self, cache: &dyn Cache) -> Option<u64> {
        let stored = (1..=PIECES).filter(|&pieces| positions(pieces) >= WORTH_STORING);
        let length = |pieces| cache.open(&name(pieces))?.seek(SeekFrom::End(0)).ok();
        self.is_complete().then(|| stored.map(length).sum())?
    }

    /// Works on the first missing table, and gives it back unless it is finished.
    fn advance(
        &self,
        begun: Option<Retrograde>,
        meter: &mut Meter,
        cache: Option<&dyn Cache>,
    ) -> Option<Retrograde> {
        let pieces = self.built() + 1;
        let name = name(pieces);
        let loaded = || Retrograde::load(pieces, cache?.load(&name)?);
        let mut table = begun.or_else(loaded).unwrap_or_else(|| Retrograde::new(pieces));
        let (was_done, mut work) = (table.is_done(), 0);
        while !table.is_done() && meter.poll() {
            work += table.step(|board| self.probe(board).unwrap_or(Known::Draw));
        }
        let is_large = positions(pieces) >= WORTH_STORING;
        if let Some(cache) = cache
            && is_large
            && (work >= WORTH_STORING || (table.is_done() && !was_done))
        {
            table.store(|bytes| cache.store(&name, bytes));
        }
        if !table.is_done() {
            return Some(table);
        }
        self.tables[pieces - 1].get_or_init(|| table.entries);
        None
    }

    fn built(&self) -> usize {
        self.tables.iter().take_while(|table| table.get().is_some()).count()
    }
}

fn name(pieces: usize) -> String {
    format!("checkers-distances-{pieces}")
}

fn most_pieces(memory: usize) -> usize {
    (1..=PIECES).take_while(|&pieces| Distances::bytes_for(pieces) <= memory).count()
}

fn entry(table: &[u8], board: &Board) -> Known {
    known(table[rank(&board.for_black())])
}
