//! The moves that leave a placement of the men: captures, and the steps of men.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::lanes::{Captures, Results, each, neighbours, packed, with_lane_king};
use super::material::{MOST_PIECES, Material, Placement};
use crate::rules::bitboard::{ahead, crowning_row, squares};
use crate::rules::board::Board;
use crate::{Move, Square};

/// The lanes that are not on the edge of the board, where a piece can be jumped.
const INTERIOR: u32 = 0x07E7_E7E0;

/// Tables that are already solved. An answer of `None` means that one is missing or damaged.
pub(crate) trait Source {
    /// The result of one position.
    fn result(&self, board: &Board) -> Option<Results>;

    /// The results with the `rest` of the pieces, and a Black king on each of `lanes`.
    fn results(&self, rest: &Board, lanes: u32) -> Option<Results> {
        gather(rest, lanes, |board| self.result(board))
    }

    /// The words from that of `first` on, if its table is in memory.
    fn words(&self, _table: usize, _first: usize) -> Option<&[AtomicU64]> {
        None
    }
}

#[inline(always)]
pub(super) fn gather(
    rest: &Board,
    lanes: u32,
    result: impl Fn(&Board) -> Option<Results>,
) -> Option<Results> {
    let mut results = Results::default();
    for lane in each(lanes) {
        results |= result(&with_lane_king(rest, lane))?.in_lane(lane);
    }
    Some(results)
}

/// The union of the results after each legal move.
pub(super) fn successors(board: &Board, source: &dyn Source) -> Option<Results> {
    let mut union = Results::default();
    // Once a move wins, the rest can add nothing.
    let stop = board.visit_successors(|_, after| match source.result(&after) {
        Some(result) if result != Results::LOST => {
            union |= result;
            std::ops::ControlFlow::Continue(())
        }
        decisive => std::ops::ControlFlow::Break(decisive),
    });
    stop.break_value().unwrap_or(Some(union))
}

/// One word's positions, and what leaving the placement gives them.
#[derive(Clone, Copy, Default)]
pub(super) struct Exits {
    /// The union of the results after the exits.
    pub(super) union: Results,
    /// The lanes that hold a position.
    pub(super) legal: u32,
    /// The lanes with no capture to make, where kings may step.
    pub(super) quiet: u32,
}

/// The steps of the men of one side, and for each the words that it leads to, if the source has them.
pub(super) struct ManSteps<'a>(ArrayVec<(Move, Option<&'a [AtomicU64]>), { 2 * MOST_PIECES }>);

impl<'a> ManSteps<'a> {
    /// `men` has no kings.
    pub(super) fn new(material: Material, men: &Board, source: &'a dyn Source) -> ManSteps<'a> {
        let mut steps = ArrayVec::new();
        for from in squares(men.own.pieces) {
            let reached = ahead(from.mask(), men.side, 4) | ahead(from.mask(), men.side, 5);
            steps.extend(squares(reached & men.vacant()).map(|to: Square| {
                let step = Move::step(from, to);
                let words = || {
                    source.words(material.id(), material.index(&Placement::of(&men.after(step))))
                };
                (step, (to.mask() & crowning_row(men.side) == 0).then(words).flatten())
            }));
        }
        ManSteps(steps)
    }

    /// The exits of the word with the `rest` of the pieces, which is the `offset`th for its men and side.
    #[inline(always)]
    pub(super) fn exits(&self, rest: &Board, offset: usize, source: &dyn Source) -> Option<Exits> {
        let (legal, captures) = (packed(rest.vacant()), Captures::of(rest));
        let quiet = legal & !captures.all;
        let mut union = after_captures(rest, captures, source)?;
        for &(step, words) in &self.0 {
            let open = quiet & !packed(step.to().mask());
            if let Some(words) = words {
                union |= Results(words[offset].load(Relaxed)).only(quiet);
            } else if open != 0 && rest.vacant() & step.to().mask() != 0 {
                union |= source.results(&rest.after(step), open)?;
            }
        }
        Some(Exits { union, legal, quiet })
    }
}

/// The captures that the lane king has no part in are the same in all lanes, and are made once.
#[inline(always)]
fn after_captures(rest: &Board, captures: Captures, source: &dyn Source) -> Option<Results> {
    let (mut union, mut apart) = (Results::default(), captures.all & !captures.of_lane_king);
    if apart != 0 {
        let jumps = rest.moves();
        let landings = jumps.iter().flat_map(|jump| jump.path().skip(1));
        let landings = packed(landings.fold(0, |set, square| set | square.mask()));
        let is_prey = rest.side == crate::Colour::White;
        apart &= !(landings | if is_prey { neighbours(landings) & INTERIOR } else { 0 });
        for jump in jumps.into_iter().filter(|_| apart != 0) {
            union |= source.results(&rest.after(jump), apart)?;
        }
    }
    Some(union | gather(rest, captures.all & !apart, |board| successors(board, source))?)
}
