//! A state with all that the length of a win depends on.

use crate::engine::solve::state::{Deal, State, Step};
use crate::rules::bits::{self, Cards, KINGS};
use crate::{Card, Draw, Klondike, Pile, Rules};

/// In [`Node::matching`], at the two bits of a kind: each card lies on the parent four bits up,
/// or on that parent's twin.
const STRAIGHT: u64 = 0x5555_5555_5555_5555;
const CROSSED: u64 = !STRAIGHT;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// Its waste is the real one, since draws are counted.
    pub(super) state: State,
    /// Which parents the riders lie on. A kind with neither bit had the choice, which is left
    /// open until one of the parents goes up.
    matching: u64,
    /// The moves made, but for the one that each card needs to reach its foundation.
    pub(super) cost: u16,
}

/// A card and its twin.
#[inline(always)]
pub(super) fn kind(card: u64) -> u64 {
    card | bits::twins(card)
}

/// The matching that puts this card on this parent.
#[inline(always)]
fn onto(card: u64, parent: u64) -> u64 {
    kind(card) & if card << 4 == parent { STRAIGHT } else { CROSSED }
}

/// The draws that turn this many cards.
#[inline(always)]
pub(super) fn draws(cards: u8, rules: Rules) -> u16 {
    u16::from(match rules.draw() {
        Draw::One => cards,
        Draw::Three => cards.div_ceil(3),
    })
}

impl Node {
    pub(super) fn of(game: &Klondike) -> (Deal, Node) {
        let (deal, mut state) = Deal::of(game, game.rules);
        state.waste = game.waste().count() as u8;
        let pairs = |pile| game.face_up(pile).skip(1).zip(game.face_up(pile));
        let matching = (Pile::ALL.into_iter().flat_map(pairs))
            .fold(0, |all, (card, parent)| all | onto(card.bit(), parent.bit()));
        (deal, Node { state, matching, cost: 0 })
    }

    /// How many cards are still as dealt, or in the stock or the waste. No move adds to them.
    #[inline(always)]
    pub(super) fn unmoved(&self) -> usize {
        (self.state.dealt | self.state.talon).count_ones() as usize
    }

    /// The riders that lie on this card or its twin.
    #[inline(always)]
    pub(super) fn children(&self, card: u64) -> u64 {
        kind(card) >> 4 & self.state.riders()
    }

    /// Whether a rider surely lies on this card.
    #[inline(always)]
    pub(super) fn carries(&self, card: u64) -> bool {
        let children = self.children(card);
        children != 0 && self.matching & onto(bits::lowest(children), card) != 0
    }

    /// Whether this rider's parent is chosen.
    #[inline(always)]
    pub(super) fn is_matched(&self, card: u64) -> bool {
        self.matching & kind(card) != 0
    }

    /// The draws that bring a [drawable](State::drawable) card to the top of the waste.
    #[inline(always)]
    pub(super) fn draws_for(&self, deal: &Deal, card: Card) -> u16 {
        let index = self.state.talon_index(deal, card);
        match self.state.cards_turned_for(index, deal.rules) {
            Some(cards) => draws(cards, deal.rules),
            None => draws(self.stock(), deal.rules) + draws(index + 1, deal.rules),
        }
    }

    #[inline(always)]
    pub(super) fn stock(&self) -> u8 {
        self.state.places.count_ones() as u8 - self.state.waste
    }

    /// Takes a step that is allowed, with the draws and the shift of a run that it needs.
    #[inline(always)]
    pub(super) fn step(&mut self, deal: &Deal, step: Step) {
        let (card, mut waste) = (step.card.bit(), self.state.waste);
        if self.state.talon & card != 0 {
            self.cost += self.draws_for(deal, step.card);
            waste = self.state.talon_index(deal, step.card);
        }
        let has_twin_rider = self.state.riders() & bits::twins(card) != 0;
        if !step.goes_home {
            self.cost += 1 + u16::from(self.state.home & card != 0);
            let parents = kind(card) << 4 & self.state.shown;
            if !has_twin_rider && parents.is_power_of_two() {
                self.matching |= onto(card, parents);
            }
        } else if self.state.shown & card != 0 {
            let child = self.children(card);
            if child != 0 {
                self.cost += u16::from(self.carries(card));
                self.matching = self.matching & !kind(child) | onto(child, bits::twins(card));
            }
            if !has_twin_rider {
                self.matching &= !kind(card);
            }
        }
        self.state.step(deal, step);
        self.state.waste = waste;
    }

    /// *Safe cards go up*, at no cost: from a pile, and from the waste if cards are drawn singly.
    #[inline(always)]
    pub(super) fn settle(&mut self, deal: &Deal, steps: &mut Vec<Step>) {
        loop {
            let state = &self.state;
            let free = state.shown & !(kind(state.riders() & !KINGS) << 4);
            let drawn = if deal.rules.draw() == Draw::One { state.talon } else { 0 };
            let ready = bits::wanted(state.home) & state.safe(deal.rules) & (free | drawn);
            let is_on_top = |card: &Card| {
                free & card.bit() != 0 || state.talon_index(deal, *card) + 1 == state.waste
            };
            let Some(card) = Cards(ready).find(is_on_top) else {
                return;
            };
            let step = Step { card, goes_home: true };
            self.step(deal, step);
            steps.push(step);
        }
    }

    /// Whether the same cards are in the same places, the stock's turning and the matching aside.
    #[inline(always)]
    pub(super) fn is_like(&self, other: &Node) -> bool {
        let cards = |node: &Node| (node.state.home, node.state.dealt, node.state.talon);
        cards(self) == cards(other)
    }

    /// Whether a node that [is like](Node::is_like) this one is no better, because this one
    /// could draw as far, and shift each run that lies otherwise, within the other's cost.
    #[inline(always)]
    pub(super) fn covers(&self, other: &Node, rules: Rules) -> bool {
        let (here, there) = (&self.state, &other.state);
        let is_in_step =
            |cards: &u8| rules.draw() == Draw::One || cards.is_multiple_of(3) || other.stock() == 0;
        let ahead = there.waste.checked_sub(here.waste).filter(is_in_step);
        let catching_up = match ahead {
            Some(cards) if here.turnovers >= there.turnovers => draws(cards, rules),
            _ if is_in_step(&there.waste)
                && (rules.passes().is_none() || here.turnovers > there.turnovers) =>
            {
                draws(self.stock(), rules) + draws(there.waste, rules)
            }
            _ => return false,
        };
        let shifts = (self.matching & !other.matching).count_ones() as u16;
        self.cost + catching_up + shifts <= other.cost
    }
}
