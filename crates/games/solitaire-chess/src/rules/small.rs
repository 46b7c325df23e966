//! The 4×4 board with no limit on captures, which fits in two registers.
//!
//! Its 16 cells are numbered along the ranks. A set of cells is 16 bits, and the pieces are one
//! word with four bits a cell.
//!
//! ```text
//! 4 | 12 13 14 15
//! 3 |  8  9 10 11
//! 2 |  4  5  6  7
//! 1 |  0  1  2  3
//!      a  b  c  d
//! ```

use std::ops::ControlFlow;

use crate::rules::piece::between;
use crate::{Piece, Square};

/// The code of a king that cannot be captured.
pub(crate) const SAFE_KING: u8 = 7;

/// Marks a piece with no moves. Its three low bits, which are all that a code takes, are 0.
const DUMMY: u8 = 8;

/// By a piece's code and its cell: the cells that it reaches on an empty board.
static REACH: [[u16; 16]; 8] = reach_table();

/// By a pair of cells and the byte of their two codes: what the one reaches, and above it the other.
static PAIR_REACH: [[u32; 256]; 8] = pair_table();

/// By the pieces on the lower two ranks, or the upper two, and then by a cell: the cells that
/// those pieces do not hide from it.
static IN_SIGHT: [[[u16; 16]; 256]; 2] = [sight_table(0), sight_table(8)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Small {
    /// The [code](Piece::code) of each cell's piece, or [`SAFE_KING`].
    pub(crate) codes: u64,
    pub(crate) occupied: u16,
    /// The pieces that may be captured.
    pub(crate) prey: u16,
}

impl Small {
    pub(crate) const EMPTY: Small = Small { codes: 0, occupied: 0, prey: 0 };

    /// The board with a piece on a cell that was empty.
    #[inline(always)]
    pub(crate) fn with(self, cell: usize, piece: Piece, is_prey: bool) -> Small {
        self.with_code(cell, if is_prey { piece.code() } else { SAFE_KING }, is_prey)
    }

    /// The board with a piece that can only be captured, on a cell that was empty.
    #[inline(always)]
    pub(crate) fn with_dummy(self, cell: usize) -> Small {
        self.with_code(cell, DUMMY, true)
    }

    #[inline(always)]
    fn with_code(self, cell: usize, code: u8, is_prey: bool) -> Small {
        Small {
            codes: self.codes | u64::from(code) << (4 * cell),
            occupied: self.occupied | 1 << cell,
            prey: self.prey | u16::from(is_prey) << cell,
        }
    }

    #[inline(always)]
    pub(crate) fn without(self, cell: usize) -> Small {
        Small {
            codes: self.codes & !(15 << (4 * cell)),
            occupied: self.occupied & !(1 << cell),
            prey: self.prey & !(1 << cell),
        }
    }

    #[inline(always)]
    pub(crate) fn code(&self, cell: usize) -> u8 {
        (self.codes >> (4 * (cell % 16))) as u8 % 8
    }

    #[inline]
    pub(crate) fn piece(&self, cell: usize) -> Option<Piece> {
        match self.code(cell) {
            SAFE_KING => Some(Piece::King),
            code => Piece::from_code(code),
        }
    }

    /// The cells of the first `N` pieces.
    #[inline(always)]
    pub(crate) fn first_cells<const N: usize>(&self) -> [usize; N] {
        let (mut cells, mut rest) = ([0; N], u32::from(self.occupied));
        for cell in &mut cells {
            *cell = rest.trailing_zeros() as usize % 16;
            rest &= rest.wrapping_sub(1);
        }
        cells
    }

    /// The cells that no piece hides from `cell`.
    #[inline(always)]
    pub(crate) fn in_sight(&self, cell: usize) -> u16 {
        let [lower, upper] = self.occupied.to_le_bytes().map(usize::from);
        IN_SIGHT[0][lower][cell % 16] & IN_SIGHT[1][upper][cell % 16]
    }

    /// The cells on which the piece on `cell` can capture.
    #[inline(always)]
    pub(crate) fn targets(&self, cell: usize) -> u16 {
        reach(self.code(cell), cell) & self.in_sight(cell) & self.prey
    }

    #[inline(always)]
    pub(crate) fn after(&self, from: usize, to: usize) -> Small {
        let (from, to) = (from % 16, to % 16);
        let kept = self.codes & !(15 << (4 * from)) & !(15 << (4 * to));
        // A piece is as safe on its new cell as it was on the old.
        let no_longer_prey = if self.prey >> from & 1 == 1 { from } else { to };
        Small {
            codes: kept | u64::from(self.code(from)) << (4 * to),
            occupied: self.occupied ^ 1 << from,
            prey: self.prey ^ 1 << no_longer_prey,
        }
    }

    /// The [targets](Small::targets) of the four cells of a rank, side by side in a word.
    #[inline(always)]
    fn targets_on_rank(&self, rank: usize) -> u64 {
        let [lower, upper] = self.occupied.to_le_bytes().map(usize::from);
        let pair = |at: usize| u64::from(PAIR_REACH[at][usize::from(self.codes.to_le_bytes()[at])]);
        let word = |cells: &[u16; 16]| {
            (0..4).fold(0, |word, file| word | u64::from(cells[4 * rank + file]) << (16 * file))
        };
        (pair(2 * rank) | pair(2 * rank + 1) << 32)
            & word(&IN_SIGHT[0][lower])
            & word(&IN_SIGHT[1][upper])
            & (u64::from(self.prey) * 0x0001_0001_0001_0001)
    }

    /// Calls `visit` with the two cells of each capture.
    ///
    /// Two ranks share one loop, and so one mispredicted branch.
    #[inline(always)]
    pub(crate) fn visit_captures<B>(
        &self,
        mut visit: impl FnMut(usize, usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let ranks = |first| {
            u128::from(self.targets_on_rank(first))
                | u128::from(self.targets_on_rank(first + 1)) << 64
        };
        for (first_cell, mut targets) in [(0, ranks(0)), (8, ranks(2))] {
            while targets != 0 {
                let bit = targets.trailing_zeros() as usize;
                targets &= targets - 1;
                visit(first_cell + bit / 16, bit % 16)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    pub(crate) fn count_captures(&self) -> usize {
        let count = |rank| self.targets_on_rank(rank).count_ones() as usize;
        count(0) + count(1) + count(2) + count(3)
    }
}

#[inline(always)]
pub(crate) const fn reach(code: u8, cell: usize) -> u16 {
    REACH[code as usize % 8][cell % 16]
}

#[inline(always)]
pub(crate) const fn square_of(cell: usize) -> Square {
    Square::from_index(cell + (cell & 12))
}

#[inline(always)]
pub(crate) const fn cell_of(square: Square) -> usize {
    (square.rank() * 4 + square.file()) as usize
}

const fn reach_table() -> [[u16; 16]; 8] {
    let mut table = [[0; 16]; 8];
    let mut entry = 0;
    while entry < Piece::ALL.len() * 256 {
        let (piece, from, to) = (Piece::ALL[entry / 256], entry / 16 % 16, entry % 16);
        if piece.reaches(square_of(from), square_of(to)) {
            table[piece.code() as usize][from] |= 1 << to;
        }
        entry += 1;
    }
    table[SAFE_KING as usize] = table[Piece::King.code() as usize];
    table
}

const fn pair_table() -> [[u32; 256]; 8] {
    let (reach, mut table, mut entry) = (reach_table(), [[0; 256]; 8], 0);
    while entry < 8 * 256 {
        let (pair, codes) = (entry / 256, entry % 256);
        table[pair][codes] =
            reach[codes % 8][2 * pair] as u32 | (reach[codes / 16 % 8][2 * pair + 1] as u32) << 16;
        entry += 1;
    }
    table
}

const fn sight_table(first_cell: usize) -> [[u16; 16]; 256] {
    let mut table = [[u16::MAX; 16]; 256];
    let mut entry = 16;
    while entry < 256 * 16 {
        // Each set of blockers hides what its lowest one hides, and what the others do.
        let (blockers, from) = (entry / 16, entry % 16);
        let others = blockers & (blockers - 1);
        table[blockers][from] = if others == 0 {
            !shadow(from, first_cell + blockers.trailing_zeros() as usize)
        } else {
            table[others][from] & table[blockers ^ others][from]
        };
        entry += 1;
    }
    table
}

/// The cells behind `blocker`, as seen from `from`.
const fn shadow(from: usize, blocker: usize) -> u16 {
    let (mut hidden, mut to) = (0, 0);
    while to < 16 {
        if between(square_of(from), square_of(to)) & square_of(blocker).bit() != 0 {
            hidden |= 1 << to;
        }
        to += 1;
    }
    hidden
}
