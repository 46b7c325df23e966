//! A cost that no win from a node can beat.
//!
//! Two easier games are solved whole, once for a deal: the piles without the stock, and each
//! suit of the stock by itself. They count different moves, so their costs add up.

use super::node::{Node, draws, kind};
use crate::engine::solve::state::Deal;
use crate::rules::bits::{self, Cards, KINGS, SUITS};
use crate::{Card, Klondike, Pile};

/// The cost of piles that cannot be cleared.
const HOPELESS: u8 = u8::MAX;

pub(super) struct LowerBound {
    /// By [`State::piles`](crate::engine::solve::State): the fewest of the cards still as dealt
    /// that must move to another pile.
    piles: Vec<u8>,
    /// The cards that were dealt above a lower one of their suit.
    blockers: u64,
    /// For each byte of the stock's places, its cards as 16 bits a suit, in the stock's order.
    by_suit: [[u64; 256]; 3],
    /// For each suit, by the cards in the waste and the set of all: the fewest that cannot go
    /// straight up in this pass.
    suits: [Vec<[u8; 14]>; 4],
}

impl LowerBound {
    pub(super) fn new(game: &Klondike, deal: &Deal, root: &Node) -> LowerBound {
        let talon = &deal.talon[..root.state.talon.count_ones() as usize];
        let of_suit = |suit: u64| talon.iter().copied().filter(move |card| card.bit() & suit != 0);
        let mut by_suit = [[0; 256]; 3];
        for (place, card) in talon.iter().enumerate() {
            let earlier = talon[..place].iter().filter(|it| it.suit() == card.suit());
            let bit = 1 << (16 * card.suit() as usize + earlier.count());
            for (byte, cards) in by_suit[place / 8].iter_mut().enumerate() {
                *cards |= if byte >> (place % 8) & 1 == 1 { bit } else { 0 };
            }
        }
        let is_blocker = |card: &Card| {
            let next = |&card: &Card| Cards(deal.under[card.index()]).next();
            let under = std::iter::successors(next(card), next);
            bits::set_of(under) & lower_in_suit(*card) != 0
        };
        LowerBound {
            piles: clear_piles(game, deal, root),
            blockers: bits::set_of(Cards(root.state.dealt).filter(is_blocker)),
            by_suit,
            suits: SUITS.map(|suit| sort_suit(&of_suit(suit).collect::<Vec<_>>())),
        }
    }

    /// The bytes that it takes at most.
    pub(super) const BYTES: usize = 200_000;

    /// The part that no step but a card's leaving its dealt place can lower.
    #[inline(always)]
    pub(super) fn of_piles(&self, node: &Node) -> u16 {
        match self.piles[usize::from(node.state.piles)] {
            HOPELESS => 10_000,
            moves => moves.into(),
        }
    }

    /// What is still to be added to a node's cost, at least.
    #[inline(always)]
    pub(super) fn of(&self, deal: &Deal, node: &Node) -> u16 {
        let state = &node.state;
        let spread = |places: u32| {
            let bytes = places.to_le_bytes().into_iter().zip(&self.by_suit);
            bytes.fold(0, |cards, (byte, table)| cards | table[usize::from(byte)])
        };
        let stock = (0..state.waste).fold(state.places, |places, _| places & (places - 1));
        let (all, waste) = (spread(state.places), spread(state.places ^ stock));
        let delayed: u8 = (0..4)
            .map(|suit| {
                let [all, waste] = [all, waste].map(|cards| (cards >> (16 * suit)) as u16);
                self.suits[suit][usize::from(all)][waste.count_ones() as usize]
            })
            .sum();

        // A blocker must be laid, so one of its parents must be too if neither is in the piles.
        let absent = !(state.shown | state.dealt) & bits::DECK;
        let absent = absent & bits::twins(absent);
        let (mut needed, mut next) = (0, kind(self.blockers & state.dealt) << 4 & absent);
        while next != 0 {
            needed |= next;
            next = next << 4 & absent;
        }
        let laid = (needed.count_ones() / 2) as u8;

        // A delayed card is laid, or drawn again.
        let redrawn = delayed.saturating_sub(laid);
        self.of_piles(node)
            + draws(node.stock(), deal.rules)
            + u16::from(laid)
            + draws(redrawn, deal.rules)
    }
}

fn lower_in_suit(card: Card) -> u64 {
    bits::suit_of(card) & (card.bit() - 1)
}

/// In this game a card goes up once no lower one of its suit is as dealt. It may be laid, at a
/// cost of 1, once a parent is not face down, or for a king, once a pile could be empty.
fn clear_piles(game: &Klondike, deal: &Deal, root: &Node) -> Vec<u8> {
    let columns = Pile::ALL.map(|pile| {
        let column = game.face_down(pile).iter().copied().chain(game.face_up(pile).take(1));
        column.collect::<Vec<_>>()
    });
    let mut costs = vec![HOPELESS; usize::from(root.state.piles) + 1];
    let floors = columns.each_ref().map(|column| {
        usize::from(column.first().is_some_and(|card| card.bit() & deal.settled_kings != 0))
    });
    let (mut heights, mut dealt, mut index) = (floors, 0, 0);
    loop {
        let (mut tops, mut face_down, mut has_space) = (0, dealt, false);
        for (column, (&height, &floor)) in columns.iter().zip(heights.iter().zip(&floors)) {
            if height > floor {
                tops |= column[height - 1].bit();
                face_down |= column[0].bit();
            } else {
                has_space |= floor == 0 || bits::suit_of(column[0]) & dealt == 0;
            }
        }
        let fitting =
            kind(!(face_down & !tops) & bits::DECK) >> 4 | if has_space { KINGS } else { 0 };
        let clear = |card: Card| {
            let rest = costs[index - usize::from(deal.weight[card.index()])];
            match lower_in_suit(card) & dealt {
                0 => rest,
                _ if fitting & card.bit() != 0 => rest.saturating_add(1),
                _ => HOPELESS,
            }
        };
        costs[index] = Cards(tops).map(clear).min().unwrap_or(0);

        // The next heights, counting in mixed radix.
        let Some(pile) = (0..7).find(|&pile| heights[pile] < columns[pile].len()) else {
            return costs;
        };
        for lower in 0..pile {
            for card in &columns[lower][floors[lower]..] {
                dealt ^= card.bit();
                index -= usize::from(deal.weight[card.index()]);
            }
            heights[lower] = floors[lower];
        }
        let card = columns[pile][heights[pile]];
        dealt |= card.bit();
        index += usize::from(deal.weight[card.index()]);
        heights[pile] += 1;
    }
}

/// In this game the top card of the waste goes up if it is the lowest that is left, and may
/// otherwise leave at a cost of 1.
fn sort_suit(cards: &[Card]) -> Vec<[u8; 14]> {
    let mut costs = vec![[0_u8; 14]; 1 << cards.len()];
    for set in 1..costs.len() {
        let places: arrayvec::ArrayVec<usize, 13> = bits::Ones(set as u64).collect();
        let lowest = places.iter().copied().min_by_key(|&place| cards[place].index());
        let mut best = u8::MAX;
        for (below, &top) in places.iter().enumerate().rev() {
            best = best.min(costs[set ^ 1 << top][below] + u8::from(lowest != Some(top)));
            costs[set][below + 1] = best;
        }
        costs[set][0] = best;
    }
    costs
}
