//! What proof-number search remembers, for all its threads.

use super::tree::{Answer, Branch, State};
use crate::table::{Entry, Table};

#[derive(Clone, Copy)]
pub(super) struct Record<M, R> {
    /// The answer's grounds, or those gathered so far.
    pub(super) grounds: R,
    /// The answer's move or, until then, the reply that refuted the last move.
    pub(super) best: Option<M>,
    pub(super) worth: u8,
    is_proved: Option<bool>,
    /// Where the open moves are shelved. They are gone if `shelving` is not the current one.
    start: u32,
    len: u16,
    shelving: u32,
}

impl<M, R: Default> Default for Record<M, R> {
    fn default() -> Record<M, R> {
        let grounds = R::default();
        Record { grounds, best: None, is_proved: None, start: 0, len: 0, shelving: 0, worth: 0 }
    }
}

impl<M: Copy, R: Copy + Default> Entry for Record<M, R> {
    fn worth(&self) -> u8 {
        self.worth
    }
}

impl<M: Copy, R: Copy + Default> Record<M, R> {
    pub(super) fn answer(&self) -> Option<Answer<M, R>> {
        Some(Answer { is_proved: self.is_proved?, best: self.best, grounds: self.grounds })
    }

    /// A record of the same worth, with nothing gathered.
    pub(super) fn cleared(&self) -> Record<M, R> {
        Record { worth: self.worth, ..Record::default() }
    }
}

/// The answers, and the open moves of the positions that have none yet.
pub(super) struct Store<M, R> {
    table: Table<Record<M, R>>,
    shelf: Vec<Branch<M>>,
    shelving: u32,
    memory: usize,
}

impl<M: Copy, R: Copy + Default> Store<M, R> {
    /// A store that takes seven eighths of `memory` at most.
    pub(super) fn new(memory: usize) -> Store<M, R> {
        let (table, shelf) = (Table::new(memory / 2), Vec::new());
        Store { table, shelf, shelving: 1, memory }
    }

    /// Forgets all but the answers that `still_holds` accepts.
    pub(super) fn retain(&mut self, still_holds: impl Fn(&Answer<M, R>) -> bool) {
        self.table.retain(|record| record.answer().is_some_and(|answer| still_holds(&answer)));
        self.shelf.clear();
    }

    /// A position's record, and its open moves if they are kept.
    #[inline(always)]
    pub(super) fn recall(&self, key: u64) -> (Record<M, R>, &[Branch<M>]) {
        let record = self.table.get(key).copied().unwrap_or_default();
        match record.shelving == self.shelving {
            true => (record, &self.shelf[record.start as usize..][..usize::from(record.len)]),
            false => (record, &[]),
        }
    }

    #[inline(always)]
    pub(super) fn keep_answer(&mut self, key: u64, answer: Answer<M, R>, worth: u8) {
        let Answer { is_proved, best, grounds } = answer;
        let is_proved = Some(is_proved);
        self.table.insert(key, Record { grounds, best, is_proved, worth, ..Record::default() });
    }

    /// Keeps the moves that are still open, where the position's were if they fit there.
    #[inline(always)]
    pub(super) fn keep_open(&mut self, key: u64, mut record: Record<M, R>, moves: &[Branch<M>]) {
        // Another thread may have been here since `record` was recalled.
        let (kept, shelved) = self.recall(key);
        if kept.is_proved.is_some() {
            return;
        }
        let open = moves.iter().filter(|branch| branch.state != State::Dismissed);
        let open = open.map(|&branch| match branch.state {
            State::Barred => Branch { state: State::Open, ..branch },
            _ => branch,
        });
        let count = open.clone().count();
        let start = if count <= shelved.len() {
            let places = self.shelf.iter_mut().skip(kept.start as usize);
            places.zip(open).for_each(|(place, branch)| *place = branch);
            Some(if count == 0 { 0 } else { kept.start })
        } else if count <= usize::from(u16::MAX) && self.make_room(count) {
            let start = self.shelf.len() as u32;
            self.shelf.extend(open);
            Some(start)
        } else {
            None
        };
        (record.start, record.len, record.shelving) =
            start.map_or((0, 0, 0), |start| (start, count as u16, self.shelving));
        self.table.insert(key, record);
    }

    /// Grows the shelf, or else empties it, until `count` more moves fit.
    #[inline(always)]
    fn make_room(&mut self, count: usize) -> bool {
        if self.shelf.len() + count > self.shelf.capacity() {
            // The old list and the new, twice its size, take three eighths of the memory at most.
            let most = (self.memory / 4 / size_of::<Branch<M>>()).min(u32::MAX as usize);
            let wanted = (self.shelf.capacity() * 2).max(count * 4);
            if wanted > most || self.shelf.try_reserve_exact(wanted - self.shelf.len()).is_err() {
                self.shelf.clear();
                self.shelving += 1;
            }
        }
        self.shelf.len() + count <= self.shelf.capacity()
    }
}
