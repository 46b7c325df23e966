//! Quick questions about liberties, for playouts and priors.

use arrayvec::ArrayVec;

use crate::rules::playout::board::{Board, Cell, EMPTY, STONE};

impl<const CELLS: usize> Board<CELLS> {
    /// The liberties that a stone of `colour` at `at` would leave its chain, counted up to
    /// `enough`, which is at most 4. Each captured neighbour counts as one.
    #[inline]
    pub(super) fn liberties_after(&self, at: usize, colour: Cell, enough: usize) -> usize {
        let mut found = ArrayVec::<usize, 4>::new();
        let around = Self::neighbours(at);
        for next in around {
            let cell = self.cell(next);
            if cell & EMPTY != 0 || cell & STONE & !colour != 0 && self.has_only(cell, at) {
                found.push(next);
            }
        }
        for cell in self.cells(around) {
            if cell & colour == 0 || self.has_only(cell, at) {
                continue;
            }
            for next in self.stones(cell).flat_map(Self::neighbours) {
                if found.len() >= enough {
                    return enough;
                }
                if self.cell(next) & EMPTY != 0 && next != at && !found.contains(&next) {
                    found.push(next);
                }
            }
        }
        found.len().min(enough)
    }

    /// The stones that the mover would capture at `at`. A chain touched twice counts twice.
    #[inline]
    pub(super) fn captures(&self, at: usize) -> usize {
        let falls = |&cell: &Cell| cell & STONE & !self.mover != 0 && self.has_only(cell, at);
        self.cells(Self::neighbours(at)).into_iter().filter(falls).map(|c| self.length(c)).sum()
    }

    /// Whether the mover's stone at `at` would be in atari, having captured nothing.
    #[inline]
    pub(super) fn is_self_atari(&self, at: usize) -> bool {
        self.liberties_after(at, self.mover, 2) < 2 && self.captures(at) == 0
    }

    /// Whether the chain that the mover would make at `at` is worth giving up: its capture
    /// leaves the captor one eye and no more. Other self-ataris break a seki or lose stones.
    pub(super) fn is_sacrifice(&self, at: usize) -> bool {
        let mut stones = ArrayVec::<usize, 5>::new();
        stones.push(at);
        let mut friends = self.cells(Self::neighbours(at)).into_iter();
        while let Some(cell) = friends.find(|cell| cell & self.mover != 0) {
            for stone in self.stones(cell) {
                if !stones.contains(&stone) && stones.try_push(stone).is_err() {
                    return false;
                }
            }
        }
        let (most, all) = stones.iter().fold((0, 0), |(most, all), &stone| {
            let links = Self::links(stone, &stones);
            (most.max(links), all + links)
        });
        // Either one stone touches all the others, or four of them make a square.
        let is_nakade = most + 1 == stones.len() || all == 2 * stones.len();
        is_nakade && (stones.len() == 1 || self.threatens_captors(at, &stones))
    }

    /// Whether giving up `stones`, by a move `at` one of them, presses the chains around them.
    /// A captor that has a liberty elsewhere has an eye there, or a way out to one.
    fn threatens_captors(&self, at: usize, stones: &[usize]) -> bool {
        let around = || stones.iter().flat_map(|&stone| Self::neighbours(stone));
        let Some(last) = around().find(|&next| next != at && self.cell(next) & EMPTY != 0) else {
            return false;
        };
        let is_enemy = |cell: &Cell| cell & STONE & !self.mover != 0;
        if stones.len() == 2 {
            // A throw-in of two stones needs no more than that it gives up no eye.
            let is_open = |cell: &Cell| is_enemy(cell) || cell & EMPTY != 0;
            return self.cells(Self::neighbours(last)).iter().any(is_open);
        }
        let is_pressed = |cell: Cell| {
            let two = || self.two_liberties(cell);
            self.has_only(cell, last)
                || two().is_some_and(|two| two.contains(&at) && two.contains(&last))
        };
        around().map(|next| self.cell(next)).filter(is_enemy).all(is_pressed)
    }

    /// The point that keeps the small empty space around `at` to one eye, if there is one.
    pub(super) fn vital_point(&self, at: usize) -> Option<usize> {
        let mut space = ArrayVec::<usize, 5>::new();
        space.push(at);
        let mut explored = 0;
        while let Some(&point) = space.get(explored) {
            for next in Self::neighbours(point) {
                if self.cell(next) & self.mover != 0 {
                    return None;
                }
                if self.cell(next) & EMPTY != 0 && !space.contains(&next) {
                    space.try_push(next).ok()?;
                }
            }
            explored += 1;
        }
        let links = |&point: &usize| Self::links(point, &space);
        let is_bulky = space.len() == 5 && space.iter().map(links).sum::<usize>() == 10;
        let wanted = if is_bulky { 3 } else { (space.len() - 1).max(2) };
        space.iter().copied().find(|point| links(point) == wanted)
    }

    fn links(point: usize, points: &[usize]) -> usize {
        Self::neighbours(point).iter().filter(|next| points.contains(next)).count()
    }

    /// The points that capture a neighbour of the mover's chain in `cell`.
    #[inline]
    pub(super) fn counter_captures(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let around = self.stones(cell).flat_map(Self::neighbours).map(|next| self.cell(next));
        around.filter(|next| next & STONE & !self.mover != 0).filter_map(|c| self.last_liberty(c))
    }
}
