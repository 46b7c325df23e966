//! Scores, and the transposition table that all threads share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parlour_core::mix;

use super::Known;

/// The score of a game won on the spot. Each ply before the end takes one off.
pub(super) const WON: i32 = 32_000;

/// No evaluation is beyond this, and every proved win is.
pub(super) const BEST_GUESS: i32 = 20_000;

/// The depth of a result that no deeper search can change.
pub(super) const FINAL: u8 = u8::MAX;

const LONGEST_KNOWN: u32 = 10_000;
const FIRST_BUCKETS: usize = 64;

#[inline(always)]
pub(super) fn is_decisive(score: i32) -> bool {
    score.abs() > BEST_GUESS
}

#[inline(always)]
pub(super) fn score_of(known: Known, ply: usize) -> i32 {
    let win_in = |plies: u32| WON - ply as i32 - plies.min(LONGEST_KNOWN) as i32;
    match known {
        Known::Win(plies) => win_in(plies),
        Known::Loss(plies) => -win_in(plies),
        Known::Draw => 0,
    }
}

/// A score counted from a position `plies` nearer the end of the game.
#[inline(always)]
pub(super) fn nearer(score: i32, plies: i32) -> i32 {
    if is_decisive(score) {
        score + score.signum() * plies
    } else {
        score
    }
}

/// What a search found out about one position.
#[derive(Clone, Copy)]
pub(super) struct Memo {
    pub(super) score: i16,
    /// The best move's place in the game's own order.
    pub(super) best: u16,
    pub(super) depth: u8,
    pub(super) is_floor: bool,
    pub(super) is_ceiling: bool,
}

// Bits: 0-15 score, 16-31 best, 32-39 depth, 40 floor, 41 ceiling, 48-55 the search's age.
impl Memo {
    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        u64::from(self.score as u16)
            | u64::from(self.best) << 16
            | u64::from(self.depth) << 32
            | u64::from(self.is_floor) << 40
            | u64::from(self.is_ceiling) << 41
            | u64::from(age) << 48
    }

    #[inline(always)]
    fn unpack(bits: u64) -> Memo {
        Memo {
            score: bits as i16,
            best: (bits >> 16) as u16,
            depth: (bits >> 32) as u8,
            is_floor: bits >> 40 & 1 == 1,
            is_ceiling: bits >> 41 & 1 == 1,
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
pub(super) struct Memos {
    buckets: Vec<Bucket>,
    age: u8,
}

impl Memos {
    /// Starts a search, whose memos displace those of earlier ones.
    pub(super) fn begin(&mut self, bytes: usize) {
        self.age = self.age.wrapping_add(1);
        if self.buckets.len() * size_of::<Bucket>() > bytes {
            self.buckets = Vec::new();
        }
    }

    /// Grows to hold about `memos`, if the old table and the new fit in `bytes` together.
    pub(super) fn reserve(&mut self, memos: u64, bytes: usize) {
        let room = (bytes / size_of::<Bucket>()).saturating_sub(self.buckets.len());
        let wanted = usize::try_from(memos / 4)
            .unwrap_or(usize::MAX)
            .max(FIRST_BUCKETS);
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
    pub(super) fn get(&self, key: u64) -> Option<Memo> {
        let tag = mix(key);
        let mut slots = self.bucket(tag)?.0.iter().map(Slot::read);
        slots
            .find(|&(found, bits)| found == tag && bits != 0)
            .map(|(_, bits)| Memo::unpack(bits))
    }

    #[inline(always)]
    pub(super) fn set(&self, key: u64, memo: Memo) {
        self.write(mix(key), memo.pack(self.age));
    }

    #[inline(always)]
    fn write(&self, tag: u64, bits: u64) {
        let worth = |slot: &&Slot| match slot.read() {
            (found, _) if found == tag => 0,
            (_, 0) => 1,
            (_, old) => {
                let is_fresh = (old >> 48) as u8 == self.age;
                2 + u32::from(is_fresh) * 256 + u32::from(Memo::unpack(old).depth)
            }
        };
        if let Some(slot) = self
            .bucket(tag)
            .and_then(|bucket| bucket.0.iter().min_by_key(worth))
        {
            slot.0[0].store(tag ^ bits, Relaxed);
            slot.0[1].store(bits, Relaxed);
        }
    }

    #[inline(always)]
    fn bucket(&self, tag: u64) -> Option<&Bucket> {
        self.buckets
            .get(((u128::from(tag) * self.buckets.len() as u128) >> 64) as usize)
    }
}
