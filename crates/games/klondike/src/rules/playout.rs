//! Random games, on a tableau that does not know which pile a card is in.
//!
//! A [`Move`](crate::Move) names its pile, and finding that is much of the cost of playing it. A
//! playout names no move, so here each card knows only what it lies on. To move a run and turn up
//! the card beneath is then to change one link.

use std::hint::select_unpredictable as select;

use parlour_core::{Outcome, Playout, Rng, Side, accelerated};

use crate::rules::bits::{self, DECK, skip};
use crate::{Klondike, Pile};

/// The bits from here up stand for the bare table under each pile. No card is four bits below one.
const TABLE: usize = 56;

/// Plays the very game that [`random_move`](parlour_core::Game::random_move) would.
pub(crate) fn play_out(start: &Klondike, rng: &mut Rng, cap: u32) -> Playout {
    accelerated(
        #[inline(always)]
        || {
            // A local copy of the generator can stay in registers.
            let (mut linked, mut chance) = (Linked::new(start), rng.clone());
            let mut moves = 0;
            while moves < cap && linked.play_any(&mut chance) {
                moves += 1;
            }
            *rng = chance;
            Playout::new(moves, linked.outcome())
        },
    )
}

struct Linked {
    /// Its piles fall out of date, and its `tops` take in the [`TABLE`] of each empty pile.
    game: Klondike,
    /// For each card in a pile, the bit of the card or the table that it lies on. Others have 0.
    under: [u64; 64],
}

impl Linked {
    #[inline(always)]
    fn new(start: &Klondike) -> Linked {
        let mut under = [0; 64];
        for pile in Pile::ALL {
            let mut below = 1 << (TABLE + pile.index());
            for card in start.face_down(pile).iter().copied().chain(start.face_up(pile)) {
                under[card.index()] = std::mem::replace(&mut below, card.bit());
            }
        }
        let tops = start.tops | u64::from(start.vacant) << TABLE;
        Linked { game: Klondike { tops, ..*start }, under }
    }

    /// Plays a random move, and tells whether there was one.
    #[inline(always)]
    fn play_any(&mut self, rng: &mut Rng) -> bool {
        let nth = |set, count| bits::lowest(skip(set, count));
        let (choices, vacant) = (self.game.choices(), self.game.tops & !DECK);
        let [firsts, parents, singles, cards] = choices.totals(vacant.count_ones());
        let pick = rng.below(cards + u32::from(self.game.can_draw()));
        if pick < singles {
            let (is_first, is_home) = (pick < firsts, pick >= parents);
            let to_parent =
                select(is_first, (choices.to_first_parent, 0), (choices.to_second_parent, firsts));
            let (set, before) = select(is_home, (choices.to_foundation, parents), to_parent);
            let card = nth(set, pick - before);
            let parent = select(is_first, card, bits::twins(card)) << 4;
            self.shift(card, select(is_home, 0, parent));
        } else if pick < cards {
            let (pick, kings) = (pick - singles, choices.kings.count_ones());
            self.shift(nth(choices.kings, pick % kings), nth(vacant, pick / kings));
        } else if self.game.can_draw() {
            self.game.draw();
        } else {
            return false;
        }
        true
    }

    /// Moves a card onto a card or the table, or to its foundation if `onto` is 0.
    #[inline(always)]
    fn shift(&mut self, card: u64, onto: u64) {
        let Linked { game, under } = self;
        if card == game.talon.top() {
            game.talon.take_top();
        }
        let bared = std::mem::replace(&mut under[card.trailing_zeros() as usize % 64], onto);
        let (arrived, homed) = (card & !game.shown, select(onto == 0, card, 0));
        game.tops = (game.tops | arrived) & !(onto | homed) | bared;
        game.shown = (game.shown | card) & !homed | bared & DECK;
        game.home = game.home & !card | homed;
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        if self.game.is_won() {
            return Some(Outcome::Won(Side::First));
        }
        let [.., cards] = self.game.choices().totals((self.game.tops & !DECK).count_ones());
        (cards == 0 && !self.game.can_draw()).then_some(Outcome::Lost)
    }
}
