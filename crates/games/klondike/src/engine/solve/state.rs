//! A position as the solver sees it: sets of cards, without their arrangement.
//!
//! A run can always move from a card to its twin, so it does not matter which of the two it
//! lies on. A state is possible if no kind of card carries more cards than it has face up.

use crate::rules::bits::{self, Cards, DECK, KINGS, Ones, SUITS};
use crate::rules::talon::TALON_CARDS;
use crate::{Card, Klondike, Pile, Rules};

/// The number of [clocks](State::clock).
pub(super) const CLOCKS: u64 = (TALON_CARDS as u64 + 1).pow(2);

/// What does not change during a game.
#[derive(Clone)]
pub(crate) struct Deal {
    pub(crate) rules: Rules,
    /// For each card that is still as dealt, the card under it, as a set.
    pub(super) under: [u64; 64],
    /// For each card that is still as dealt, how many lie under it.
    pub(super) depth: [u8; 64],
    /// For each card that is still as dealt, what it adds to [`State::piles`].
    pub(super) weight: [u16; 64],
    /// The cards that lie on others as dealt.
    pub(crate) covers: u64,
    /// The kings that are dealt to the bottom of a pile.
    pub(super) settled_kings: u64,
    /// The waste and then the stock, and the place of each of those cards.
    pub(super) talon: [Card; 32],
    place: [u8; 64],
    /// The cards of the talon before each place.
    before: [u64; 32],
}

/// What changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    /// The cards on the foundations.
    pub(crate) home: u64,
    /// The face-up cards of the piles.
    pub(crate) shown: u64,
    /// The cards of the piles that are still as dealt, but for a face-up king at the bottom.
    pub(crate) dealt: u64,
    /// The cards of the stock and the waste.
    pub(crate) talon: u64,
    /// The same cards, by their places in the deal's talon.
    pub(super) places: u32,
    /// How many cards of each pile are as dealt, in mixed radix.
    pub(super) piles: u16,
    /// How many cards the waste has.
    pub(super) waste: u8,
    /// How many more times the waste may be turned over, where that is limited.
    pub(crate) turnovers: u8,
}

/// One card's move, to its foundation or else to whichever pile takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) card: Card,
    pub(crate) goes_home: bool,
}

/// Both cards of each kind that has more `hosts` than there are `riders` to lie on them.
#[inline(always)]
pub(super) fn with_room(hosts: u64, riders: u64) -> u64 {
    outnumbering(hosts, riders << 4)
}

/// Both cards of each kind that has more cards in `these` than in `those`.
#[inline(always)]
pub(super) fn outnumbering(these: u64, those: u64) -> u64 {
    let (these_twins, those_twins) = (bits::twins(these), bits::twins(those));
    (these | these_twins) & !(those | those_twins) | these & these_twins & !(those & those_twins)
}

impl Deal {
    /// A game under `rules`, with its forced moves made.
    pub(crate) fn settled(game: &Klondike, rules: Rules) -> (Deal, State) {
        let (deal, mut state) = Deal::of(game, rules);
        state.settle(&deal, |_| ());
        (deal, state)
    }

    /// Splits a game, played under `rules`, into what is fixed and what changes.
    pub(crate) fn of(game: &Klondike, rules: Rules) -> (Deal, State) {
        let mut deal = Deal {
            rules,
            under: [0; 64],
            depth: [0; 64],
            weight: [0; 64],
            covers: 0,
            settled_kings: 0,
            talon: [Card::FILLER; 32],
            place: [0; 64],
            before: [0; 32],
        };
        let mut state = State {
            home: game.home,
            shown: game.shown,
            dealt: 0,
            talon: 0,
            places: 0,
            piles: 0,
            waste: game.waste().count() as u8,
            turnovers: rules.passes().map_or(0, |passes| passes.get() - game.pass),
        };
        let mut weight = 1;
        for pile in Pile::ALL {
            let column = game.face_down(pile).iter().copied().chain(game.face_up(pile).take(1));
            let mut under = 0;
            for (depth, card) in (0..).zip(column) {
                (deal.under[card.index()], deal.depth[card.index()]) = (under, depth);
                deal.weight[card.index()] = weight;
                deal.covers |= if depth > 0 { card.bit() } else { 0 };
                if depth == 0 && card.bit() & KINGS != 0 {
                    deal.settled_kings |= card.bit();
                } else {
                    state.piles += weight;
                }
                state.dealt |= card.bit();
                under = card.bit();
            }
            weight *= u16::from(pile.number()) + 1;
        }
        for (place, card) in game.waste().chain(game.stock()).enumerate() {
            (deal.talon[place], deal.place[card.index()]) = (card, place as u8);
            deal.before[place] = state.talon;
            state.talon |= card.bit();
            state.places |= 1 << place;
        }
        state.dealt &= !(deal.settled_kings & state.shown);
        state.normalise_clock(rules);
        (deal, state)
    }
}

impl State {
    /// The face-up cards that are still as dealt: one at most in each pile.
    #[inline(always)]
    pub(crate) fn bases(&self) -> u64 {
        self.shown & self.dealt
    }

    /// The face-up cards that lie on a parent, and the kings that fill a pile.
    #[inline(always)]
    pub(super) fn riders(&self) -> u64 {
        self.shown & !self.dealt
    }

    #[inline(always)]
    pub(crate) fn face_down(&self) -> u64 {
        self.dealt & !self.shown
    }

    /// The face-up cards that are uncovered, or would be if their run moved to their twin.
    #[inline(always)]
    pub(super) fn exposed(&self) -> u64 {
        with_room(self.shown, self.riders()) & self.shown
    }

    /// The cards that some pile would take.
    #[inline(always)]
    pub(crate) fn fitting(&self) -> u64 {
        let is_pile_empty = (self.bases() | self.riders() & KINGS).count_ones() < 7;
        with_room(self.shown, self.riders()) >> 4 | if is_pile_empty { KINGS } else { 0 }
    }

    /// With nothing face down, the piles hold up no card, so an open stock cannot lose.
    #[inline(always)]
    pub(crate) fn is_won(&self, rules: Rules) -> bool {
        self.face_down() == 0 && (self.talon == 0 || rules.is_stock_open())
    }

    /// The steps that finish a state that [is won](State::is_won).
    pub(crate) fn last_steps(&self) -> impl Iterator<Item = Step> + use<> {
        Cards(DECK & !self.home).map(|card| Step { card, goes_home: true })
    }

    /// A number that, within one deal, tells states apart in all but their clocks.
    #[inline(always)]
    pub(super) fn code(&self) -> u64 {
        let height = |suit: u64| u64::from((self.home & suit).count_ones());
        let heights = SUITS.into_iter().fold(0, |code, suit| code * 14 + height(suit));
        (u64::from(self.piles) * 14_u64.pow(4) + heights) << TALON_CARDS | u64::from(self.places)
    }

    /// How far the stock has been turned, as a number below [`CLOCKS`].
    #[inline(always)]
    pub(super) fn clock(&self) -> u64 {
        u64::from(self.turnovers) * (TALON_CARDS as u64 + 1) + u64::from(self.waste)
    }

    /// Whether drawing alone leads here from the same cards at another clock.
    #[inline(always)]
    pub(super) fn follows(&self, clock: u64, rules: Rules) -> bool {
        let base = TALON_CARDS as u64 + 1;
        let (turnovers, waste) = ((clock / base) as u8, (clock % base) as u8);
        let is_in_step = |cards: u8| rules.draw() as u8 == 1 || cards.is_multiple_of(3);
        let can_turn_over = rules.passes().is_none() || turnovers > self.turnovers;
        turnovers >= self.turnovers && self.waste.checked_sub(waste).is_some_and(is_in_step)
            || can_turn_over && is_in_step(self.waste)
    }

    /// The cards that drawing can bring to the top of the waste.
    #[inline(always)]
    pub(crate) fn drawable(&self, deal: &Deal) -> u64 {
        if deal.rules.is_stock_open() {
            return self.talon;
        }
        let count = self.places.count_ones();
        let stride: u32 = if deal.rules.draw() as u8 == 1 { u32::MAX } else { 0x4924_9249 };
        let from_waste_of = |cards: u8| stride << cards >> 1;
        let can_turn_over = deal.rules.passes().is_none() || self.turnovers > 0;
        let mut reached = from_waste_of(self.waste) | 1 << count >> 1;
        reached |= if can_turn_over { from_waste_of(0) } else { 0 };
        Ones(self.places.into()).enumerate().fold(0, |cards, (index, place)| {
            cards | u64::from(reached >> index & 1) << deal.talon[place & 31].index()
        })
    }

    /// How many cards of the stock and the waste come before this one.
    #[inline(always)]
    pub(super) fn talon_index(&self, deal: &Deal, card: Card) -> u8 {
        (self.places & ((1 << deal.place[card.index()]) - 1)).count_ones() as u8
    }

    /// The cards that taking this one brings no nearer: all before the one just under it.
    #[inline(always)]
    pub(super) fn well_before(&self, deal: &Deal, card: Card) -> u64 {
        let earlier = self.places & ((1 << deal.place[card.index()]) - 1);
        deal.before[(earlier | 1).ilog2() as usize]
    }

    pub(super) fn allows(&self, deal: &Deal, Step { card, goes_home }: Step) -> bool {
        let (sources, targets) = match goes_home {
            true => (self.exposed(), bits::wanted(self.home)),
            false => (self.bases() | bits::uppermost(self.home), self.fitting()),
        };
        (sources | self.talon) & targets & card.bit() != 0
            && (self.talon & card.bit() == 0 || self.drawable(deal) & card.bit() != 0)
    }

    #[inline(always)]
    pub(crate) fn step(&mut self, deal: &Deal, Step { card, goes_home }: Step) {
        let bit = card.bit();
        if self.talon & bit != 0 {
            self.draw_out(deal, card);
        } else if self.dealt & bit != 0 {
            let under = deal.under[card.index()];
            self.shown |= under;
            self.dealt &= !(bit | under & deal.settled_kings);
            self.piles -= deal.weight[card.index()];
        }
        (self.home, self.shown) = match goes_home {
            true => (self.home | bit, self.shown & !bit),
            false => (self.home & !bit, self.shown | bit),
        };
    }

    /// How many cards are turned to reach the one at `index`, if this pass reaches it.
    #[inline(always)]
    pub(super) fn cards_turned_for(&self, index: u8, rules: Rules) -> Option<u8> {
        let is_last = u32::from(index) + 1 == self.places.count_ones();
        let turned = (index + 1).checked_sub(self.waste);
        turned.filter(|turned| is_last || turned.is_multiple_of(rules.draw() as u8))
    }

    /// How much of a limited stock's time it takes to reach a card, in cards turned.
    #[inline(always)]
    pub(super) fn delay(&self, deal: &Deal, card: Card) -> u8 {
        let index = self.talon_index(deal, card);
        let in_next_pass = self.places.count_ones() as u8 - self.waste + index + 1;
        self.cards_turned_for(index, deal.rules).unwrap_or(in_next_pass)
    }

    #[inline(always)]
    fn draw_out(&mut self, deal: &Deal, card: Card) {
        let index = self.talon_index(deal, card);
        if deal.rules.passes().is_some() && self.cards_turned_for(index, deal.rules).is_none() {
            self.turnovers -= 1;
        }
        self.talon ^= card.bit();
        self.places ^= 1 << deal.place[card.index()];
        self.waste = index;
        self.normalise_clock(deal.rules);
    }

    /// Gives one clock to all the states that drawing leads round in a circle. A limit on passes
    /// breaks the circle, but no card needs more than one turnover to itself.
    #[inline(always)]
    fn normalise_clock(&mut self, rules: Rules) {
        let count = self.places.count_ones() as u8;
        if rules.passes().is_some() {
            self.turnovers = self.turnovers.min(count);
        } else if rules.is_stock_open() || self.waste.is_multiple_of(3) || self.waste == count {
            self.waste = 0;
        }
    }

    /// Makes every forced move, and reports each.
    ///
    /// *Safe cards go up.* A card is no use in a pile once both of its children could go
    /// straight up instead, and their children too. It is forced from a pile, and from an open
    /// stock; from any other stock, taking it would change which cards can be drawn.
    ///
    /// *Free cards go up.* With worry-back, a card that lies on a parent can come straight back,
    /// so sending it up loses nothing.
    #[inline(always)]
    pub(crate) fn settle(&mut self, deal: &Deal, mut report: impl FnMut(Step)) {
        loop {
            let open_stock = if deal.rules.is_stock_open() { self.talon } else { 0 };
            let ready = bits::wanted(self.home) & (self.exposed() | open_stock);
            if ready == 0 {
                return;
            }
            let free = if deal.rules.worry_back() { self.riders() } else { 0 };
            let Some(card) = Cards(ready & (free | self.safe(deal.rules))).next() else {
                return;
            };
            let step = Step { card, goes_home: true };
            self.step(deal, step);
            report(step);
        }
    }

    /// The cards of rank r for which both foundations of the other colour have reached r − 2, and
    /// the twin's r − 3. Without worry-back it is also enough that both children are up.
    #[inline(always)]
    pub(crate) fn safe(&self, rules: Rules) -> u64 {
        let twins_home = bits::twins(self.home);
        let kinds_home = self.home & twins_home;
        let children_could_go = bits::recoloured(kinds_home) << 8 | 0xFF;
        let grandchildren_could_go = bits::recoloured(twins_home) << 12 | 0xFFF;
        let childless = if rules.worry_back() { 0 } else { kinds_home << 4 };
        (children_could_go & grandchildren_could_go | childless) & DECK
    }
}
