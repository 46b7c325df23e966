//! The moves that make progress.

use arrayvec::ArrayVec;
use parlour_core::Game;

use crate::rules::bits::{self, Cards, KINGS};
use crate::{Card, Klondike, Move, Reason};

/// The moves that make progress. Only one empty pile is offered to each king.
pub(crate) fn useful_moves(game: &Klondike) -> ArrayVec<(Move, Reason), 32> {
    let mut useful = ArrayVec::new();
    game.for_each_move(|mv| useful.extend(use_of(game, mv).map(|reason| (mv, reason))));
    useful
}

fn use_of(game: &Klondike, mv: Move) -> Option<Reason> {
    let Move::ToPile(card, pile) = mv else {
        return mv.card().map(|_| Reason::BuildsFoundation);
    };
    let is_king = card.bit() & KINGS != 0;
    if game.home & card.bit() != 0
        || is_king && pile.index() != game.vacant.trailing_zeros() as usize
    {
        None
    } else if game.talon.top() == card.bit() {
        Some(Reason::PlaysWaste)
    } else if game.parent_of(card).is_some() {
        game.freed_by(mv).map(|_| Reason::FreesCard)
    } else if game.uncovered_by(card).is_some() {
        Some(Reason::TurnsCardUp)
    } else {
        (!is_king).then_some(Reason::EmptiesPile)
    }
}

impl Klondike {
    /// The face-up card that this one lies on in a pile.
    fn parent_of(&self, card: Card) -> Option<Card> {
        let run = self.runs[self.pile_showing(card.bit()).index()];
        Cards(run & !((card.bit() << 1) - 1)).next().filter(|_| run & card.bit() != 0)
    }

    /// The face-up card that a move uncovers, if its foundation wants it.
    pub(crate) fn freed_by(&self, mv: Move) -> Option<Card> {
        self.parent_of(mv.card()?).filter(|parent| parent.bit() & bits::wanted(self.home) != 0)
    }
}
