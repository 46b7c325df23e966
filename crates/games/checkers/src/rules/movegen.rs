//! Listing, counting and checking moves on a bare board.
//!
//! A step or a first jump runs along a *link*: a stretch of diagonal with the piece at one end
//! and an empty square at the other. A link is named by its lower end, which is below bit 32,
//! and its slope, so one word holds all the links of a position, for both colours and for kings:
//! those of slope 4 in its low half, and those of slope 5 in its high half.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use crate::rules::bitboard::{ahead, behind, bits, crowning_row};
use crate::rules::board::{Army, Board};
use crate::rules::moves::{DIRECTIONS, MOST_JUMPS, between};
use crate::{Colour, Illegal, Move, Square};

/// A jump can go on three ways at most, so each landing leaves at most two more for later.
type OpenJumps = ArrayVec<Move, { 2 * MOST_JUMPS }>;

/// The two ends of each link of one step.
pub(crate) const STEP_ENDS: [u64; 64] = {
    let mut ends = [0; 64];
    let mut link = 0;
    while link < 64 {
        ends[link] = (1 | 1 << (4 + link / 32)) << (link % 32);
        link += 1;
    }
    ends
};

/// The two ends of each link of one jump, and the square between them.
const JUMP_MASKS: [(u64, u64); 64] = {
    let mut masks = [(0, 0); 64];
    let mut link = 0;
    while link < 64 {
        let (low, slope) = (1 << (link % 32), 4 + link / 32);
        masks[link] = (low | low << (2 * slope), low << slope);
        link += 1;
    }
    masks
};

/// The link that a step runs along.
#[inline(always)]
pub(crate) fn link_of(step: Move) -> usize {
    let (from, to) = (step.from().bit(), step.to().bit());
    (from.min(to) + 32 * (from.abs_diff(to) & 1)) as usize % 64
}

impl Board {
    /// The pieces that may go up the board, and those that may go down.
    #[inline(always)]
    fn risers_and_fallers(&self) -> (u64, u64) {
        match self.side {
            Colour::Black => (self.own.pieces, self.own.kings),
            Colour::White => (self.own.kings, self.own.pieces),
        }
    }

    /// The lower ends of the links of `length` bits that some piece could run along.
    #[inline(always)]
    fn open_links(&self, length: u32) -> u64 {
        let (risers, fallers) = self.risers_and_fallers();
        risers & self.vacant() >> length | self.vacant() & fallers >> length
    }

    #[inline(always)]
    pub(crate) fn step_links(&self) -> u64 {
        self.open_links(4) | self.open_links(5) << 32
    }

    #[inline(always)]
    pub(crate) fn jump_links(&self) -> u64 {
        let enemy = self.enemy.pieces;
        self.open_links(8) & enemy >> 4 | (self.open_links(10) & enemy >> 5) << 32
    }

    #[inline(always)]
    pub(crate) fn can_jump(&self) -> bool {
        self.jump_links() != 0
    }

    #[inline(always)]
    pub(crate) fn can_move(&self) -> bool {
        self.step_links() | self.jump_links() != 0
    }

    /// Calls `visit` with each legal move and the board after it.
    ///
    /// It is compiled once for each colour, so that the colour is a constant in `visit` too.
    #[inline(always)]
    pub(crate) fn visit_successors<B>(
        &self,
        visit: impl FnMut(Move, Board) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match self.side {
            Colour::Black => Board { side: Colour::Black, ..*self }.visit_jumps_or_steps(visit),
            Colour::White => Board { side: Colour::White, ..*self }.visit_jumps_or_steps(visit),
        }
    }

    #[inline(always)]
    pub(crate) fn for_each_successor(&self, mut visit: impl FnMut(Move, Board)) {
        let _: ControlFlow<()> = self.visit_successors(
            #[inline(always)]
            |mv, board| {
                visit(mv, board);
                ControlFlow::Continue(())
            },
        );
    }

    /// The legal moves. Code that is not hot uses this, and so shares one copy of the generator.
    #[inline(never)]
    pub(crate) fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(16);
        self.for_each_successor(|mv, _| moves.push(mv));
        moves
    }

    #[inline(always)]
    fn visit_jumps_or_steps<B>(
        &self,
        mut visit: impl FnMut(Move, Board) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.can_jump() {
            return self.visit_jumps(visit);
        }
        for link in bits(self.step_links()) {
            let (step, board) = self.step_along(link);
            visit(step, board)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    pub(crate) fn step_along(&self, link: u32) -> (Move, Board) {
        let ends = STEP_ENDS[link as usize % 64];
        let (from, to) = (ends & self.own.pieces, ends & !self.own.pieces);
        let square = |mask: u64| Square::from_bit(mask.trailing_zeros());
        let mut board = self.after_masks(from, to, 0);
        board.enemy.pieces = self.own.pieces ^ ends;
        (Move::step(square(from), square(to)), board)
    }

    #[inline(always)]
    pub(crate) fn visit_jumps<B>(
        &self,
        mut visit: impl FnMut(Move, Board) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let springboards = self.springboards();
        let mut open = OpenJumps::new();
        let mut links = self.jump_links();
        loop {
            let (jump, board) = if let Some(jump) = open.pop() {
                let jump = self.finished(jump, &mut open);
                (jump, self.after(jump))
            } else if links != 0 {
                let (jump, board, landing) = self.jump_along(links.trailing_zeros());
                links &= links - 1;
                if landing & springboards != 0 {
                    open.push(jump);
                    continue;
                }
                (jump, board)
            } else {
                return ControlFlow::Continue(());
            };
            visit(jump, board)?;
        }
    }

    /// The squares from which a piece might jump. Most first jumps land on none, and end there.
    #[inline(always)]
    fn springboards(&self) -> u64 {
        let toward = |side: Colour| {
            let jump = |by| behind(self.enemy.pieces & behind(self.vacant(), side, by), side, by);
            jump(4) | jump(5)
        };
        toward(self.side) | if self.own.kings == 0 { 0 } else { toward(self.side.opponent()) }
    }

    /// A first jump, the board if it ends there, and its landing square.
    #[inline(always)]
    fn jump_along(&self, link: u32) -> (Move, Board, u64) {
        let (ends, over) = JUMP_MASKS[link as usize % 64];
        let (from, to) = (ends & self.own.pieces, ends & !self.own.pieces);
        let start = Square::from_bit(from.trailing_zeros());
        let direction = link as usize / 32 % 2 + 2 * usize::from(to < from);
        (Move::step(start, start).then_jump(direction), self.after_masks(from, to, over), to)
    }

    /// Follows a jump to its end, and leaves the other ways at each fork for later.
    #[inline(always)]
    fn finished(&self, mut jump: Move, open: &mut OpenJumps) -> Move {
        loop {
            let mut ways = bits(self.onward_directions(jump)).map(|way| way as usize % 4);
            let Some(first) = ways.next() else {
                return jump;
            };
            ways.for_each(|way| open.push(jump.then_jump(way)));
            jump = jump.then_jump(first);
        }
    }

    /// A bit for each of the [`DIRECTIONS`] in which an unfinished jump can go on.
    ///
    /// A man on the far row has nothing ahead of it, so crowning ends the move by itself.
    #[inline(always)]
    fn onward_directions(&self, jump: Move) -> u64 {
        let (start, at) = (jump.from().mask(), jump.to().bit());
        let (prey, vacant) = (self.enemy.pieces & !jump.captures(), self.vacant() | start);
        // With the landing square at bit 10, the same bits are its neighbours wherever it is.
        let (prey, vacant) = (prey << 10 >> at, vacant << 10 >> at);
        let is_open = |way: usize| {
            let step = DIRECTIONS[way];
            (prey >> (10 + step) & vacant >> (10 + 2 * step) & 1) << way
        };
        let (rising, falling) = (is_open(0) | is_open(1), is_open(2) | is_open(3));
        match self.side {
            _ if self.own.kings & start != 0 => rising | falling,
            Colour::Black => rising,
            Colour::White => falling,
        }
    }

    #[inline(always)]
    pub(crate) fn count_moves(&self) -> u32 {
        match self.side {
            _ if self.own.kings != 0 => self.count_with_kings(),
            Colour::Black => self.count_without_kings(Colour::Black),
            Colour::White => self.count_without_kings(Colour::White),
        }
    }

    #[inline(always)]
    fn count_with_kings(&self) -> u32 {
        if self.can_jump() {
            return count_jumps(self.own.pieces, self.own.kings, self.enemy.pieces, self.side);
        }
        self.step_links().count_ones()
    }

    /// A man's jump that can go on only one way is still one move. So unless it can come to a
    /// fork, the first jumps are counted like steps, with no branch to mispredict.
    #[inline(always)]
    fn count_without_kings(&self, side: Colour) -> u32 {
        let (men, enemy) = (self.own.pieces, self.enemy.pieces);
        let (step_4, step_5) = (behind(self.vacant(), side, 4), behind(self.vacant(), side, 5));
        let (jump_4, jump_5) = (behind(enemy & step_4, side, 4), behind(enemy & step_5, side, 5));
        let landings = ahead(men & jump_4, side, 8) | ahead(men & jump_5, side, 10);
        // A man jumps three times at most, so a fork is on its first landing or its second.
        let forks = jump_4 & jump_5;
        if landings & (forks | behind(forks, side, 8) | behind(forks, side, 10)) != 0 {
            return count_jumps(men, 0, enemy, side);
        }
        let pick = |step, jump| std::hint::select_unpredictable(landings == 0, step, jump) & men;
        pick(step_4, jump_4).count_ones() + pick(step_5, jump_5).count_ones()
    }

    /// The rule that a move breaks, in a game that is not over.
    pub(crate) fn check(&self, mv: Move) -> Result<(), Illegal> {
        let start = mv.from();
        if self.own.pieces & start.mask() == 0 {
            let is_enemy = self.enemy.pieces & start.mask() != 0;
            return Err(if is_enemy { Illegal::NotYours(start) } else { Illegal::NoPiece(start) });
        }
        if !mv.is_jump() {
            self.check_leg(start, start, mv.to())?;
            if !self.can_jump() {
                return Ok(());
            }
            let jump = self.moves().first().copied();
            return jump.map_or(Ok(()), |jump| Err(Illegal::MustCapture(jump)));
        }
        for (from, to) in mv.path().zip(mv.path().skip(1)) {
            self.check_leg(start, from, to)?;
            if self.enemy.pieces & between(from, to).mask() == 0 {
                return Err(Illegal::NothingToJump(between(from, to)));
            }
        }
        if self.onward_directions(mv) == 0 { Ok(()) } else { Err(Illegal::Unfinished(mv.to())) }
    }

    #[inline]
    fn check_leg(&self, start: Square, from: Square, to: Square) -> Result<(), Illegal> {
        let is_man = self.own.kings & start.mask() == 0;
        if is_man && from.mask() & crowning_row(self.side) != 0 {
            Err(Illegal::EndsAtCrowning(from))
        } else if is_man && (to > from) != (self.side == Colour::Black) {
            Err(Illegal::Backward(start))
        } else if (self.vacant() | start.mask()) & to.mask() == 0 {
            Err(Illegal::Occupied(to))
        } else {
            Ok(())
        }
    }
}

/// Takes bare words, which the caller can keep in registers.
#[inline(never)]
fn count_jumps(pieces: u64, kings: u64, enemy: u64, side: Colour) -> u32 {
    let board =
        Board { own: Army { pieces, kings }, enemy: Army { pieces: enemy, kings: 0 }, side };
    let mut count = 0;
    let _: ControlFlow<()> = board.visit_jumps(|_, _| {
        count += 1;
        ControlFlow::Continue(())
    });
    count
}
