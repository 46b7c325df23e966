//! The moves of the search for a shortest win.
//!
//! A move takes one card that is still as dealt, or from the stock, along with the draws that
//! reach it. What only rearranges the other cards is *done on demand*: a rider goes up, a run
//! shifts to its parent's twin, or a card comes back from its foundation, only as part of a move
//! that depends on it. In any line such a step can be put off until then, at no cost.

use super::node::{Node, kind};
use crate::Card;
use crate::engine::solve::state::{Deal, Step};
use crate::rules::bits::{self, Cards, KINGS};

/// The rest of a move, given the node that its preparation has reached.
type Then<'t, 'a> = &'t mut dyn FnMut(&mut Children<'a>, Node);

/// Lists the nodes that one move leads to.
pub(super) struct Children<'a> {
    deal: &'a Deal,
    /// The most cards that one move may take back from the foundations.
    most_returns: u32,
    /// Whether that limit has left out a move.
    pub(super) has_skipped: bool,
    /// The cost at which a node is of no use.
    ceiling: u16,
    returns: u32,
    steps: Vec<Step>,
    /// Each child, and the end of its steps among `paths`.
    pub(super) found: Vec<(Node, usize)>,
    paths: Option<Vec<Step>>,
}

impl<'a> Children<'a> {
    pub(super) fn new(deal: &'a Deal, most_returns: u32) -> Children<'a> {
        Children {
            deal,
            most_returns,
            has_skipped: false,
            ceiling: 0,
            returns: 0,
            steps: Vec::new(),
            found: Vec::new(),
            paths: None,
        }
    }

    /// The child at this place in the list, and the steps to it.
    pub(super) fn retrace(&mut self, node: &Node, ceiling: u16, place: usize) -> (Node, Vec<Step>) {
        self.paths = Some(Vec::new());
        self.list(node, node.state.drawable(self.deal), ceiling);
        let first = self.found[..place].last().map_or(0, |&(_, end)| end);
        let (child, end) = self.found[place];
        (child, self.paths.take().unwrap_or_default()[first..end].to_vec())
    }

    /// Fills [`found`](Children::found) with at least the children that cost less than `ceiling`.
    #[inline(always)]
    pub(super) fn list(&mut self, node: &Node, drawable: u64, ceiling: u16) {
        self.found.clear();
        self.ceiling = ceiling;
        let (state, riders) = (&node.state, node.state.riders());
        let movers = state.bases() | drawable;
        let spares = if self.deal.rules.worry_back() { state.home } else { 0 };

        // The cards with none but riders between them and their foundations.
        let mut near = bits::wanted(state.home);
        while bits::successors(near & riders) & !near != 0 {
            near |= bits::successors(near & riders);
        }
        let twin_may_return = riders & bits::twins(spares) & kind(riders) << 4;
        for card in Cards(near & (movers | twin_may_return)) {
            self.send_last(*node, card);
        }

        let fitting = state.fitting();
        let twin_may_leave = bits::twins(near & riders);
        let king_may_leave = if near & riders & KINGS != 0 { KINGS } else { 0 };
        let with_help = twin_may_leave | king_may_leave | kind(spares) >> 4;
        for card in Cards(movers & (fitting | with_help)) {
            let step = Step { card, goes_home: false };
            if with_help & card.bit() == 0 {
                self.finish(*node, step);
            } else {
                self.make_room(*node, card, &mut |this, node| this.finish_apart(node, step));
            }
        }
    }

    #[inline(always)]
    fn finish(&mut self, mut node: Node, step: Step) {
        node.step(self.deal, step);
        if node.cost < self.ceiling {
            let prepared = self.steps.len();
            self.steps.push(step);
            node.settle(self.deal, &mut self.steps);
            let end = self.paths.as_mut().map_or(0, |paths| {
                paths.extend(&self.steps);
                paths.len()
            });
            self.found.push((node, end));
            self.steps.truncate(prepared);
        }
    }

    /// [`finish`](Children::finish), compiled once for all the moves that need preparing.
    #[inline(never)]
    fn finish_apart(&mut self, node: Node, step: Step) {
        parlour_core::accelerated(
            #[inline(always)]
            || self.finish(node, step),
        );
    }

    fn prepare(&mut self, mut node: Node, step: Step, then: Then<'_, 'a>) {
        node.step(self.deal, step);
        if node.cost < self.ceiling {
            self.steps.push(step);
            then(self, node);
            self.steps.pop();
        }
    }

    /// Ends a move by sending a card up. Its twin may come back to take over its run, and a
    /// rider ends a move only in that way.
    fn send_last(&mut self, node: Node, card: Card) {
        let (step, twin) = (Step { card, goes_home: true }, bits::twins(card.bit()));
        let is_rider = node.state.riders() & card.bit() != 0;
        self.send_lower(node, card, &mut |this, node| {
            if !is_rider {
                this.uncover(node, card, &mut |this, node| this.finish_apart(node, step));
            }
            let is_covered =
                |node: &Node| node.state.shown & card.bit() != 0 && node.children(card.bit()) != 0;
            if node.state.home & twin != 0 && is_covered(&node) {
                this.bring_back(node, twin, &mut |this, node| {
                    if is_covered(&node) {
                        this.finish_apart(node, step);
                    }
                });
            }
        });
    }

    /// Sends up the cards that a foundation needs before this one, if they are all riders.
    fn send_lower(&mut self, node: Node, card: Card, then: Then<'_, 'a>) {
        let lower = bits::suit_of(card) & (card.bit() - 1) & !node.state.home;
        if lower == 0 {
            then(self, node);
        } else if lower & !node.state.riders() == 0 {
            self.send(node, Card::highest(lower), then);
        }
    }

    /// Sends up a rider.
    fn send(&mut self, node: Node, card: Card, then: Then<'_, 'a>) {
        self.send_lower(node, card, &mut |this, node| {
            this.uncover(node, card, &mut |this, node| {
                this.prepare(node, Step { card, goes_home: true }, then);
            });
        });
    }

    /// Sends up what lies on a card, or leaves that to shift to the card's twin.
    fn uncover(&mut self, node: Node, card: Card, then: Then<'_, 'a>) {
        if node.state.shown & card.bit() == 0 {
            return then(self, node);
        }
        if node.state.exposed() & card.bit() != 0 {
            then(self, node);
            if !node.carries(card.bit()) {
                return;
            }
        }
        for child in Cards(node.children(card.bit())) {
            self.send(node, child, &mut |this, node| this.uncover(node, card, then));
        }
    }

    /// Finds a card a place: one that is free, one that a rider gives up, or a parent that comes
    /// back. The last two are tried even beside the first, as they can save a shift later.
    fn make_room(&mut self, node: Node, card: Card, then: Then<'_, 'a>) {
        let fits = node.state.fitting() & card.bit() != 0;
        if fits {
            then(self, node);
        }
        let parents = kind(card.bit()) << 4;
        let rivals = match card.bit() & KINGS != 0 {
            true if !fits => KINGS,
            false if !fits || node.is_matched(card.bit()) => bits::twins(card.bit()),
            _ => 0,
        };
        for rival in Cards(rivals & node.state.riders()) {
            self.send(node, rival, then);
        }
        for parent in Cards(parents & node.state.home) {
            self.bring_back(node, parent.bit(), then);
        }
    }

    /// Takes a card back from its foundation, after those that lie on it.
    fn bring_back(&mut self, node: Node, wanted: u64, then: Then<'_, 'a>) {
        if node.state.home & wanted == 0 {
            return then(self, node);
        }
        let suit = bits::suit_of(Card::lowest(wanted));
        let cards = (node.state.home & suit & wanted.wrapping_neg()).count_ones();
        let least_cost = node.cost + 2 * cards as u16;
        if !self.deal.rules.worry_back() || least_cost >= self.ceiling {
            return;
        }
        // Each card's return is counted as it is planned, so that no chain of plans is endless.
        if self.returns >= self.most_returns {
            self.has_skipped = true;
            return;
        }
        self.returns += 1;
        let card = Card::highest(node.state.home & suit);
        self.make_room(node, card, &mut |this, node| {
            if bits::uppermost(node.state.home) & card.bit() == 0 {
                return this.bring_back(node, wanted, then);
            }
            this.prepare(node, Step { card, goes_home: false }, &mut |this, node| {
                this.bring_back(node, wanted, then);
            });
        });
        self.returns -= 1;
    }
}
