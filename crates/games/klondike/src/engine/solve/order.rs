//! Which actions to try first. The weights were fitted to the nodes that random deals take.

use super::actions::Action;
use super::state::{Deal, State};
use crate::rules::bits;

impl State {
    /// How promising an action looks. It bears only on speed, never on the verdict.
    #[inline(always)]
    pub(crate) fn priority(&self, deal: &Deal, Action { step, supports }: Action) -> i32 {
        let (card, twin) = (step.card.bit(), bits::twins(step.card.bit()));
        let children = (card | twin) >> 4;
        let bonus = |points: i32, cards: u64| if cards != 0 { points } else { 0 };
        let by_target = if step.goes_home {
            bonus(160, card & self.safe(deal.rules))
                + bonus(100, bits::successors(card) & self.bases())
                - 2 * step.card.rank() as i32
        } else {
            // The twin may need this place more.
            bonus(-20, twin & self.dealt)
        };
        let by_source = if card & self.dealt & deal.covers != 0 {
            let playable = bits::wanted(self.home) | self.fitting();
            310 + 7 * i32::from(deal.depth[step.card.index()])
                + bonus(25, deal.under[step.card.index()] & playable)
        } else if card & self.dealt != 0 {
            190
        } else if card & self.talon == 0 {
            20
        } else if step.goes_home {
            150
        } else {
            let grandchildren = (children & self.talon) >> 4;
            95 + bonus(145, children & self.bases() & deal.covers)
                + bonus(
                    20,
                    (grandchildren | bits::twins(grandchildren)) & self.bases(),
                )
        };
        let is_timed = deal.rules.passes().is_some() && card & self.talon != 0;
        let delay = if is_timed {
            i32::from(self.delay(deal, step.card))
        } else {
            0
        };
        by_target + by_source - 15 * supports.count_ones() as i32 - 30 * delay
    }
}
