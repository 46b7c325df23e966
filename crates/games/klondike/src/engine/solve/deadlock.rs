//! Seeing that a state is lost without searching it.

use super::state::{Deal, State, with_room};
use crate::rules::bits::{self, Cards, KINGS};

impl State {
    /// *Deadlock.* Plays a kinder game, in which no move uses anything up: a card that could once
    /// take a child always can, and taking a card from the stock opens all that follow it. Only
    /// the cards that now lie on a parent keep their places, until they could go up. Every real
    /// line is a line of that game, so if a card stays buried there, the state is lost.
    #[inline(always)]
    pub(crate) fn is_deadlocked(&self, deal: &Deal, drawable: u64) -> bool {
        let spares = self.talon | if deal.rules.worry_back() { self.home } else { 0 };
        let mut buried = self.talon & !drawable;
        let (mut bases, mut riders) = (self.bases(), self.riders());
        let (mut hosts, mut home) = (self.shown, self.home);
        while bases & deal.covers | buried != 0 {
            let stuck = riders & !home;
            let room = with_room(hosts, stuck);
            let is_pile_empty = (bases | stuck & KINGS).count_ones() < 7;
            let fitting = room >> 4 | if is_pile_empty { KINGS } else { 0 };
            let laid = spares & fitting & !hosts & !buried;
            let sent = bits::wanted(home) & (self.talon & !buried | hosts & room);
            if buried != 0 {
                for card in Cards((laid | sent) & self.talon) {
                    buried &= self.well_before(deal, card);
                }
            }
            hosts |= laid;
            home |= sent;
            let leaving = bases & (fitting | home);
            if laid | sent | leaving == 0 {
                return true;
            }
            let turned = Cards(leaving).fold(0, |turned, card| turned | deal.under[card.index()]);
            hosts |= turned;
            riders |= turned & deal.settled_kings;
            bases = bases & !leaving | turned & !deal.settled_kings;
        }
        false
    }
}
