//! The nodes that have equally many cards still unmoved.

use super::node::Node;
use crate::Rules;

const FIRST_SLOTS: usize = 64;

/// How a node was reached: its parent's place among those expanded, and its own among that
/// parent's children.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) parent: u32,
    pub(super) child: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) node: Node,
    pub(super) link: Link,
    /// The least that a win through it can cost, or [`DROPPED`].
    pub(super) score: u16,
}

/// The score of an entry that is not to be expanded.
pub(super) const DROPPED: u16 = u16::MAX;

/// A set of nodes, none of which [covers](Node::covers) another.
#[derive(Default)]
pub(super) struct Layer {
    pub(super) entries: Vec<Entry>,
    /// 0 for an empty slot, or else half a hash above 1 + an entry's place.
    slots: Vec<u64>,
}

#[inline(always)]
fn hash(node: &Node) -> u64 {
    let state = &node.state;
    let cards = u64::from(state.piles) << 32 | u64::from(state.places);
    parlour_core::mix(cards ^ state.home.wrapping_mul(0x9E37_79B9_7F4A_7C15)) >> 32
}

impl Layer {
    /// The bytes that an entry takes at most, even while the lists double.
    pub(super) const ENTRY_BYTES: usize = 3 * size_of::<Entry>() + 4 * size_of::<u64>();

    /// Adds an entry unless it is covered, and tells whether it did.
    #[inline(always)]
    pub(super) fn insert(&mut self, entry: Entry, rules: Rules) -> bool {
        if self.entries.len() >= self.slots.len() / 2 {
            self.grow();
        }
        let (hash, mask) = (hash(&entry.node), self.slots.len() - 1);
        let mut slot = hash as usize & mask;
        while self.slots[slot] != 0 {
            if self.slots[slot] >> 32 == hash {
                let other = &mut self.entries[self.slots[slot] as u32 as usize - 1];
                if other.node.is_like(&entry.node) {
                    if other.node.covers(&entry.node, rules) {
                        return false;
                    }
                    if entry.node.covers(&other.node, rules) {
                        other.score = DROPPED;
                    }
                }
            }
            slot = (slot + 1) & mask;
        }
        self.entries.push(entry);
        self.slots[slot] = hash << 32 | self.entries.len() as u64;
        true
    }

    #[cold]
    fn grow(&mut self) {
        let size = FIRST_SLOTS.max(2 * self.slots.len());
        for held in std::mem::replace(&mut self.slots, vec![0; size]) {
            if held != 0 {
                let mut slot = (held >> 32) as usize & (size - 1);
                while self.slots[slot] != 0 {
                    slot = (slot + 1) & (size - 1);
                }
                self.slots[slot] = held;
            }
        }
    }

    /// The places of the entries, the most promising first.
    pub(super) fn ranked(&self) -> Vec<u32> {
        let live = |&place: &u32| self.entries[place as usize].score != DROPPED;
        let mut places: Vec<u32> = (0..self.entries.len() as u32).filter(live).collect();
        places.sort_by_cached_key(|&place| self.entries[place as usize].score);
        places
    }
}
