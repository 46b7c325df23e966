//! One lane's board: a padded array with a ring through each chain, and the chores on it.
//!
//! As in [`eyes`](crate::rules::playout::eyes), a safe eye is *parked*, out of the draw, until a
//! move may have spoilt it.

use crate::rules::playout::board::{BLACK, Board, Cell, EMPTY, FULL, STONE, WHITE, balance};
use crate::rules::position::Go;

const CELLS: usize = FULL;

/// The board of a single playout, whose layout this one shares.
pub(super) type Plain = Board<CELLS>;

/// A colour's flag, shifted down by this, marks an empty cell as its parked eye.
pub(super) const PARKING: u32 = 2;

/// What is drawn when no point is left. It is off the board.
pub(super) const PASS: u16 = 0;

/// A chain's three counts. A liberty counts once for each stone next to it.
///
/// ```text
/// bits 26 and up: parked liberties, modulo 64 | 16 to 25: stones | 0 to 15: all liberties
/// ```
pub(super) type Counts = u32;
pub(super) const ONE_STONE: Counts = 1 << 16;
pub(super) const ONE_PARKED: Counts = 1 << 26;

#[derive(Clone)]
pub(super) struct Chains {
    /// As a [`Board`] has them.
    cells: [[u16; CELLS]; 2],
    /// By root.
    counts: [Counts; CELLS],
    next: [u16; CELLS],
    /// The empty points that are not parked, from place 1. Place 0 stands for a pass.
    listed: [u16; CELLS],
    pub(super) listed_count: usize,
}

impl Chains {
    pub(super) fn new(game: &Go) -> Self {
        let board = Plain::new(game);
        let mut chains = Chains {
            cells: [std::array::from_fn(|at| board.cell(at) as u16); 2],
            counts: [0; CELLS],
            next: std::array::from_fn(|at| at as u16),
            listed: [PASS; CELLS],
            listed_count: 0,
        };
        board.empties().iter().for_each(|&at| chains.list(at.into()));
        for at in (0..CELLS).filter(|&at| board.cell(at) & STONE != 0) {
            let (root, around) = (Plain::root(board.cell(at)), chains.around(at));
            let liberties = around.iter().filter(|&cell| cell & EMPTY != 0).count();
            chains.counts[root] += ONE_STONE + liberties as Counts;
            chains.next.swap(root, at);
        }
        chains
    }

    #[inline(always)]
    pub(super) fn cell(&self, at: usize) -> Cell {
        self.cells.as_flattened()[at].into()
    }

    #[inline(always)]
    fn set(&mut self, at: usize, cell: Cell) {
        self.cells[0][at % CELLS] = cell as u16;
    }

    #[inline(always)]
    fn around(&self, at: usize) -> [Cell; 4] {
        let [a, b, c, d] = Plain::neighbours(at);
        [self.cell(a), self.cell(b), self.cell(c), self.cell(d)]
    }

    /// The counts of a cell's chain. Those of a cell without a stone mean nothing.
    #[inline(always)]
    pub(super) fn counts(&mut self, cell: Cell) -> &mut Counts {
        &mut self.counts[cell as usize % CELLS]
    }

    #[inline(always)]
    fn add_to_each(&mut self, cells: [Cell; 4], change: Counts) {
        for cell in cells {
            *self.counts(cell) = self.counts(cell).wrapping_add(change);
        }
    }

    #[inline(always)]
    fn for_each_stone(&mut self, chain: Cell, mut visit: impl FnMut(&mut Self, usize)) {
        let mut stone = chain as usize % CELLS;
        loop {
            visit(self, stone);
            stone = usize::from(self.next[stone]) % CELLS;
            if stone == chain as usize % CELLS {
                return;
            }
        }
    }

    /// Moves a listed point to the `last` place that is still in the draw, and gives it.
    #[inline(always)]
    pub(super) fn set_aside(&mut self, place: usize, last: usize) -> usize {
        let at = self.listed[place % CELLS];
        self.listed[place % CELLS] = std::mem::replace(&mut self.listed[last % CELLS], at);
        at.into()
    }

    #[inline(always)]
    pub(super) fn unlist(&mut self, place: usize) {
        self.listed[place % CELLS] = self.listed[self.listed_count % CELLS];
        self.listed_count -= 1;
    }

    #[inline(always)]
    fn list(&mut self, at: usize) {
        self.set(at, EMPTY | at as Cell);
        self.listed_count += 1;
        self.listed[self.listed_count % CELLS] = at as u16;
    }

    /// Adds a stone to a `chain`, which may be a new one at its own point, with its final counts.
    #[inline(always)]
    pub(super) fn attach(&mut self, at: usize, around: [Cell; 4], chain: Cell, counts: Counts) {
        self.add_to_each(around, 1_u32.wrapping_neg());
        *self.counts(chain) = counts;
        self.set(at, chain);
        self.next[at % CELLS] = at as u16;
        self.next[at % CELLS] =
            std::mem::replace(&mut self.next[chain as usize % CELLS], at as u16);
    }

    /// Makes one chain part of another, whose counts already include it.
    #[inline(always)]
    pub(super) fn merge(&mut self, lost: Cell, kept: Cell) {
        self.for_each_stone(lost, |chains, stone| chains.set(stone, kept));
        self.next.swap(lost as usize % CELLS, kept as usize % CELLS);
    }

    #[inline(always)]
    pub(super) fn capture(&mut self, chain: Cell) {
        self.for_each_stone(
            chain,
            #[inline(always)]
            |chains, stone| {
                chains.list(stone);
                chains.add_to_each(chains.around(stone), 1);
            },
        );
    }

    /// Parks an eye that is off the list.
    #[inline(always)]
    pub(super) fn park(&mut self, at: usize, colour: Cell) {
        self.set(at, EMPTY | colour >> PARKING | at as Cell);
        self.add_to_each(self.around(at), ONE_PARKED);
    }

    /// Lists a point again, if it is parked.
    #[inline(always)]
    fn release(&mut self, at: usize) {
        if self.cell(at) & STONE >> PARKING != 0 {
            self.list(at);
            self.add_to_each(self.around(at), ONE_PARKED.wrapping_neg());
        }
    }

    /// Lists again the eyes that the stone just played `at` may have spoilt.
    pub(super) fn release_near(&mut self, at: usize) {
        for diagonal in Plain::diagonals(at) {
            if self.cell(diagonal) << PARKING & STONE != self.cell(at) & STONE {
                self.release(diagonal);
            }
        }
        for chain in self.around(at).into_iter().chain([self.cell(at)]) {
            let (liberties, parked) =
                (*self.counts(chain) % ONE_STONE, *self.counts(chain) / ONE_PARKED);
            if chain & STONE != 0 && liberties == parked && liberties <= 4 {
                self.for_each_stone(chain, |chains, stone| {
                    Plain::neighbours(stone).into_iter().for_each(|at| chains.release(at));
                });
            }
        }
    }

    /// Black's lead in area, when no two empty points touch.
    #[inline(always)]
    pub(super) fn lead(&self) -> i32 {
        let owner = |&at: &u16| {
            let [a, b, c, d] = self.around(at.into());
            i32::from((a | b | c | d) & BLACK != 0) - i32::from((a | b | c | d) & WHITE != 0)
        };
        let territory: i32 = self.listed[1..=self.listed_count].iter().map(owner).sum();
        balance(&self.cells[0].map(|cell| cell | cell << PARKING)) + territory
    }
}
