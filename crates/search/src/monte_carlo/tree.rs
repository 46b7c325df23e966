//! The tree of moves, with the visits and rewards of each.

use parlour_core::{Game, Rng, Side};

use crate::limits::has_room;

const NONE: u32 = u32::MAX;

struct Node<M> {
    mv: M,
    first_child: u32,
    next_sibling: u32,
    visits: f64,
    /// The sum of the rewards of the side that made the move.
    reward: f64,
    /// The times that the move could have been chosen, which differs from sample to sample.
    chances: u64,
}

pub(super) struct Tree<M> {
    nodes: Vec<Node<M>>,
    /// The root's first child.
    first: u32,
    path: Vec<(usize, Side)>,
    legal: Vec<M>,
    bytes: usize,
    /// Whether the legal moves of a node may differ from one visit to the next.
    is_sampled: bool,
}

impl<M: Copy + Eq> Tree<M> {
    pub(super) fn new(bytes: usize, is_sampled: bool) -> Tree<M> {
        Tree {
            nodes: Vec::new(),
            first: NONE,
            path: Vec::new(),
            legal: Vec::new(),
            bytes,
            is_sampled,
        }
    }

    #[inline(always)]
    fn siblings(&self, first: u32) -> impl Iterator<Item = usize> {
        let link = |index: u32| (index != NONE).then_some(index as usize);
        std::iter::successors(link(first), move |&index| link(self.nodes[index].next_sibling))
    }

    fn child(&self, first: u32, mv: M) -> Option<usize> {
        self.siblings(first).find(|&index| self.nodes[index].mv == mv)
    }

    /// The moves of the last descent.
    pub(super) fn depth(&self) -> usize {
        self.path.len()
    }

    /// The visits of a move of the root, and the sum of their rewards.
    pub(super) fn totals(&self, mv: M) -> (f64, f64) {
        let node = self.child(self.first, mv).map(|index| &self.nodes[index]);
        node.map_or((0.0, 0.0), |node| (node.visits, node.reward))
    }

    /// The most visited moves after a move of the root, while they were tried more than once.
    pub(super) fn line_after(&self, mv: M) -> Vec<M> {
        let favourite = |&parent: &usize| {
            self.siblings(self.nodes[parent].first_child)
                .filter(|&index| self.nodes[index].visits > 1.0)
                .max_by_key(|&index| self.nodes[index].visits as u64)
        };
        let line = std::iter::successors(self.child(self.first, mv), favourite);
        line.skip(1).map(|index| self.nodes[index].mv).collect()
    }

    /// Plays down the tree, and adds a node at its edge while memory lasts.
    #[inline(always)]
    pub(super) fn descend<G: Game<Move = M>>(
        &mut self,
        game: &mut G,
        exploration: f64,
        rng: &mut Rng,
    ) {
        self.path.clear();
        while let Some(side) = game.status().turn() {
            let parent = self.path.last().map(|&(index, _)| index);
            let first = parent.map_or(self.first, |index| self.nodes[index].first_child);
            let best = self.select(game, first, exploration);
            let has_room = has_room(&self.nodes, 1, self.bytes) && self.nodes.len() < NONE as usize;
            let untried = rng.choose(&self.legal).copied().filter(|_| has_room);
            let Some(index) = untried.map(|mv| self.add(parent, mv)).or(best) else {
                return;
            };
            self.path.push((index, side));
            game.play_unchecked(self.nodes[index].mv);
            if untried.is_some() {
                return;
            }
        }
    }

    /// The legal child with the highest upper bound. The moves with no node are left in `legal`.
    #[inline(always)]
    fn select<G: Game<Move = M>>(
        &mut self,
        game: &G,
        first: u32,
        exploration: f64,
    ) -> Option<usize> {
        self.legal.clear();
        let is_complete = !self.is_sampled && self.siblings(first).count() == game.count_moves();
        if !is_complete {
            game.for_each_move(|mv| self.legal.push(mv));
        }
        let (mut best, mut highest, mut index) = (None, f64::NEG_INFINITY, first as usize);
        while let Some(node) = self.nodes.get_mut(index) {
            let place = self.legal.iter().position(|&mv| mv == node.mv);
            if is_complete || place.map(|place| self.legal.swap_remove(place)).is_some() {
                node.chances += 1;
                let doubt = (rough_ln(node.chances) / node.visits).sqrt();
                let bound = node.reward / node.visits + exploration * doubt;
                if bound > highest {
                    (best, highest) = (Some(index), bound);
                }
            }
            index = node.next_sibling as usize;
        }
        best
    }

    fn add(&mut self, parent: Option<usize>, mv: M) -> usize {
        let index = self.nodes.len();
        let link = parent.map_or(&mut self.first, |parent| &mut self.nodes[parent].first_child);
        let next_sibling = std::mem::replace(link, index as u32);
        self.nodes.push(Node {
            mv,
            first_child: NONE,
            next_sibling,
            visits: 0.0,
            reward: 0.0,
            chances: 1,
        });
        index
    }

    #[inline(always)]
    pub(super) fn reward(&mut self, first_sides: f64) {
        for &(index, side) in &self.path {
            let node = &mut self.nodes[index];
            node.visits += 1.0;
            node.reward += if side == Side::First { first_sides } else { 1.0 - first_sides };
        }
    }
}

/// The logarithm to within 0.06, read off a float's bits. `ln` differs between platforms.
#[inline(always)]
fn rough_ln(count: u64) -> f64 {
    let log2 = f64::from((count as f32).to_bits() - 1_f32.to_bits()) / f64::from(1 << 23);
    log2 * std::f64::consts::LN_2
}
