//! The results of 32 positions in one word.
//!
//! A lane is a square's number less one, so a set of lanes is a bitboard without its gaps.

use std::ops::{BitOr, BitOrAssign};

use parlour_core::Verdict;

use crate::Colour;
use crate::rules::bitboard::{ahead, behind, bits};
use crate::rules::board::Board;

#[inline(always)]
pub(super) const fn packed(squares: u64) -> u32 {
    (squares & 0xFF | squares >> 1 & 0xFF00 | squares >> 2 & 0xFF_0000 | squares >> 3 & 0xFF00_0000)
        as u32
}

#[inline(always)]
pub(super) const fn padded(lanes: u32) -> u64 {
    let lanes = lanes as u64;
    lanes & 0xFF | (lanes & 0xFF00) << 1 | (lanes & 0xFF_0000) << 2 | (lanes & 0xFF00_0000) << 3
}

#[inline(always)]
pub(super) fn each(lanes: u32) -> impl Iterator<Item = u32> {
    bits(lanes.into())
}

/// The same lanes in both halves of a word.
#[inline(always)]
const fn both(lanes: u32) -> u64 {
    lanes as u64 * (1 << 32 | 1)
}

/// The results for the side to move. The low half has the lanes that are lost, and the high half
/// those that are not won. A lane that holds no position has neither bit.
///
/// So the union over a position's successors tells all: whether some move wins, and whether
/// some move does not lose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Results(pub(super) u64);

impl Results {
    /// Each constant is for lane 0, where the result of a single position goes.
    pub(crate) const WON: Results = Results(0);
    pub(crate) const DRAWN: Results = Results::drawn(1);
    pub(crate) const LOST: Results = Results::lost(1);

    #[inline(always)]
    pub(super) const fn drawn(lanes: u32) -> Results {
        Results((lanes as u64) << 32)
    }

    #[inline(always)]
    pub(super) const fn lost(lanes: u32) -> Results {
        Results(both(lanes))
    }

    pub(crate) fn verdict(self) -> Verdict {
        [Verdict::Win, Verdict::Draw, Verdict::Loss][self.digit(0)]
    }

    /// 0 for a win, 1 for a draw and 2 for a loss.
    #[inline(always)]
    pub(super) const fn digit(self, lane: u32) -> usize {
        ((self.0 >> lane & 1) + (self.0 >> (32 + lane) & 1)) as usize
    }

    #[inline(always)]
    pub(super) const fn of_digit(digit: usize) -> Results {
        [Results::WON, Results::DRAWN, Results::LOST][digit]
    }

    /// One lane's result, moved to lane 0.
    #[inline(always)]
    pub(super) const fn at(self, lane: u32) -> Results {
        Results(self.0 >> lane & both(1))
    }

    /// Lane 0's result, moved to another.
    #[inline(always)]
    pub(super) const fn in_lane(self, lane: u32) -> Results {
        Results(self.0 << lane)
    }

    #[inline(always)]
    pub(super) const fn only(self, lanes: u32) -> Results {
        Results(self.0 & both(lanes))
    }

    /// These results, with those of `other` in some lanes.
    #[inline(always)]
    pub(super) fn with(self, other: Results, lanes: u32) -> Results {
        self.only(!lanes) | other.only(lanes)
    }

    /// The lanes in which two words differ.
    #[inline(always)]
    pub(super) const fn differences(self, other: Results) -> u32 {
        let bits = self.0 ^ other.0;
        (bits | bits >> 32) as u32
    }

    #[inline(always)]
    pub(super) const fn drawn_lanes(self) -> u32 {
        (self.0 >> 32 & !self.0) as u32
    }

    /// The results in `lanes` of positions whose successors have this union.
    #[inline(always)]
    pub(super) const fn one_ply_earlier(self, lanes: u32) -> Results {
        Results(!self.0.rotate_left(32) & both(lanes))
    }

    /// For each lane, the union over the lanes that a king can step to.
    #[inline(always)]
    pub(super) const fn stepped(self) -> Results {
        let word = self.0;
        let up = (word & both(0x0FFF_FFFF)) << 4
            | (word & both(0x0707_0707)) << 5
            | (word & both(0x00E0_E0E0)) << 3;
        let down = (word & both(0xFFFF_FFF0)) >> 4
            | (word & both(0xE0E0_E0E0)) >> 5
            | (word & both(0x0707_0700)) >> 3;
        Results(up | down)
    }
}

impl BitOr for Results {
    type Output = Results;

    #[inline(always)]
    fn bitor(self, other: Results) -> Results {
        Results(self.0 | other.0)
    }
}

impl BitOrAssign for Results {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Results) {
        self.0 |= other.0;
    }
}

/// The lanes that a king on one of these can step to.
#[inline(always)]
pub(super) const fn neighbours(lanes: u32) -> u32 {
    Results(lanes as u64).stepped().0 as u32
}

/// The position that has the lane king on `lane`, and the `rest` of the pieces.
#[inline(always)]
pub(super) fn with_lane_king(rest: &Board, lane: u32) -> Board {
    let (mut board, square) = (*rest, 1 << (lane + lane / 8));
    let (own, enemy) = if rest.side == Colour::Black { (square, 0) } else { (0, square) };
    board.own.pieces |= own;
    board.own.kings |= own;
    board.enemy.pieces |= enemy;
    board.enemy.kings |= enemy;
    board
}

/// The lanes in which the side to move has a capture.
#[derive(Clone, Copy)]
pub(super) struct Captures {
    /// Those where the lane king can jump, or be jumped, at once.
    pub(super) of_lane_king: u32,
    pub(super) all: u32,
}

impl Captures {
    #[inline(always)]
    pub(super) fn of(rest: &Board) -> Captures {
        let (vacant, prey) = (rest.vacant(), rest.enemy.pieces);
        let (mut involved, mut landings) = (0, 0);
        for (way, jumpers) in [(rest.side, rest.own.pieces), (rest.side.opponent(), rest.own.kings)]
        {
            for by in [4, 5] {
                let (reached, open) = (ahead(jumpers, way, by), behind(vacant, way, by));
                landings |= ahead(reached & prey & open, way, by);
                involved |= match rest.side {
                    Colour::Black => behind(prey & open, way, by),
                    Colour::White => reached & open,
                };
            }
        }
        // The lane king stops the others' jumps only by standing on the one square that they land on.
        let others = match landings & landings.wrapping_sub(1) {
            _ if landings == 0 => 0,
            0 => !landings,
            _ => u64::MAX,
        };
        Captures {
            of_lane_king: packed(involved & vacant),
            all: packed((involved | others) & vacant),
        }
    }
}
