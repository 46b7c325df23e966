//! The states that a search has entered.

use super::state::{CLOCKS, State};
use crate::Rules;

const FIRST_SLOTS: usize = 256;

/// An insert-only set with exact keys, so no loss rests on a hash. States that differ only in
/// their clocks start probing at the same slot.
#[derive(Clone)]
pub(crate) struct Visited {
    /// 0 for an empty slot, or else 1 + code × [`CLOCKS`] + clock. The length is a power of two.
    slots: Vec<u64>,
    count: usize,
}

impl Default for Visited {
    fn default() -> Visited {
        Visited { slots: vec![0; FIRST_SLOTS], count: 0 }
    }
}

impl Visited {
    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.slots.shrink_to(FIRST_SLOTS);
        self.slots.resize(FIRST_SLOTS, 0);
        self.count = 0;
    }

    /// Makes room for one more state, unless that would take more than `bytes` at any moment.
    #[inline(always)]
    pub(crate) fn reserve(&mut self, bytes: usize) -> bool {
        self.count < self.slots.len() / 2
            || self.grow(bytes)
            || self.count < self.slots.len() / 8 * 7
    }

    /// Adds a state and answers `true`, unless it is covered.
    ///
    /// *Drawing gains nothing.* A state is covered by any from which drawing alone leads to it.
    #[inline(always)]
    pub(crate) fn insert(&mut self, state: &State, rules: Rules) -> bool {
        let code = state.code();
        let first_key = 1 + code * CLOCKS;
        let mut slot = self.first_slot(code);
        while self.slots[slot] != 0 {
            let clock = self.slots[slot].wrapping_sub(first_key);
            if clock < CLOCKS && state.follows(clock, rules) {
                return false;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.slots[slot] = first_key + state.clock();
        self.count += 1;
        true
    }

    #[inline(always)]
    fn first_slot(&self, code: u64) -> usize {
        let spread = (code ^ code >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (spread >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    #[cold]
    fn grow(&mut self, bytes: usize) -> bool {
        let slots = self.slots.len();
        if 3 * slots > bytes / size_of::<u64>() {
            return false;
        }
        for key in std::mem::replace(&mut self.slots, vec![0; 2 * slots]) {
            if key != 0 {
                let mut slot = self.first_slot((key - 1) / CLOCKS);
                while self.slots[slot] != 0 {
                    slot = (slot + 1) & (2 * slots - 1);
                }
                self.slots[slot] = key;
            }
        }
        true
    }
}
