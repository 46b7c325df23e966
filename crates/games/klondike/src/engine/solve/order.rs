//! Which actions to try first.

use super::actions::Action;
use super::state::{Deal, State};
use crate::rules::bits;

/// The points that the solver gives a move, to try the best first. They bear only on its speed,
/// never on its verdicts. `lab klondike fit` fits them to the nodes that random deals take.
///
/// | index | points for |
/// |---|---|
/// | 0, 1, 2 | Going up: safely; before a pile's base of the same suit; each rank |
/// | 3 | Being laid while the twin is as dealt, and may need the place more |
/// | 4, 5, 6 | Turning up a card; each card under this one; the card turned up being playable |
/// | 7, 8 | Emptying a pile; moving a card that has moved before |
/// | 9, 10 | Leaving the stock: to go up; to be laid |
/// | 11, 12 | Being laid where it takes a card that covers another; or does so by way of a child |
/// | 13, 14 | Each card laid to prepare the move; each card turned, where passes are limited |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveOrder(pub [i32; 15]);

impl Default for MoveOrder {
    fn default() -> MoveOrder {
        MoveOrder([160, 100, -2, -20, 310, 7, 25, 190, 20, 150, 95, 145, 20, -15, -30])
    }
}

impl MoveOrder {
    #[inline(always)]
    pub(super) fn priority(&self, state: &State, deal: &Deal, action: Action) -> i32 {
        let [safe, before_base, rank, rival_twin, turns_up, depth, shows_playable, ..] = self.0;
        let [.., empties, moved, drawn_up, drawn_laid, takes_cover, by_child, support, turned] =
            self.0;
        let Action { step, supports } = action;
        let (card, twin) = (step.card.bit(), bits::twins(step.card.bit()));
        let children = (card | twin) >> 4;
        let bonus = |points: i32, cards: u64| if cards != 0 { points } else { 0 };
        let by_target = if step.goes_home {
            bonus(safe, card & state.safe(deal.rules))
                + bonus(before_base, bits::successors(card) & state.bases())
                + rank * step.card.rank() as i32
        } else {
            bonus(rival_twin, twin & state.dealt)
        };
        let by_source = if card & state.dealt & deal.covers != 0 {
            let playable = bits::wanted(state.home) | state.fitting();
            turns_up
                + depth * i32::from(deal.depth[step.card.index()])
                + bonus(shows_playable, deal.under[step.card.index()] & playable)
        } else if card & state.dealt != 0 {
            empties
        } else if card & state.talon == 0 {
            moved
        } else if step.goes_home {
            drawn_up
        } else {
            let grandchildren = (children & state.talon) >> 4;
            drawn_laid
                + bonus(takes_cover, children & state.bases() & deal.covers)
                + bonus(by_child, (grandchildren | bits::twins(grandchildren)) & state.bases())
        };
        let is_timed = deal.rules.passes().is_some() && card & state.talon != 0;
        let delay = if is_timed { i32::from(state.delay(deal, step.card)) } else { 0 };
        by_target + by_source + support * supports.count_ones() as i32 + turned * delay
    }
}
