//! The solver's moves: each makes progress, along with just the preparation that it needs.
//!
//! *Lay cards only on demand.* Laying a card from a foundation or an open stock only adds a
//! place for a child, so it can wait until a move needs that place. Likewise a card of an open
//! stock goes up only when a pile's card needs it there. In any line, such moves can be put off
//! until just before the first move that depends on them. The one exception is a card laid to
//! take over its twin's run so that the twin can go up, and that is an action too.
//!
//! *Empty a pile only for a king.* Moving a pile's last card to another pile gains nothing but
//! the space, so it is tried only when some other action fails for want of one.

use super::state::{Deal, State, Step, outnumbering};
use crate::rules::bits::{self, Cards, KINGS};

/// A step, and the cards that must first be laid in the piles for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Action {
    pub(crate) step: Step,
    pub(crate) supports: u64,
}

impl State {
    /// Takes an action and the forced moves after it, and reports each step.
    #[inline(always)]
    pub(crate) fn act(&mut self, deal: &Deal, action: Action, mut report: impl FnMut(Step)) {
        let Action { step, supports } = action;
        let lower_in_suit = bits::suit_of(step.card) & (step.card.bit() - 1);
        let forerunners = if step.goes_home { lower_in_suit & self.talon } else { 0 };
        for card in Cards(supports).rev() {
            self.step(deal, Step { card, goes_home: false });
            report(Step { card, goes_home: false });
        }
        for card in Cards(forerunners) {
            self.step(deal, Step { card, goes_home: true });
            report(Step { card, goes_home: true });
        }
        self.step(deal, step);
        report(step);
        self.settle(deal, report);
    }

    /// The steps of settling and then taking these actions, and where they lead.
    pub(crate) fn steps(mut self, deal: &Deal, actions: &[Action]) -> (Vec<Step>, State) {
        let mut steps = Vec::with_capacity(128);
        self.settle(deal, |step| steps.push(step));
        for &action in actions {
            self.act(deal, action, |step| steps.push(step));
        }
        (steps, self)
    }

    /// Adds the actions of a [settled](State::settle) state to `actions`.
    #[inline(always)]
    pub(crate) fn list_actions(&self, deal: &Deal, drawable: u64, actions: &mut Vec<Action>) {
        let (open_stock, drawable) = match deal.rules.is_stock_open() {
            true => (self.talon, 0),
            false => (0, drawable),
        };
        let spares = open_stock | if deal.rules.worry_back() { self.home } else { 0 };
        let mut lister = Lister { state: self, spares, actions, lacks_pile: false };

        let mut wanted = bits::wanted(self.home);
        let goes_straight_up = wanted & (self.exposed() | drawable);
        while wanted & open_stock != 0 {
            wanted = wanted & !open_stock | bits::successors(wanted & open_stock);
        }
        lister.send_up(wanted & (self.shown | drawable));

        // With worry-back, a card that goes up can still be laid later.
        let needless = if deal.rules.worry_back() { goes_straight_up } else { 0 };
        lister.lay((self.bases() & deal.covers | drawable) & !needless);
        if lister.lacks_pile {
            lister.lay(self.bases() & !deal.covers & !needless);
        }
    }
}

struct Lister<'a> {
    state: &'a State,
    /// The cards that may be laid on demand.
    spares: u64,
    actions: &'a mut Vec<Action>,
    lacks_pile: bool,
}

impl Lister<'_> {
    #[inline(always)]
    fn send_up(&mut self, cards: u64) {
        let covered = cards & self.state.shown & !self.state.exposed();
        for card in Cards(cards & !covered) {
            self.actions.push(Action { step: Step { card, goes_home: true }, supports: 0 });
        }
        for card in Cards(covered & bits::twins(self.spares)) {
            let twin = bits::twins(card.bit());
            self.support(Step { card, goes_home: true }, self.with_those_on(twin));
        }
    }

    #[inline(always)]
    fn lay(&mut self, cards: u64) {
        let fitting = self.state.fitting();
        for card in Cards(cards & fitting) {
            self.actions.push(Action { step: Step { card, goes_home: false }, supports: 0 });
        }
        self.lacks_pile |= cards & !fitting & KINGS != 0;
        for card in Cards(cards & !fitting & (self.spares | bits::twins(self.spares)) >> 4) {
            self.support(Step { card, goes_home: false }, 0);
        }
    }

    /// A spare card, and those that lie on it on its foundation.
    #[inline(always)]
    fn with_those_on(&self, card: u64) -> u64 {
        let suit = bits::suit_of(crate::Card::lowest(card));
        card | self.state.home & suit & card.wrapping_neg()
    }

    /// Lists each way of adding to `supports` until every card has a place, from the lowest rank.
    fn support(&mut self, step: Step, supports: u64) {
        let laid = if step.goes_home { 0 } else { step.card.bit() };
        let riders = self.state.riders() | supports | laid;
        let crowded = outnumbering((riders & !KINGS) << 4, self.state.shown | supports);
        if crowded != 0 {
            for spare in Cards((bits::lowest(crowded) * 3) & self.spares & !supports) {
                self.support(step, supports | self.with_those_on(spare.bit()));
            }
        } else if (self.state.bases() | riders & KINGS).count_ones() <= 7 {
            self.actions.push(Action { step, supports });
        } else {
            self.lacks_pile = true;
        }
    }
}
