//! Any board up to 8×8, under any rules. Sets of squares have 8 bits a rank.

use std::ops::ControlFlow;

use parlour_core::mix;

use crate::rules::piece::between;
use crate::rules::square::squares;
use crate::{Piece, Square};

/// By a piece's code and its square: the squares that it reaches on an empty board.
static REACH: [[u64; 64]; 8] = reach_table();

static BETWEEN: [[u64; 64]; 64] = between_table();

/// One capture, in a square's byte. The piece's [code](Piece::code) lies in the bits below.
const CAPTURE: u8 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Large {
    /// Each square's piece, and the captures that it has left if they are limited.
    contents: [u8; 64],
    pub(crate) occupied: u64,
    /// The pieces that may be captured.
    pub(crate) prey: u64,
    /// The pieces that may still capture.
    pub(crate) hunters: u64,
    pub(crate) key: u64,
}

impl Large {
    pub(crate) const EMPTY: Large =
        Large { contents: [0; 64], occupied: 0, prey: 0, hunters: 0, key: 0 };

    /// Puts a piece on an empty square, with the captures that it has `left`, if they are limited.
    pub(crate) fn put(&mut self, square: Square, piece: Piece, is_prey: bool, left: Option<u8>) {
        self.contents[square.index()] = piece.code() + CAPTURE * left.unwrap_or(0);
        self.occupied |= square.bit();
        self.prey |= if is_prey { square.bit() } else { 0 };
        self.hunters |= if left == Some(0) { 0 } else { square.bit() };
        self.key ^= self.key_of(square);
    }

    #[inline(always)]
    pub(crate) fn code(&self, square: Square) -> u8 {
        self.contents[square.index()] % CAPTURE
    }

    /// The captures that a piece has left. It is 0 if they are not limited.
    #[inline(always)]
    pub(crate) fn captures_left(&self, square: Square) -> u8 {
        self.contents[square.index()] / CAPTURE
    }

    /// The squares on which the hunter on `from` can capture.
    #[inline(always)]
    pub(crate) fn targets(&self, from: Square) -> u64 {
        let mut targets = 0;
        for to in squares(reach(self.code(from), from) & self.prey) {
            let is_open = BETWEEN[from.index()][to.index()] & self.occupied == 0;
            targets |= u64::from(is_open) << to.index();
        }
        targets
    }

    #[inline(always)]
    pub(crate) fn capture(&mut self, from: Square, to: Square) {
        self.key ^= self.key_of(from) ^ self.key_of(to);
        let left = self.captures_left(from);
        let mover = std::mem::take(&mut self.contents[from.index()]);
        self.contents[to.index()] = if left == 0 { mover } else { mover - CAPTURE };
        self.occupied ^= from.bit();
        self.prey ^= if self.prey & from.bit() == 0 { to.bit() } else { from.bit() };
        self.hunters &= !(from.bit() | to.bit());
        self.hunters |= if left == 1 { 0 } else { to.bit() };
        self.key ^= self.key_of(to);
    }

    #[inline(always)]
    pub(crate) fn visit_captures<B>(
        &self,
        mut visit: impl FnMut(Square, Square) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for from in squares(self.hunters) {
            for to in squares(self.targets(from)) {
                visit(from, to)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    pub(crate) fn count_captures(&self) -> usize {
        let mut count = 0;
        for from in squares(self.hunters) {
            count += self.targets(from).count_ones() as usize;
        }
        count
    }

    /// Pieces that can no longer capture hash alike, since their kind makes no difference.
    #[inline(always)]
    fn key_of(&self, square: Square) -> u64 {
        let index = square.index();
        let content = if self.hunters & square.bit() == 0 { 0 } else { self.contents[index] };
        mix((u64::from(content) * 2 + (self.prey >> index & 1)) * 64 + index as u64)
    }
}

#[inline(always)]
pub(crate) fn reach(code: u8, from: Square) -> u64 {
    REACH[usize::from(code % 8)][from.index()]
}

const fn reach_table() -> [[u64; 64]; 8] {
    let mut table = [[0; 64]; 8];
    let mut entry = 0;
    while entry < Piece::ALL.len() * 4096 {
        let piece = Piece::ALL[entry / 4096];
        let (from, to) = (Square::from_index(entry / 64 % 64), Square::from_index(entry % 64));
        if piece.reaches(from, to) {
            table[piece.code() as usize][from.index()] |= to.bit();
        }
        entry += 1;
    }
    table
}

const fn between_table() -> [[u64; 64]; 64] {
    let mut table = [[0; 64]; 64];
    let mut entry = 0;
    while entry < 4096 {
        let (from, to) = (entry / 64, entry % 64);
        table[from][to] = between(Square::from_index(from), Square::from_index(to));
        entry += 1;
    }
    table
}
