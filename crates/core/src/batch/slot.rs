//! One game of a batch, and those that follow it.

use super::buffers::Buffers;
use crate::encode::{Spaces, Starts};
use crate::{Encode, Game, Outcome, Rng, Side, accelerated};

/// What an outcome is worth to a side: 1 for a win, -1 if the opponent wins, and otherwise 0.
///
/// A lost solitaire is worth no less than an endless one, or a learner would do best to stall.
#[inline]
pub fn reward(outcome: Outcome, side: Side) -> f32 {
    match outcome.winner() {
        Some(winner) if winner == side => 1.0,
        Some(_) => -1.0,
        None => 0.0,
    }
}

/// What all the slots of a batch share.
pub(super) struct Environment<G> {
    pub(super) starts: Starts<G>,
    pub(super) spaces: Spaces,
    pub(super) ply_limit: u32,
}

/// A place where one game follows another.
pub(super) struct Slot<G: Game> {
    pub(super) game: G,
    /// The index of the game's start.
    pub(super) origin: usize,
    /// The move to make at the next visit.
    pub(super) chosen: Option<G::Move>,
    plies: u32,
    /// The chance of the starts, which is kept apart so that no action changes a later deal.
    deals: Rng,
    pub(super) has_just_finished: bool,
    /// The last position of the game before this one, if that has just finished.
    pub(super) previous: G,
}

impl<G: Encode> Environment<G> {
    pub(super) fn new_slot(&self, mut deals: Rng) -> Slot<G> {
        let (origin, game) = self.start(&mut deals);
        Slot {
            previous: game.clone(),
            game,
            origin,
            chosen: None,
            plies: 0,
            deals,
            has_just_finished: false,
        }
    }

    #[cold]
    pub(super) fn restart(&self, slot: &mut Slot<G>) {
        let (origin, game) = self.start(&mut slot.deals);
        slot.previous = std::mem::replace(&mut slot.game, game);
        slot.origin = origin;
        slot.plies = 0;
    }

    fn start(&self, deals: &mut Rng) -> (usize, G) {
        let (origin, game) = self.starts.draw_indexed(deals);
        assert!(
            game.spaces() == self.spaces && !game.status().is_over(),
            "every deal must have the same spaces, and a move to make"
        );
        (origin, game)
    }

    /// Makes each slot's chosen move, if it has one, and reports on all of them.
    #[inline(never)]
    pub(super) fn visit(&self, slots: &mut [Slot<G>], mut buffers: Buffers<'_>) {
        accelerated(
            #[inline(always)]
            || {
                for slot in slots {
                    self.visit_one(slot, buffers.take(1, self.spaces, G::SIDES.len()));
                }
            },
        );
    }

    #[inline(always)]
    fn visit_one(&self, slot: &mut Slot<G>, out: Buffers<'_>) {
        let mut outcome = None;
        if let Some(mv) = slot.chosen.take() {
            slot.game.play_unchecked(mv);
            slot.plies += 1;
            outcome = slot.game.status().outcome();
        }
        for (worth, side) in out.rewards.iter_mut().zip(Side::BOTH) {
            *worth = outcome.map_or(0.0, |outcome| reward(outcome, side));
        }
        slot.has_just_finished = outcome.is_some() || slot.plies >= self.ply_limit;
        out.terminated[0] = outcome.is_some();
        out.truncated[0] = slot.has_just_finished && outcome.is_none();
        if slot.has_just_finished {
            self.restart(slot);
        }
        out.sides[0] = slot.game.side().index() as u8;
        slot.game.write_mask(out.masks);
        slot.game.with_view(
            #[inline(always)]
            |view| G::write_observation(view, out.observations),
        );
    }
}
