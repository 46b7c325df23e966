//! The player that takes the first useful move.

use std::cmp::Reverse;

use parlour_core::{Advice, Budget, Game, Player};

use crate::engine::useful::useful_moves;
use crate::{Card, Klondike, Move, Reason, View};

/// Plays the first that exists of: waste to foundation, pile to foundation, pile to pile, waste
/// to pile, and draw. It gives up after a pass with no progress.
///
/// Among moves between piles it prefers one that turns up a card, then the one that opens the
/// most moves. It splits a run only to free a card for its foundation, and never moves a king
/// from one empty pile to another, so no card goes back and forth.
#[derive(Clone, Debug, Default)]
pub struct SimplePlayer {
    /// The piles and foundations as a pass began, if the player has only drawn since.
    idle_since: Option<([u64; 8], u64)>,
}

impl SimplePlayer {
    /// A player for one game.
    pub fn new() -> SimplePlayer {
        SimplePlayer::default()
    }
}

impl Player<Klondike> for SimplePlayer {
    type Reason = Reason;

    fn choose(&mut self, view: &View, _: &Budget) -> Option<Advice<Move, Reason>> {
        let game = &view.stand_in;
        if let Some((mv, reason)) = first_useful_move(game) {
            self.idle_since = None;
            return Some(Advice::new(mv, reason));
        }
        let table = Some((game.runs, game.home));
        if !game.talon.has_waste() {
            self.idle_since = table;
        }
        let is_stuck = !game.talon.has_stock() && self.idle_since == table;
        let advice = Advice::new(Move::Draw, Reason::NothingElse);
        (!is_stuck && game.can_draw()).then_some(advice)
    }
}

/// The move that comes first in the player's order.
fn first_useful_move(game: &Klondike) -> Option<(Move, Reason)> {
    useful_moves(game).into_iter().min_by_key(|&(mv, reason)| match (mv, reason) {
        (Move::ToFoundation(card), _) => (u8::from(card.bit() != game.talon.top()), Reverse(0)),
        (Move::ToPile(card, _), Reason::TurnsCardUp) => (2, Reverse(moves_after(game, card, mv))),
        (Move::ToPile(card, _), Reason::EmptiesPile | Reason::FreesCard) => {
            (3, Reverse(moves_after(game, card, mv)))
        }
        _ => (4, Reverse(0)),
    })
}

/// The moves after `mv`, but for those of the card that it turns up, which is not yet known.
fn moves_after(game: &Klondike, card: Card, mv: Move) -> usize {
    let unknown = game.uncovered_by(card).map_or(0, Card::bit);
    let mut after = game.clone();
    after.play_unchecked(mv);
    after.shown &= !unknown;
    after.tops &= !unknown;
    after.count_moves()
}
