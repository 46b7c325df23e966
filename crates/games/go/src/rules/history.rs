//! The earlier positions of a game, which superko asks about.

use std::sync::Arc;

/// A set of hashes, as a digital search tree: each bit of a key, from the lowest, picks a child.
///
/// Clones share their nodes, so a clone takes constant time and a move logarithmic time, however
/// long the game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct History(Option<Arc<Node>>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Node {
    key: u64,
    children: [History; 2],
}

impl History {
    #[inline(always)]
    pub(crate) const fn new() -> History {
        History(None)
    }

    pub(crate) fn contains(&self, key: u64) -> bool {
        let (mut tree, mut bits) = (self, key);
        while let Some(node) = &tree.0 {
            if node.key == key {
                return true;
            }
            (tree, bits) = (&node.children[bits as usize & 1], bits >> 1);
        }
        false
    }

    pub(crate) fn insert(&mut self, key: u64) {
        let (mut slot, mut bits) = (&mut self.0, key);
        while let Some(node) = slot {
            if node.key == key {
                return;
            }
            slot = &mut Arc::make_mut(node).children[bits as usize & 1].0;
            bits >>= 1;
        }
        let children = [History::new(), History::new()];
        *slot = Some(Arc::new(Node { key, children }));
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::mix;

    use super::History;

    #[test]
    fn a_clone_keeps_its_own_keys() {
        let mut early = History::new();
        (0..500).for_each(|n| early.insert(mix(n)));
        let mut late = early.clone();
        (250..1000).for_each(|n| late.insert(mix(n)));
        for n in 0..1500 {
            let found = (early.contains(mix(n)), late.contains(mix(n)));
            assert_eq!(found, (n < 500, n < 1000));
        }
    }
}
