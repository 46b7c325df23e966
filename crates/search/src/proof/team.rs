//! Where each thread of a proof is, so that the others can keep away.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use parlour_core::locked;

/// Threads that are deeper than this take no notice of each other.
const PLIES: usize = 128;

/// One thread's line. Others read it at every step, so its keys need no lock, and it shares no
/// cache line with the next seat.
#[repr(align(128))]
pub(super) struct Seat<M> {
    /// By ply, the key of the position, or 0, and the move that is being searched there.
    keys: [AtomicU64; PLIES],
    moves: Mutex<[Option<M>; PLIES]>,
    is_overtaken: AtomicBool,
}

impl<M: Copy> Seat<M> {
    pub(super) fn new() -> Seat<M> {
        let (keys, moves) = ([const { AtomicU64::new(0) }; PLIES], Mutex::new([None; PLIES]));
        Seat { keys, moves, is_overtaken: AtomicBool::new(false) }
    }
}

/// One thread's view of all the seats.
#[derive(Clone, Copy)]
pub(super) struct Teammate<'a, M> {
    pub(super) seats: &'a [Seat<M>],
    pub(super) thread: usize,
}

impl<M: Copy> Teammate<'_, M> {
    /// Whether another thread has answered a position of this one's line.
    #[inline(always)]
    pub(super) fn is_overtaken(&self) -> bool {
        self.seats[self.thread].is_overtaken.load(Relaxed)
    }

    /// The same, for the last time.
    pub(super) fn take_overtaken(&self) -> bool {
        self.seats[self.thread].is_overtaken.swap(false, Relaxed)
    }

    #[inline(always)]
    fn others_at(&self, ply: usize, key: u64) -> impl Iterator<Item = &Seat<M>> {
        let is_there = move |&(thread, seat): &(usize, &Seat<M>)| {
            thread != self.thread && seat.keys.get(ply).is_some_and(|it| it.load(Relaxed) == key)
        };
        self.seats.iter().enumerate().filter(is_there).map(|(_, seat)| seat)
    }

    /// The moves that other threads are searching from a position.
    #[inline(always)]
    pub(super) fn taken(&self, ply: usize, key: u64) -> impl Iterator<Item = M> {
        self.others_at(ply, key).filter_map(move |seat| locked(&seat.moves)[ply])
    }

    #[inline(always)]
    pub(super) fn descend(&self, ply: usize, key: u64, mv: M) {
        let seat = &self.seats[self.thread];
        if let Some(slot) = seat.keys.get(ply) {
            locked(&seat.moves)[ply] = Some(mv);
            slot.store(key, Relaxed);
        }
    }

    /// Leaves a position, and calls the others back from it if it is answered.
    #[inline(always)]
    pub(super) fn leave(&self, ply: usize, key: u64, is_answered: bool) {
        if let Some(slot) = self.seats[self.thread].keys.get(ply) {
            slot.store(0, Relaxed);
        }
        if is_answered {
            self.others_at(ply, key).for_each(|seat| seat.is_overtaken.store(true, Relaxed));
        }
    }
}
