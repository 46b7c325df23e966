//! Klondike as numbers.

use parlour_core::Encode;
use parlour_core::encode::{Spaces, Symmetry};

use crate::rules::card::{Card, Rank, Suit};
use crate::rules::moves::Move;
use crate::rules::position::Klondike;
use crate::rules::spot::Pile;
use crate::rules::talon::TALON_CARDS;
use crate::rules::view::View;

const RANKS: usize = Rank::ALL.len();
const CARDS: usize = Suit::ALL.len() * RANKS;

/// A card goes to one of the piles, or else to its foundation.
const DESTINATIONS: usize = Pile::ALL.len() + 1;
const DRAW: usize = CARDS * DESTINATIONS;

// The planes after those of the piles.
const FOUNDATIONS: usize = 7;
const WASTE_TOP: usize = 8;
const WASTE: usize = 9;
const STOCK: usize = 10;
const UNSEEN: usize = 11;
const COUNTS: usize = 12;

const MOST_FACE_DOWN: f32 = 6.0;

/// The orders of clubs, diamonds, hearts and spades that keep suits of one colour together.
const SUIT_SWAPS: [[usize; 4]; 8] = [
    [0, 1, 2, 3],
    [3, 1, 2, 0],
    [0, 2, 1, 3],
    [3, 2, 1, 0],
    [1, 0, 3, 2],
    [2, 0, 3, 1],
    [1, 3, 0, 2],
    [2, 3, 0, 1],
];

/// A card's number is `13 * suit + rank - 1`, in the order of [`Suit::ALL`]. An action is
/// `8 * card + pile - 1`, or `8 * card + 7` for its foundation, and the last action draws.
///
/// A plane has a row for each suit and a column for each rank.
///
/// | plane | holds |
/// |---|---|
/// | 0 to 6 | The face-up cards of each pile |
/// | 7, 8 | The cards on the foundations, and the top card of the waste |
/// | 9 | Each card's place in the waste, from the bottom, out of 24 |
/// | 10 | Each card's place in the stock, from the next, out of 24, once it has been seen |
/// | 11 | The cards that have not been seen |
/// | 12 | In every row: each pile's face-down cards out of 6, the stock and the waste out of 24, and the share of the passes that are left |
///
/// The symmetries swap the suits.
impl Encode for Klondike {
    #[inline]
    fn spaces(&self) -> Spaces {
        Spaces { actions: DRAW + 1, shape: [COUNTS + 1, Suit::ALL.len(), RANKS] }
    }

    #[inline(always)]
    fn action_of(&self, mv: Move) -> usize {
        match mv {
            Move::Draw => DRAW,
            Move::ToPile(card, pile) => number(card) * DESTINATIONS + pile.index(),
            Move::ToFoundation(card) => number(card) * DESTINATIONS + Pile::ALL.len(),
        }
    }

    #[inline]
    fn write_observation(view: &View, cells: &mut [f32]) {
        cells.fill(0.0);
        let planes = cells.as_chunks_mut::<CARDS>().0;
        let mut mark = |plane: usize, card, value| planes[plane][number(card)] = value;
        let place = |count: usize| count as f32 / TALON_CARDS as f32;
        let mut counts = [0.0; RANKS];
        for pile in Pile::ALL {
            view.face_up(pile).for_each(|card| mark(pile.index(), card, 1.0));
            counts[pile.index()] = view.face_down(pile) as f32 / MOST_FACE_DOWN;
        }
        for top in Suit::ALL.into_iter().flat_map(|suit| view.foundation(suit)) {
            for &rank in &Rank::ALL[..top.rank().number().into()] {
                mark(FOUNDATIONS, Card::new(rank, top.suit()), 1.0);
            }
        }
        let (mut stock, mut waste, mut top) = (0, 0, None);
        for card in view.waste() {
            (waste, top) = (waste + 1, Some(card));
            mark(WASTE, card, place(waste));
        }
        top.into_iter().for_each(|card| mark(WASTE_TOP, card, 1.0));
        for card in view.stock() {
            stock += 1;
            card.into_iter().for_each(|card| mark(STOCK, card, place(stock)));
        }
        view.unseen().for_each(|card| mark(UNSEEN, card, 1.0));
        let passes_left = view.rules().passes().map_or(1.0, |passes| {
            f32::from(passes.get().saturating_sub(view.pass())) / f32::from(passes.get())
        });
        counts[Pile::ALL.len()..][..3].copy_from_slice(&[place(stock), place(waste), passes_left]);
        planes[COUNTS].as_chunks_mut().0.fill(counts);
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        let symmetry = |suits: [usize; 4]| {
            let original = |card: usize| suits[card / RANKS] * RANKS + card % RANKS;
            let cards: Vec<_> = (0..CARDS).map(original).collect();
            Symmetry::of_points(self.spaces(), &cards, |cards, action| {
                let card = cards.get(action / DESTINATIONS);
                card.map_or(DRAW, |card| card * DESTINATIONS + action % DESTINATIONS)
            })
        };
        SUIT_SWAPS.map(symmetry).into()
    }
}

#[inline(always)]
fn number(card: Card) -> usize {
    card.suit() as usize * RANKS + usize::from(card.rank().number() - 1)
}
