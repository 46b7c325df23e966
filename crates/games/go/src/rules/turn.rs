//! Playing a move on the stones and the state together.

use crate::rules::colour::Colour;
use crate::rules::moves::Move;
use crate::rules::plane::Plane;
use crate::rules::point::Point;
use crate::rules::position::State;
use crate::rules::stones::Stones;

impl State {
    #[inline(always)]
    pub(super) fn end_turn(&mut self, passes: u8, ko: Option<Point>) {
        *self = State { to_move: self.to_move.opponent(), passes, ko, ..*self };
    }
}

#[inline(always)]
pub(super) fn advance<const WORDS: usize>(stones: &mut Stones<WORDS>, state: &mut State, mv: Move) {
    match mv {
        Move::Place(point) => place(stones, state, point.index(Plane::<WORDS>::STRIDE)),
        Move::Pass => {
            stones.pass();
            state.end_turn(state.passes.saturating_add(1), None);
        }
    }
}

#[inline(always)]
pub(super) fn place<const WORDS: usize>(
    stones: &mut Stones<WORDS>,
    state: &mut State,
    index: usize,
) {
    let captives = stones.play(index);
    let mut ko = None;
    if captives.any() {
        let [black, white] = &mut state.prisoners;
        let taken = if state.to_move == Colour::Black { black } else { white };
        *taken = taken.saturating_add(captives.len() as u32);
        if stones.is_ko(Plane::bit(index), captives) {
            ko = captives.first();
        }
    }
    state.end_turn(0, ko);
}
