//! The transposition table that all threads share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parlour_core::mix;

const FIRST_BUCKETS: usize = 64;

/// What a search found out about one position.
#[derive(Clone, Copy)]
pub(super) struct TableEntry {
    pub(super) score: i16,
    /// The best move's place in the game's own order.
    pub(super) best: u16,
    pub(super) depth: u8,
    pub(super) is_lower_bound: bool,
    pub(super) is_upper_bound: bool,
}

// Bits: 0-15 score, 16-31 best, 32-39 depth, 40 lower bound, 41 upper bound, 48-55 the search's age.
impl TableEntry {
    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        u64::from(self.score as u16)
            | u64::from(self.best) << 16
            | u64::from(self.depth) << 32
            | u64::from(self.is_lower_bound) << 40
            | u64::from(self.is_upper_bound) << 41
            | u64::from(age) << 48
    }

    #[inline(always)]
    fn unpack(bits: u64) -> TableEntry {
        TableEntry {
            score: bits as i16,
            best: (bits >> 16) as u16,
            depth: (bits >> 32) as u8,
            is_lower_bound: bits >> 40 & 1 == 1,
            is_upper_bound: bits >> 41 & 1 == 1,
        }
    }
}

/// The first word is the tag xor the second, so a slot torn by two threads matches no key.
#[derive(Debug, Default)]
struct Slot([AtomicU64; 2]);

impl Slot {
    #[inline(always)]
    fn read(&self) -> (u64, u64) {
        let bits = self.0[1].load(Relaxed);
        (self.0[0].load(Relaxed) ^ bits, bits)
    }
}

/// One cache line.
#[derive(Debug, Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

#[derive(Debug, Default)]
pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u8,
}

impl TranspositionTable {
    /// Starts a search, whose entries displace those of earlier ones.
    pub(super) fn begin(&mut self, bytes: usize) {
        self.age = self.age.wrapping_add(1);
        if self.buckets.len() * size_of::<Bucket>() > bytes {
            self.buckets = Vec::new();
        }
    }

    /// Grows to hold about `entries`, if the old table and the new fit in `bytes` together.
    pub(super) fn reserve(&mut self, entries: u64, bytes: usize) {
        let room = (bytes / size_of::<Bucket>()).saturating_sub(self.buckets.len());
        let wanted = usize::try_from(entries / 4).unwrap_or(usize::MAX).max(FIRST_BUCKETS);
        let size = wanted.min(room);
        let mut larger = Vec::new();
        if size < self.buckets.len() * 2 || larger.try_reserve_exact(size).is_err() {
            return;
        }
        larger.resize_with(size, Bucket::default);
        let smaller = std::mem::replace(&mut self.buckets, larger);
        for (tag, bits) in smaller.iter().flat_map(|bucket| &bucket.0).map(Slot::read) {
            if bits != 0 {
                self.write(tag, bits);
            }
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<TableEntry> {
        let tag = mix(key);
        let mut slots = self.bucket(tag)?.0.iter().map(Slot::read);
        slots
            .find(|&(found, bits)| found == tag && bits != 0)
            .map(|(_, bits)| TableEntry::unpack(bits))
    }

    #[inline(always)]
    pub(super) fn set(&self, key: u64, entry: TableEntry) {
        self.write(mix(key), entry.pack(self.age));
    }

    #[inline(always)]
    fn write(&self, tag: u64, bits: u64) {
        let priority = |slot: &&Slot| match slot.read() {
            (found, _) if found == tag => 0,
            (_, 0) => 1,
            (_, old) => {
                let is_fresh = (old >> 48) as u8 == self.age;
                2 + u32::from(is_fresh) * 256 + u32::from(TableEntry::unpack(old).depth)
            }
        };
        if let Some(slot) = self.bucket(tag).and_then(|bucket| bucket.0.iter().min_by_key(priority))
        {
            slot.0[0].store(tag ^ bits, Relaxed);
            slot.0[1].store(bits, Relaxed);
        }
    }

    #[inline(always)]
    fn bucket(&self, tag: u64) -> Option<&Bucket> {
        self.buckets.get(((u128::from(tag) * self.buckets.len() as u128) >> 64) as usize)
    }
}
