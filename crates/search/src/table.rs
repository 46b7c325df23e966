//! A table of positions that starts empty, grows as it fills, and keeps within its memory.

use parlour_core::mix;

const FIRST_SLOTS: usize = 64;
const GROWTH: usize = 4;

/// The worth of an entry that is never forgotten.
pub(crate) const PINNED: u8 = u8::MAX;

/// What a [`Table`] holds.
pub(crate) trait Entry: Copy + Default {
    /// How dear the entry is to compute again. A full table forgets the cheapest.
    fn worth(&self) -> u8;
}

/// The worth of a result that took this many nodes.
#[inline]
pub(crate) fn worth_of(nodes: u64) -> u8 {
    (u64::BITS - nodes.leading_zeros()) as u8
}

/// Open addressing with whole keys, so that it adds no collisions to those of the game.
#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    /// A tag of zero marks a free slot.
    slots: Vec<(u64, T)>,
    len: usize,
    most_slots: usize,
}

impl<T: Entry> Table<T> {
    /// A table that never holds more than `bytes`, even while it moves to larger quarters.
    pub(crate) fn new(bytes: usize) -> Table<T> {
        let most_slots = bytes / size_of::<(u64, T)>() / (GROWTH + 1) * GROWTH;
        Table { slots: Vec::new(), len: 0, most_slots }
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: u64) -> Option<&T> {
        let (found, entry) = self.slots.get(self.slot_of(tag(key)))?;
        (*found != 0).then_some(entry)
    }

    /// Sets an entry. It fails only if the table is full of [pinned](PINNED) ones.
    #[inline(always)]
    pub(crate) fn insert(&mut self, key: u64, entry: T) -> bool {
        let tag = tag(key);
        let mut index = self.slot_of(tag);
        if self.slots.get(index).is_none_or(|slot| slot.0 == 0) {
            if self.is_crowded() {
                if !self.make_room() {
                    return false;
                }
                index = self.slot_of(tag);
            }
            self.len += 1;
        }
        self.slots[index] = (tag, entry);
        true
    }

    #[inline(always)]
    fn is_crowded(&self) -> bool {
        (self.len + 1) * 8 > self.slots.len() * 5
    }

    /// The slot that holds `tag`, or the free one where it belongs.
    #[inline(always)]
    fn slot_of(&self, tag: u64) -> usize {
        let mut index = ((u128::from(tag) * self.slots.len() as u128) >> 64) as usize;
        while let Some(&(found, _)) = self.slots.get(index)
            && found != tag
            && found != 0
        {
            index = if index + 1 == self.slots.len() { 0 } else { index + 1 };
        }
        index
    }

    #[cold]
    fn make_room(&mut self) -> bool {
        if !self.grow() {
            self.forget_cheapest();
        }
        !self.is_crowded()
    }

    fn grow(&mut self) -> bool {
        // Sizes are the largest over a power of `GROWTH`, so the last two fit side by side.
        let mut size = self.most_slots;
        while size / GROWTH > self.slots.len().max(FIRST_SLOTS - 1) {
            size /= GROWTH;
        }
        let mut larger = Vec::new();
        if size <= self.slots.len() || larger.try_reserve_exact(size).is_err() {
            return false;
        }
        larger.resize(size, (0, T::default()));
        for slot in std::mem::replace(&mut self.slots, larger) {
            self.put_back(slot);
        }
        true
    }

    fn forget_cheapest(&mut self) {
        let mut counts = [0; PINNED as usize + 1];
        for (_, entry) in self.slots.iter().filter(|slot| slot.0 != 0) {
            counts[usize::from(entry.worth())] += 1;
        }
        let (mut least_kept, mut forgotten) = (0, 0);
        while least_kept < PINNED && forgotten * 3 <= self.len {
            forgotten += counts[usize::from(least_kept)];
            least_kept += 1;
        }
        self.retain(|entry| entry.worth() >= least_kept);
    }

    /// Forgets the entries that `keep` refuses.
    pub(crate) fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        let Some(free) = self.slots.iter().position(|slot| slot.0 == 0) else {
            return;
        };
        // Starting at a free slot, no entry is put back beyond one that is yet to be lifted.
        for index in (free..self.slots.len()).chain(0..free) {
            if self.slots[index].0 != 0 {
                let slot = std::mem::take(&mut self.slots[index]);
                match keep(&slot.1) {
                    true => self.put_back(slot),
                    false => self.len -= 1,
                }
            }
        }
    }

    fn put_back(&mut self, slot: (u64, T)) {
        if slot.0 != 0 {
            let index = self.slot_of(slot.0);
            self.slots[index] = slot;
        }
    }
}

#[inline(always)]
fn tag(key: u64) -> u64 {
    mix(key).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Entry for u8 {
        fn worth(&self) -> u8 {
            *self
        }
    }

    #[test]
    fn forgets_nothing_while_it_can_grow() {
        let mut table = Table::new(1 << 20);
        assert!((0..10_000).all(|key| table.insert(key, key as u8)));
        assert!((0..10_000).all(|key| table.get(key) == Some(&(key as u8))));
        assert_eq!(table.get(10_000), None);
    }

    #[test]
    fn a_full_table_keeps_its_dearest_entries() {
        let mut table = Table::new(16_000);
        let worth = |key: u64| {
            if key.is_multiple_of(1000) { PINNED } else { (key % 7) as u8 }
        };
        assert!((0..100_000).all(|key| table.insert(key, worth(key))));
        assert!((0..100).all(|key| table.get(key * 1000) == Some(&PINNED)));
        assert!(table.slots.len() <= 1000);
    }

    #[test]
    fn refuses_an_entry_when_all_are_pinned() {
        for bytes in [0, 100, 5000] {
            let mut table = Table::new(bytes);
            assert!(!(0..1000).all(|key| table.insert(key, PINNED)));
        }
    }
}
