//! From the solver's steps to real moves that a person can follow.

use parlour_core::Game;

use super::state::{Deal, State, Step};
use crate::rules::bits::{self, Cards, Ones};
use crate::{Card, Klondike, Move, Pile};

/// The search sends cards up early and fetches them back. This leaves out each such trip that
/// made no difference.
pub(super) fn drop_round_trips(deal: &Deal, start: State, steps: &mut Vec<Step>) {
    while let Some(shorter) = without_a_round_trip(deal, start, steps) {
        *steps = shorter;
    }
}

/// Leaves out the free cards that went up, unless the last step needs them there.
pub(crate) fn drop_needless(deal: &Deal, start: State, steps: &mut Vec<Step>) {
    drop_round_trips(deal, start, steps);
    for index in (0..steps.len().saturating_sub(1)).rev() {
        let step = steps.remove(index);
        let is_free = step.goes_home && step.card.bit() & start.riders() != 0;
        if !is_free || !is_possible(deal, start, steps) {
            steps.insert(index, step);
        }
    }
}

fn is_possible(deal: &Deal, mut state: State, steps: &[Step]) -> bool {
    steps.iter().all(|&step| state.allows(deal, step).then(|| state.step(deal, step)).is_some())
}

fn without_a_round_trip(deal: &Deal, start: State, steps: &[Step]) -> Option<Vec<Step>> {
    let is_possible = |steps: &Vec<Step>| is_possible(deal, start, steps);
    let mut last_sent_up = [None; 64];
    let mut moved = start.riders() | deal.settled_kings;
    steps.iter().enumerate().find_map(|(now, &Step { card, goes_home })| {
        let was_rider = moved & card.bit() != 0;
        moved |= card.bit();
        let sent = goes_home.then_some((now, was_rider));
        let (then, was_rider) = std::mem::replace(&mut last_sent_up[card.index()], sent)?;
        let laid_at_once = if was_rider { &[] } else { &steps[now..=now] };
        let rest = [&steps[then + 1..now], &steps[now + 1..]].concat();
        let laid_early = [&steps[..then], laid_at_once, &rest].concat();
        let laid_late = || [&steps[..then], &steps[then + 1..]].concat();
        Some(laid_early).filter(is_possible).or_else(|| Some(laid_late()).filter(is_possible))
    })
}

/// Plays the steps with every move checked, and gives the moves and where they lead.
///
/// Steps that touch nothing in common may change places. The next one played is the first that
/// needs the fewest draws, so the line takes what it can on each pass through an open stock.
pub(crate) fn real_moves(game: &Klondike, steps: &[Step]) -> Option<(Vec<Move>, Klondike)> {
    let (deal, mut state) = Deal::of(game, game.rules);
    let touch = |&step: &Step| {
        let touched = touched_by(&deal, &state, step);
        state.step(&deal, step);
        (step, touched)
    };
    let mut left: Vec<_> = steps.iter().map(touch).collect();
    let mut writer = Writer { game: game.clone(), moves: Vec::with_capacity(256) };
    let mut talon = bits::set_of(game.stock().chain(game.waste()));
    while !left.is_empty() {
        let (mut blocked, mut idle_turnovers) = (0, 0);
        let mut awaited = 0;
        let mut ready = left.iter().position(|&(Step { card, .. }, touched)| {
            let is_free = touched & blocked == 0;
            blocked |= touched;
            awaited |= if is_free { card.bit() } else { 0 };
            is_free && (talon & !writer.game.talon.top()) & card.bit() == 0
        });
        while ready.is_none() && idle_turnovers < 2 {
            idle_turnovers += u8::from(!writer.game.talon.has_stock());
            writer.play(Move::Draw)?;
            if awaited & writer.game.talon.top() != 0 {
                ready =
                    left.iter().position(|(step, _)| step.card.bit() == writer.game.talon.top());
            }
        }
        let (step, _) = left.remove(ready?);
        talon &= !step.card.bit();
        writer.take(step, &left)?;
    }
    Some((writer.moves, writer.game))
}

/// What a step reads or changes: kinds of card as places to lie on (the bits above the kings
/// standing for the empty piles), foundations, and the order of a stock that is not open.
fn touched_by(deal: &Deal, state: &State, Step { card, goes_home }: Step) -> u64 {
    const EMPTY_PILES: u64 = 0xF << 52;
    const FIRST_FOUNDATION: u64 = 1 << 56;
    const STOCK_ORDER: u64 = 1 << 60;
    let when = |holds: bool, touched: u64| if holds { touched } else { 0 };
    let is_in = |set: u64| set & card.bit() != 0;
    let under = deal.under[card.index()];
    let cards = when(!(goes_home && is_in(state.talon)), card.bit())
        | when(!goes_home || is_in(state.riders()), card.bit() << 4)
        | when(is_in(state.dealt), under | when(under & !deal.settled_kings == 0, EMPTY_PILES));
    (cards | bits::twins(cards) | when(cards & EMPTY_PILES != 0, EMPTY_PILES))
        | when(goes_home || is_in(state.home), FIRST_FOUNDATION << card.suit() as u8)
        | when(is_in(state.talon) && !deal.rules.is_stock_open(), STOCK_ORDER)
}

struct Writer {
    game: Klondike,
    moves: Vec<Move>,
}

impl Writer {
    fn play(&mut self, mv: Move) -> Option<()> {
        self.game.play(mv).ok().map(|()| self.moves.push(mv))
    }

    fn take(&mut self, Step { card, goes_home }: Step, later: &[(Step, u64)]) -> Option<()> {
        if !goes_home {
            return self.lay(card, later);
        }
        if let Some(child) = Cards(self.game.cards_on(card)).next_back() {
            self.lay(child, later)?;
        }
        self.play(Move::ToFoundation(card))
    }

    /// Of two parents, this takes the one that goes up later, so that the card need not shift.
    fn lay(&mut self, card: Card, later: &[(Step, u64)]) -> Option<()> {
        let mut parents = (card.bit() | bits::twins(card.bit())) << 4 & self.game.tops;
        if parents.count_ones() == 2 {
            let leaves =
                later.iter().find(|(step, _)| step.goes_home && step.card.bit() & parents != 0);
            parents = bits::lowest(parents ^ leaves.map_or(0, |(step, _)| step.card.bit()));
        }
        let pile = match parents {
            0 => Pile::at(Ones(self.game.vacant.into()).next()?),
            parent => self.game.pile_showing(parent),
        };
        self.play(Move::ToPile(card, pile))
    }
}
