//! Visiting and counting the children of a position, with the work that siblings can share.

use std::ops::ControlFlow;

use parlour_core::accelerated;

use crate::rules::history::History;
use crate::rules::moves::Move;
use crate::rules::options::KoRule;
use crate::rules::plane::{FULL, Plane, SMALL};
use crate::rules::position::{Go, State};
use crate::rules::siblings::Siblings;
use crate::rules::stones::{AnyStones, Stones};
use crate::rules::turn::{advance, place};

impl Go {
    /// `visit_children` on a small board under the usual rules.
    #[inline(always)]
    pub(super) fn visit_small_children<B>(
        &self,
        parent: Stones<SMALL>,
        mut visit: impl FnMut(Move, &mut Go) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // Restating the rules lets the compiler drop the children's code for any others.
        let before =
            State { rules: self.rules().with_ko(KoRule::Simple).with_suicide(false), ..self.state };
        let mut usual = before;
        usual.end_turn(0, None);
        // One position serves for all the children.
        let mut child =
            Go { stones: AnyStones::Small(parent), state: usual, history: History::new() };
        let (mut siblings, captures) = (Siblings::NONE, (parent.other & parent.atari).around());
        siblings.note(&parent);
        self.legal(&parent).visit(
            #[inline(always)]
            |index| {
                let mv = Plane::<SMALL>::point(index).into();
                if !captures.has(index) {
                    child.stones = AnyStones::Small(siblings.after(&parent, index));
                    return visit(mv, &mut child);
                }
                let (mut stones, mut state) = (parent, before);
                place(&mut stones, &mut state, index);
                (child.stones, child.state) = (AnyStones::Small(stones), state);
                let flow = visit(mv, &mut child);
                child.state = usual;
                flow
            },
        )?;
        let (mut stones, mut state) = (parent, before);
        advance(&mut stones, &mut state, Move::Pass);
        (child.stones, child.state) = (AnyStones::Small(stones), state);
        visit(Move::Pass, &mut child)
    }

    /// The sequences of two moves on a small board under the usual rules.
    #[inline(never)]
    pub(super) fn count_two_plies(&self, parent: &Stones<SMALL>) -> u64 {
        accelerated(
            #[inline(always)]
            || {
                let (legal, mut turned) = (self.legal(parent), *parent);
                turned.pass();
                // A calm move takes its own point from the opponent's choice, and no other.
                let (replies, calm) = (turned.playable().len(), legal & parent.calm());
                let mut total =
                    calm.len() * replies + if self.passes() == 0 { replies + 1 } else { 0 };
                let (mut siblings, captures) =
                    (Siblings::NONE, (parent.other & parent.atari).around());
                siblings.note(parent);
                (legal - calm - captures).for_each(
                    #[inline(always)]
                    |index| total += siblings.after(parent, index).playable().len() + 1,
                );
                (legal & captures).for_each(
                    #[inline(always)]
                    |index| {
                        let (mut stones, mut state) = (*parent, self.state);
                        place(&mut stones, &mut state, index);
                        total += stones.playable().len() + usize::from(state.ko.is_none());
                    },
                );
                total as u64
            },
        )
    }

    /// `visit_children` up to 19×19, where one position serves for all the children.
    #[inline(always)]
    pub(super) fn visit_full_children<B>(
        &self,
        parent: &Stones<FULL>,
        mut visit: impl FnMut(Move, &mut Go) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (quiet, mut child) = (parent.quiet(), self.after(Move::Pass));
        self.legal(parent).visit(
            #[inline(always)]
            |index| {
                child.state = self.state;
                if let AnyStones::Full(stones) = &mut child.stones {
                    if quiet.has(index) {
                        *stones = parent.after_quiet(Plane::EMPTY);
                        stones.other.flip(index);
                        stones.empty.flip(index);
                        child.state.end_turn(0, None);
                    } else {
                        *stones = *parent;
                        place(stones, &mut child.state, index);
                    }
                }
                visit(Plane::<FULL>::point(index).into(), &mut child)
            },
        )?;
        visit(Move::Pass, &mut self.after(Move::Pass))
    }
}
