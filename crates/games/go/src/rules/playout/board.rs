//! The board that playouts run on: a padded array that keeps each chain's liberties as it goes.
//!
//! Bitboards list moves fastest, but a playout wants one move and its effect, at a cost that does
//! not grow with the board. Mispredicted branches are most of that cost, so the common case, a
//! stone that joins at most one chain and captures nothing, has none.

use std::hint::select_unpredictable as select;

use crate::rules::colour::Colour;
use crate::rules::playout::rng::Lcg;
use crate::rules::point::Point;
use crate::rules::position::Go;
use crate::rules::stones::{Stones, with_stones};

/// The cells for a board up to 9×9. Each class is a power of two, so a mask bounds an index.
pub(crate) const SMALL: usize = 128;
/// The cells for a board up to 19×19.
pub(crate) const FULL: usize = 512;
/// The cells for a board up to 25×25.
pub(crate) const HUGE: usize = 1024;

/// Evaluates `body` with the constant `cells` set to the class that holds a game's board.
macro_rules! with_cells {
    ($game:expr, $cells:ident => $body:expr) => {
        match $game.stones {
            $crate::rules::stones::AnyStones::Small(_) => {
                const $cells: usize = $crate::rules::playout::board::SMALL;
                $body
            }
            $crate::rules::stones::AnyStones::Full(_) => {
                const $cells: usize = $crate::rules::playout::board::FULL;
                $body
            }
            $crate::rules::stones::AnyStones::Huge(_) => {
                const $cells: usize = $crate::rules::playout::board::HUGE;
                $body
            }
        }
    };
}
pub(crate) use with_cells;

/// What a cell holds: one of these flags, plus the index of its chain's root. A cell without a
/// stone is its own root, so that updates which do not concern it land harmlessly there.
pub(crate) type Cell = u32;
pub(crate) const BLACK: Cell = 1 << 12;
pub(crate) const WHITE: Cell = 1 << 13;
pub(crate) const EMPTY: Cell = 1 << 14;
pub(crate) const EDGE: Cell = 1 << 15;
pub(crate) const STONE: Cell = BLACK | WHITE;

/// A cell that is off the board, and so can stand for no point.
pub(crate) const NOWHERE: usize = 0;

/// A chain's pseudo-liberties, which count an empty point once for each stone next to it:
///
/// ```text
/// bits 33 and up: the sum of their squares | 12 to 32: their sum | 0 to 11: their number
/// ```
///
/// They are all one point exactly when the whole is a multiple of that point's weight.
type Liberties = u64;
const COUNT: Liberties = (1 << 12) - 1;
const SUM: Liberties = (1 << 21) - 1;

static WEIGHTS: [Liberties; HUGE + 64] = {
    let mut weights = [0; HUGE + 64];
    let mut index = 0;
    while index < HUGE as u64 {
        weights[index as usize] = (index * index) << 33 | index << 12 | 1;
        index += 1;
    }
    weights
};

/// A position under simple ko, without prisoners or passes.
#[derive(Clone)]
pub(crate) struct Board<const CELLS: usize> {
    /// Twice as long as is used, so that one mask bounds all the neighbours of a point.
    cells: [[u16; CELLS]; 2],
    /// By root.
    liberties: [Liberties; CELLS],
    /// By root.
    lengths: [u16; CELLS],
    /// The next stone in a ring through each chain.
    next: [u16; CELLS],
    /// The empty points, in any order.
    empties: [u16; CELLS],
    empty_count: usize,
    /// [`BLACK`] or [`WHITE`].
    pub(crate) mover: Cell,
    pub(crate) ko: usize,
}

pub(crate) const fn flag(colour: Colour) -> Cell {
    BLACK << colour.index()
}

/// How many more of these cells are black than white.
#[inline(always)]
pub(crate) fn balance(cells: &[u16]) -> i32 {
    let sign =
        |cell: &u16| i16::from(cell & BLACK as u16 != 0) - i16::from(cell & WHITE as u16 != 0);
    cells.iter().map(sign).sum::<i16>().into()
}

impl<const CELLS: usize> Board<CELLS> {
    const MASK: usize = CELLS - 1;

    /// One column of edge serves both sides of the board.
    pub(crate) const STRIDE: usize = match CELLS {
        SMALL => 10,
        FULL => 20,
        _ => 26,
    };

    const FIRST: usize = Self::STRIDE + 1;

    /// The position of a game whose board fits this class.
    #[inline(always)]
    pub(crate) fn new(game: &Go) -> Self {
        let mut board = Board {
            cells: const { [Self::all_edge(); 2] },
            liberties: [0; CELLS],
            lengths: [0; CELLS],
            next: [0; CELLS],
            empties: [0; CELLS],
            empty_count: 0,
            mover: flag(game.to_move()),
            ko: game.ko().map_or(NOWHERE, Self::index),
        };
        with_stones!(&game.stones, stones => board.copy(stones));
        board
    }

    const fn all_edge() -> [u16; CELLS] {
        let (mut cells, mut at) = ([0; CELLS], 0);
        while at < CELLS {
            cells[at] = EDGE as u16 | at as u16;
            at += 1;
        }
        cells
    }

    #[inline(always)]
    fn copy<const WORDS: usize>(&mut self, stones: &Stones<WORDS>) {
        // A plane of the same class has the same stride.
        (stones.own | stones.other)
            .for_each(|bit| self.set(Self::FIRST + bit, EMPTY | (Self::FIRST + bit) as Cell));
        stones.empty.for_each(|bit| self.vacate(Self::FIRST + bit));
        for (plane, colour) in [(stones.own, self.mover), (stones.other, self.mover ^ STONE)] {
            plane.for_each(|bit| self.put(Self::FIRST + bit, colour));
        }
    }

    #[inline(always)]
    pub(crate) const fn index(point: Point) -> usize {
        Self::FIRST + point.index(Self::STRIDE)
    }

    #[inline(always)]
    pub(crate) const fn point(at: usize) -> Point {
        Point::at_index(at - Self::FIRST, Self::STRIDE)
    }

    #[inline(always)]
    pub(crate) fn neighbours(at: usize) -> [usize; 4] {
        let at = Self::bounded(at);
        [at - Self::STRIDE, at - 1, at + 1, at + Self::STRIDE]
    }

    #[inline(always)]
    pub(crate) fn diagonals(at: usize) -> [usize; 4] {
        let [below, _, _, above] = Self::neighbours(at);
        [below - 1, below + 1, above - 1, above + 1]
    }

    /// The same point, which the compiler can now see to have all its neighbours in the array.
    #[inline(always)]
    fn bounded(at: usize) -> usize {
        (at.wrapping_sub(Self::FIRST) & Self::MASK) + Self::FIRST
    }

    #[inline(always)]
    pub(crate) fn cell(&self, at: usize) -> Cell {
        self.cells.as_flattened()[at].into()
    }

    #[inline(always)]
    fn set(&mut self, at: usize, cell: Cell) {
        self.cells[0][at & Self::MASK] = cell as u16;
    }

    #[inline(always)]
    pub(crate) fn cells(&self, [a, b, c, d]: [usize; 4]) -> [Cell; 4] {
        [self.cell(a), self.cell(b), self.cell(c), self.cell(d)]
    }

    #[inline(always)]
    pub(crate) fn root(cell: Cell) -> usize {
        cell as usize & Self::MASK
    }

    #[inline(always)]
    fn weight(at: usize) -> Liberties {
        WEIGHTS[at]
    }

    #[inline(always)]
    pub(crate) fn empties(&self) -> &[u16] {
        &self.empties[..self.empty_count]
    }

    /// Whether the chain in `cell`, which has the liberty `at`, has no other.
    #[inline(always)]
    pub(crate) fn has_only(&self, cell: Cell, at: usize) -> bool {
        let liberties = self.liberties[Self::root(cell)];
        liberties == (liberties & COUNT).wrapping_mul(Self::weight(Self::bounded(at)))
    }

    /// The one liberty of the chain in `cell`, if it is in atari.
    #[inline(always)]
    pub(crate) fn last_liberty(&self, cell: Cell) -> Option<usize> {
        let liberties = self.liberties[Self::root(cell)];
        let (count, sum, squares) = (liberties & COUNT, liberties >> 12 & SUM, liberties >> 33);
        // A point has four neighbours, so a greater count is of two points or more.
        ((1..=4).contains(&count) && count * squares == sum * sum).then(|| (sum / count) as usize)
    }

    /// The one liberty of the chain in `cell` if it is in atari, and otherwise any cell.
    #[inline(always)]
    pub(crate) fn likely_last_liberty(&self, cell: Cell) -> usize {
        // The mean of its pseudo-liberties. These are 2¹⁶ over their number, rounded up.
        const RECIPROCALS: [u64; 6] = [0, 65_536, 32_768, 21_846, 16_384, 0];
        let liberties = self.liberties[Self::root(cell)];
        let reciprocal = RECIPROCALS[(liberties & COUNT).min(5) as usize];
        (((liberties >> 12 & SUM) * reciprocal) >> 16) as usize & Self::MASK
    }

    /// Whether only the mover's chains touch the empty point `at`, and each has another liberty.
    #[inline(always)]
    pub(crate) fn is_safely_enclosed(&self, at: usize) -> bool {
        let mut faults = 0;
        for cell in self.cells(Self::neighbours(at)) {
            faults |= cell & (select(self.has_only(cell, at), STONE, self.mover ^ STONE) | EMPTY);
        }
        faults == 0
    }

    /// The two liberties of the chain in `cell`, if it has exactly two.
    #[inline]
    pub(crate) fn two_liberties(&self, cell: Cell) -> Option<[usize; 2]> {
        if self.liberties[Self::root(cell)] & COUNT > 8 {
            return None;
        }
        let mut found = [NOWHERE; 2];
        for at in self.stones(cell).flat_map(Self::neighbours) {
            if self.cell(at) & EMPTY != 0 && !found.contains(&at) {
                *found.iter_mut().find(|slot| **slot == NOWHERE)? = at;
            }
        }
        (found[1] != NOWHERE).then_some(found)
    }

    /// The number of stones of the chain in `cell`.
    #[inline(always)]
    pub(crate) fn length(&self, cell: Cell) -> usize {
        self.lengths[Self::root(cell)].into()
    }

    /// The stones of the chain in `cell`.
    #[inline(always)]
    pub(crate) fn stones(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let mut stone = Self::root(cell);
        (0..self.length(cell)).map(move |_| {
            stone = Self::root(self.next[stone].into());
            stone
        })
    }

    /// Whether the empty point `at` is legal, and is not one of the mover's [eyes](Go::eyes).
    #[inline(always)]
    pub(crate) fn is_sensible(&self, at: usize) -> bool {
        let around @ [a, b, c, d] = self.cells(Self::neighbours(at));
        let (kinds, enemy) = (a | b | c | d, self.mover ^ STONE);
        if kinds & EMPTY != 0 {
            return true;
        }
        let mut flaws = select(kinds & EDGE != 0, enemy, 0);
        for cell in self.cells(Self::diagonals(at)) {
            flaws += cell & enemy;
        }
        let is_eye = (kinds & enemy == 0) & (flaws <= enemy);
        let (mut in_atari, mut breathing) = (0, 0);
        for cell in around {
            let weak = select(self.has_only(cell, at), cell, 0);
            in_atari |= weak;
            breathing |= cell ^ weak;
        }
        let breath = (in_atari & enemy) | (breathing & self.mover);
        select(is_eye | (at == self.ko), 0, breath) != 0
    }

    /// Plays one of the empty points that `accepts` takes, each as likely as any other.
    #[inline(always)]
    pub(crate) fn play_any(
        &mut self,
        lcg: &mut Lcg,
        accepts: impl Fn(&Self, usize) -> bool,
    ) -> Option<usize> {
        self.play_any_dropping(lcg, accepts, |_, _| false)
    }

    /// [`play_any`](Board::play_any), which unlists each refused point that `drops` takes.
    #[inline(always)]
    pub(crate) fn play_any_dropping(
        &mut self,
        lcg: &mut Lcg,
        accepts: impl Fn(&Self, usize) -> bool,
        mut drops: impl FnMut(&Self, usize) -> bool,
    ) -> Option<usize> {
        // A refused point goes to the end of the list, out of the draw.
        for last in (0..self.empty_count).rev() {
            let place = lcg.below(last + 1) & Self::MASK;
            let at = self.empties[place];
            if accepts(self, at.into()) {
                self.play_listed(at.into(), place);
                return Some(at.into());
            }
            self.empties[place] = std::mem::replace(&mut self.empties[last & Self::MASK], at);
            if drops(self, at.into()) {
                self.empty_count -= 1;
                self.empties[last & Self::MASK] = self.empties[self.empty_count & Self::MASK];
            }
        }
        None
    }

    #[inline(always)]
    pub(crate) fn pass(&mut self) {
        self.mover ^= STONE;
        self.ko = NOWHERE;
    }

    /// Plays a legal stone.
    #[inline(always)]
    pub(crate) fn play(&mut self, at: usize) {
        let (runs, _) = self.empties.as_chunks::<16>();
        let holds =
            |run: &[u16; 16]| run.iter().fold(false, |seen, &other| seen | (other == at as u16));
        let first = 16 * runs.iter().position(holds).unwrap_or(0);
        let place = self.empties[first..].iter().position(|&other| other == at as u16);
        self.play_listed(at, first + place.unwrap_or(0));
    }

    #[inline(always)]
    fn play_listed(&mut self, at: usize, place: usize) {
        self.empty_count -= 1;
        self.empties[place & Self::MASK] = self.empties[self.empty_count & Self::MASK];
        let (colour, enemy) = (self.mover, self.mover ^ STONE);
        let around = self.cells(Self::neighbours(at));
        self.put(at, colour);
        self.pass();
        let mut smothered = 0;
        for cell in around {
            smothered |= select(self.liberties[Self::root(cell)] == 0, cell, 0);
        }
        if smothered & enemy != 0 {
            self.capture_around(at, around);
        }
    }

    /// Puts a stone down and joins it to its friends, without capturing.
    #[inline(always)]
    fn put(&mut self, at: usize, colour: Cell) {
        let weight = Self::weight(Self::bounded(at));
        let neighbours = Self::neighbours(at);
        let around = self.cells(neighbours);
        let (mut chain, mut gained) = (colour | at as Cell, 0);
        for (next, cell) in neighbours.into_iter().zip(around) {
            let liberties = &mut self.liberties[Self::root(cell)];
            *liberties = liberties.wrapping_sub(weight);
            gained += select(cell & EMPTY != 0, Self::weight(next), 0);
            chain = select(cell & colour != 0, cell, chain);
        }
        let at = at & Self::MASK;
        (self.liberties[at], self.lengths[at], self.next[at]) = (0, 0, at as u16);
        let root = Self::root(chain);
        self.set(at, chain);
        self.liberties[root] += gained;
        self.lengths[root] += 1;
        self.next[at] = std::mem::replace(&mut self.next[root], at as u16);

        let mut around = around;
        while let Some(friend) = Self::other_chain(around, chain) {
            chain = self.merge(chain, friend);
            around = self.cells(neighbours);
        }
    }

    /// A chain among `around` that has the colour of `chain` and is not yet part of it.
    #[inline(always)]
    fn other_chain(around: [Cell; 4], chain: Cell) -> Option<Cell> {
        let mut found = 0;
        for cell in around {
            let differs_in_root_alone = (cell ^ chain).wrapping_sub(1) < BLACK - 1;
            found = select(differs_in_root_alone, cell, found);
        }
        (found != 0).then_some(found)
    }

    /// Renames the shorter of two chains, and gives the name of both.
    #[inline(always)]
    fn merge(&mut self, one: Cell, other: Cell) -> Cell {
        let is_longer = self.lengths[Self::root(one)] >= self.lengths[Self::root(other)];
        let (kept, lost) = (select(is_longer, one, other), select(is_longer, other, one));
        let (root, old_root) = (Self::root(kept), Self::root(lost));
        self.liberties[root] += self.liberties[old_root];
        self.lengths[root] += self.lengths[old_root];
        let mut stone = old_root;
        for _ in 0..self.lengths[old_root] {
            self.set(stone, kept);
            stone = Self::root(self.next[stone].into());
        }
        self.next.swap(root, old_root);
        kept
    }

    /// Takes off the mover's chains that the opponent's stone at `at` has left no liberty.
    #[inline(always)]
    fn capture_around(&mut self, at: usize, [a, b, c, d]: [Cell; 4]) {
        let (victim, empties_before) = (self.mover, self.empty_count);
        let mut stone = NOWHERE;
        loop {
            let mut smothered = 0;
            for cell in self.cells(Self::neighbours(at)) {
                let is_smothered = (cell & victim != 0) & (self.liberties[Self::root(cell)] == 0);
                smothered = select(is_smothered, cell, smothered);
            }
            if smothered == 0 {
                break;
            }
            stone = Self::root(smothered);
            for _ in 0..self.lengths[stone] {
                self.vacate(stone);
                for cell in self.cells(Self::neighbours(stone)) {
                    let liberties = &mut self.liberties[Self::root(cell)];
                    *liberties = liberties.wrapping_add(Self::weight(stone));
                }
                stone = Self::root(self.next[stone].into());
            }
        }
        let was_enclosed = (a | b | c | d) & (EMPTY | victim ^ STONE) == 0;
        self.ko = select(was_enclosed & (self.empty_count == empties_before + 1), stone, NOWHERE);
    }

    #[inline(always)]
    pub(crate) fn vacate(&mut self, at: usize) {
        self.set(at, EMPTY | at as Cell);
        self.empties[self.empty_count & Self::MASK] = at as u16;
        self.empty_count += 1;
    }

    /// Whose point `at` is at the end of a playout: 1 for Black, -1 for White, or 0.
    #[inline(always)]
    pub(crate) fn owner(&self, at: usize) -> i32 {
        let [a, b, c, d] = self.cells(Self::neighbours(at));
        let kinds = select(self.cell(at) & EMPTY != 0, a | b | c | d, self.cell(at));
        i32::from(kinds & BLACK != 0) - i32::from(kinds & WHITE != 0)
    }

    /// Black's lead in area, when no two empty points touch, as at the end of a playout.
    #[inline(always)]
    pub(crate) fn lead(&self) -> i32 {
        let territory: i32 = self.empties().iter().map(|&at| self.owner(at.into())).sum();
        balance(&self.cells[0]) + territory
    }
}
