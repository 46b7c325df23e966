//! The search for a shortest win: beams of growing width, the last of which drops nothing.
//!
//! A line's *length* counts each draw and each move of a card or a run. Turning the waste over
//! is free. A beam takes the nodes layer by layer, and keeps only those whose lower bound can beat
//! the best line known. If it had room for all of them, no shorter line exists.

mod bound;
mod children;
mod layer;
mod node;
mod replay;

use parlour_core::{Meter, accelerated};

use bound::LowerBound;
use children::Children;
use layer::{Entry, Layer, Link};
use node::Node;
pub(crate) use replay::length;

use super::state::{Deal, Step};
use crate::{Klondike, Move};

/// The nodes that the first beam expands in a layer, and the factor from one beam to the next.
const FIRST_WIDTH: usize = 32;
const WIDENING: usize = 8;

/// Replaces a winning line by the shortest found, and tells whether that is proved the shortest.
pub(super) fn shorten(
    game: &Klondike,
    line: &mut Vec<Move>,
    memory: usize,
    meter: &mut Meter,
) -> bool {
    let Some(memory) = memory.checked_sub(LowerBound::BYTES).filter(|_| meter.poll()) else {
        return false;
    };
    let (deal, mut root) = Node::of(game);
    let bound = LowerBound::new(game, &deal, &root);
    let mut opening = Vec::new();
    root.settle(&deal, &mut opening);
    let cards_to_send = 52 - game.home.count_ones();
    let (mut width, mut most_returns) = (FIRST_WIDTH, 1);
    loop {
        let known = length(game, line) - cards_to_send;
        let mut beam = Beam {
            deal: &deal,
            bound: &bound,
            children: Children::new(&deal, most_returns),
            ceiling: known.min(MOST_COST) as u16,
            width,
            is_whole: known <= MOST_COST,
            trail: Vec::new(),
        };
        let Ok(end) = accelerated(
            #[inline(always)]
            || beam.run(root, memory, meter),
        ) else {
            return false;
        };
        if let Some(end) = end {
            let steps = [opening.clone(), beam.steps_to(root, end.link)].concat();
            let shorter = replay::moves(game, &steps);
            let expected = cards_to_send + u32::from(end.node.cost);
            let shorter = shorter.filter(|moves| length(game, moves) <= expected);
            debug_assert!(shorter.is_some(), "the line found for {game:?} does not replay");
            let Some(shorter) = shorter else { return false };
            *line = shorter;
        }
        if beam.is_whole && !beam.children.has_skipped {
            return true;
        }
        width = width.saturating_mul(WIDENING);
        most_returns = most_returns.saturating_mul(2);
    }
}

/// No game takes this many moves, and sums of costs below it fit in 16 bits.
const MOST_COST: u32 = 5000;

/// The link of the root.
const NO_LINK: Link = Link { parent: u32::MAX, child: 0 };

/// The budget ran out.
struct Stopped;

struct Beam<'a> {
    deal: &'a Deal,
    bound: &'a LowerBound,
    children: Children<'a>,
    /// The cost of the best line known.
    ceiling: u16,
    /// The most nodes expanded in a layer.
    width: usize,
    /// Whether no node has been dropped for want of width.
    is_whole: bool,
    /// The link of each node expanded.
    trail: Vec<Link>,
}

impl Beam<'_> {
    /// The cheapest win that it finds under the ceiling.
    #[inline(always)]
    fn run(
        &mut self,
        root: Node,
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Option<Entry>, Stopped> {
        let mut layers: Vec<_> = (0..=root.unmoved()).map(|_| Layer::default()).collect();
        let mut held = usize::from(self.offer(&mut layers, root, NO_LINK));
        for unmoved in (1..layers.len()).rev() {
            let (count, mut expanded) = (layers[unmoved].entries.len(), 0);
            let ranked = if count > self.width { layers[unmoved].ranked() } else { Vec::new() };
            let first = if count > self.width { count } else { 0 };
            // A move that takes a card back can add to its own layer.
            for place in ranked.into_iter().map(|place| place as usize).chain(first..) {
                let Some(&entry) = layers[unmoved].entries.get(place) else { break };
                if entry.score == layer::DROPPED {
                    continue;
                }
                if expanded == self.width {
                    self.is_whole = false;
                    break;
                }
                let drawable = entry.node.state.drawable(self.deal);
                if entry.node.state.is_deadlocked(self.deal, drawable) {
                    continue;
                }
                expanded += 1;
                let ceiling = self.ceiling_after(&entry.node);
                self.children.list(&entry.node, drawable, ceiling);
                let parent = self.trail.len() as u32;
                self.trail.push(entry.link);
                let bytes = held * Layer::ENTRY_BYTES + 3 * size_of_val(&self.trail[..]);
                if bytes > memory || !meter.spend(1 + self.children.found.len() as u64) {
                    return Err(Stopped);
                }
                for (child, &(node, _)) in (0..).zip(&self.children.found) {
                    held += usize::from(self.offer(&mut layers, node, Link { parent, child }));
                }
            }
            held -= std::mem::take(&mut layers[unmoved]).entries.len();
        }
        Ok(layers[0].entries.iter().copied().min_by_key(|entry| entry.node.cost))
    }

    /// The cost at which a child is of no use. One move lowers the piles' bound by 1 at most.
    #[inline(always)]
    fn ceiling_after(&self, node: &Node) -> u16 {
        self.ceiling - self.bound.of_piles(node).saturating_sub(1)
    }

    /// Keeps a node if it could beat the ceiling and is not covered.
    #[inline(always)]
    fn offer(&self, layers: &mut [Layer], node: Node, link: Link) -> bool {
        let least = node.cost + self.bound.of(self.deal, &node);
        if least >= self.ceiling {
            return false;
        }
        layers[node.unmoved()].insert(Entry { node, link, score: least }, self.deal.rules)
    }

    /// The steps from the root through a link, and on to the end of the game.
    fn steps_to(&mut self, root: Node, link: Link) -> Vec<Step> {
        let links =
            std::iter::successors(Some(link), |link| self.trail.get(link.parent as usize).copied());
        let places: Vec<_> = links.map(|link| link.child as usize).collect();
        let (mut node, mut steps) = (root, Vec::new());
        for &place in places.iter().rev().skip(1) {
            let (child, more) = self.children.retrace(&node, self.ceiling_after(&node), place);
            steps.extend(more);
            node = child;
        }
        steps.extend(node.state.last_steps());
        steps
    }
}
