//! The rules of Go inside a region, with ko threats as a number.

use parlour_core::mix;

use super::bits::{Bits, Cell, Grid, Window};
use crate::problems::frame::{Aim, Frame};
use crate::{Go, Point, PointSet, Size};

/// The side that owns the target, as an index.
pub(crate) const DEFENDER: usize = 0;
pub(crate) const ATTACKER: usize = 1;

/// A pass, and also no cell at all.
pub(crate) const PASS: Cell = Cell::MAX;

/// The `retakes` after a bent four in the corner is captured: the attacker chose the moment, and
/// is taken to have removed every threat first.
const NO_MORE_THREATS: u8 = u8::MAX;

/// A chain with this many liberties is out of any ladder.
pub(crate) const LADDER_LIBERTIES: u8 = 3;

/// A chase must close in: after so many of the attacker's moves, one liberty fewer is an escape.
pub(crate) const MOVES_FOR_A_LIBERTY: u16 = 3;

/// What changes from move to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Board<const N: usize> {
    pub(crate) stones: [Bits<N>; 2],
    /// The stones of the target that are left. None are if the defender has lost too many.
    pub(crate) target: Bits<N>,
    pub(crate) ko: Cell,
    /// The last move. It guides the search, but is no part of the position.
    pub(crate) last: Cell,
    is_attackers_turn: bool,
    /// The ko threats that have been used.
    retakes: u8,
    /// Whether the attacker made a bent four by joining two chains. The defender could have played
    /// between them, so the attacker could not wait until the threats were gone.
    is_bent_four_hurried: bool,
    /// In a chase, the attacker's moves until only a ladder will do.
    pub(crate) slack: u16,
}

impl<const N: usize> Board<N> {
    pub(crate) fn mover(&self) -> usize {
        usize::from(self.is_attackers_turn)
    }

    pub(crate) fn key(&self) -> u64 {
        let mut key = u64::from(self.slack) << 32
            | u64::from(self.ko) << 16
            | u64::from(self.retakes) << 8
            | u64::from(self.is_bent_four_hurried) << 1
            | self.mover() as u64;
        for (index, bits) in [self.stones[0], self.stones[1], self.target].iter().enumerate() {
            let salted = |(place, word): (usize, &u64)| mix(word ^ mix((index * N + place) as u64));
            key = bits.0.iter().enumerate().map(salted).fold(key, u64::wrapping_add);
        }
        key
    }
}

/// What stays the same throughout a search.
#[derive(Clone, Debug)]
pub(crate) struct Arena<const N: usize> {
    pub(crate) window: Window,
    pub(crate) grid: Grid,
    pub(crate) aim: Aim,
    /// Every cell that is on the board.
    pub(crate) cells: Bits<N>,
    /// Where stones may be played and captured.
    pub(crate) region: Bits<N>,
    /// By side, the cells that make a chain safe if it has a stone on one.
    pub(crate) havens: [Bits<N>; 2],
    /// The first and second lines.
    pub(crate) lines: [Bits<N>; 2],
    bent_fours: Vec<Bits<N>>,
    /// By side, how often it may retake a ko at once, as if a threat had been answered.
    pub(crate) threats: [u8; 2],
}

impl<const N: usize> Arena<N> {
    /// The arena of a frame, and the position of `game` in it.
    pub(crate) fn new(game: &Go, frame: &Frame, window: Window) -> (Arena<N>, Board<N>) {
        let size = game.size();
        let line = |line: u8| {
            let height = |at: u8, lines: u8| at.min(lines - 1 - at);
            let is_on_line = |point: &Point| {
                height(point.column(), size.width()).min(height(point.row(), size.height())) == line
            };
            window.bits(size.points().iter().filter(is_on_line).collect())
        };
        let arena = Arena {
            window,
            grid: Grid { stride: u32::from(window.stride()) },
            aim: frame.aim,
            cells: window.bits(size.points()),
            region: window.bits(frame.region),
            havens: frame.havens.map(|haven| window.bits(haven)),
            lines: [line(0), line(1)],
            bent_fours: bent_fours(size)
                .map(|shape| window.bits(shape))
                .filter(|bits| bits.len() == 4)
                .collect(),
            threats: [0; 2],
        };
        let board = Board {
            stones: frame.stones.map(|stones| window.bits(stones)),
            target: window.bits(frame.target),
            ko: game.ko().and_then(|point| window.cell(point)).unwrap_or(PASS),
            last: PASS,
            is_attackers_turn: game.to_move() != frame.defender,
            retakes: 0,
            is_bent_four_hurried: false,
            slack: match frame.aim {
                Aim::Chase { liberties } => {
                    u16::from(liberties.saturating_sub(LADDER_LIBERTIES)) * MOVES_FOR_A_LIBERTY
                }
                _ => 0,
            },
        };
        (arena, board)
    }

    pub(crate) fn empty(&self, board: &Board<N>) -> Bits<N> {
        self.region - board.stones[0] - board.stones[1]
    }

    /// The stones of a side that can never be captured, by the frame's assumptions.
    pub(crate) fn safe(&self, board: &Board<N>, side: usize) -> Bits<N> {
        self.grid.flood(self.havens[side], board.stones[side])
    }

    pub(crate) fn threats_left(&self, board: &Board<N>, side: usize) -> u8 {
        match board.retakes {
            NO_MORE_THREATS if side == ATTACKER => self.threats[side].min(1),
            retakes => self.threats[side].saturating_sub(retakes),
        }
    }

    /// Whether the mover may not retake the ko.
    pub(crate) fn is_banned(&self, board: &Board<N>) -> bool {
        board.ko != PASS && self.threats_left(board, board.mover()) == 0
    }

    /// The chains of `stones` that hold any of `seeds` and have no stone in `air`.
    pub(crate) fn smothered(&self, seeds: Bits<N>, stones: Bits<N>, air: Bits<N>) -> Bits<N> {
        let (mut rest, mut found) = ((seeds & stones) - air, Bits::NONE);
        while rest.any() {
            let mut chain = rest.lowest();
            while !chain.meets(air) {
                let new = (self.grid.around(chain) & stones) - chain;
                if !new.any() {
                    found |= chain;
                    break;
                }
                chain |= new;
            }
            rest = rest - chain;
        }
        found
    }

    /// The stones that the mover captures by playing at an empty cell.
    pub(crate) fn captures(&self, board: &Board<N>, cell: Cell) -> Bits<N> {
        let (stone, other) = (Bits::of(cell), 1 - board.mover());
        let air = self.grid.around(self.empty(board) - stone) | self.havens[other];
        self.smothered(self.grid.around(stone), board.stones[other], air)
    }

    /// Whether an empty cell is suicide for the mover.
    pub(crate) fn is_suicide(&self, board: &Board<N>, cell: Cell) -> bool {
        let (stone, mover) = (Bits::of(cell), board.mover());
        let air = self.grid.around(self.empty(board) - stone) | self.havens[mover];
        self.smothered(stone, board.stones[mover] | stone, air).any()
            && !self.captures(board, cell).any()
    }

    /// Whether a cell is empty, in the region, and not suicide for the mover.
    pub(crate) fn is_playable(&self, board: &Board<N>, cell: Cell) -> bool {
        self.empty(board).has(cell) && !self.is_suicide(board, cell)
    }

    /// The position after a pass, or a move at an empty cell that is not suicide.
    pub(crate) fn play(&self, board: &Board<N>, cell: Cell) -> Board<N> {
        let mut next =
            Board { ko: PASS, last: cell, is_attackers_turn: !board.is_attackers_turn, ..*board };
        next.slack = board.slack.saturating_sub(u16::from(board.is_attackers_turn));
        if cell == PASS {
            return next;
        }
        let (stone, mover) = (Bits::of(cell), board.mover());
        next.stones[mover] |= stone;
        next.is_bent_four_hurried |= mover == ATTACKER && self.joins_a_bent_four(&next, cell);
        let captured = self.captures(board, cell);
        if !captured.any() {
            return next;
        }
        next.stones[1 - mover] = next.stones[1 - mover] - captured;
        if captured.meets(board.target) {
            next.target = if self.aim == Aim::Life { board.target - captured } else { Bits::NONE };
        }
        if cell == board.ko {
            next.retakes = board.retakes.wrapping_add(1);
        }
        let neighbours = self.grid.around(stone) & self.cells;
        match captured.len() {
            1 if !(neighbours - board.stones[1 - mover]).any() => {
                next.ko = captured.first().unwrap_or(PASS);
            }
            4 if mover == DEFENDER && self.bent_fours.contains(&captured) => {
                next.is_bent_four_hurried = false;
                if !board.is_bent_four_hurried {
                    next.retakes = NO_MORE_THREATS;
                }
            }
            _ => {}
        }
        next
    }

    /// Whether the attacker's stone at `cell` is one of the two inner stones of a bent four.
    fn joins_a_bent_four(&self, board: &Board<N>, cell: Cell) -> bool {
        let (stone, stones) = (Bits::of(cell), board.stones[ATTACKER]);
        self.bent_fours.iter().any(|&shape| {
            shape.has(cell)
                && (self.grid.around(stone) & shape).len() == 2
                && self.grid.flood(stone, stones) == shape
        })
    }
}

/// The eight places of the bent four in the corner.
fn bent_fours(size: Size) -> impl Iterator<Item = PointSet> {
    (0..8).map(move |image: u8| {
        let place = |(along, across): (u8, u8)| {
            let (column, row) = if image & 1 == 0 { (along, across) } else { (across, along) };
            let column =
                if image & 2 == 0 { column } else { (size.width() - 1).checked_sub(column)? };
            let row = if image & 4 == 0 { row } else { (size.height() - 1).checked_sub(row)? };
            Point::new(column, row)
        };
        [(0, 1), (0, 0), (1, 0), (2, 0)].into_iter().filter_map(place).collect()
    })
}
