//! The bare board, and its moves in batches.

use crate::Move;
use crate::rules::bits::{Bits, Wide};
use crate::rules::groups::Groups;

/// The checkers, as the side to move sees them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Board<S> {
    pub(crate) own: S,
    pub(crate) other: S,
    pub(crate) empty: S,
}

/// A board of either width.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum AnyBoard {
    Small(Board<u64>),
    Large(Board<Wide>),
}

/// Evaluates an expression, compiled once for each width, with the board of a game.
macro_rules! with_board {
    ($game:expr, |$board:ident| $body:expr) => {
        match &$game.board {
            $crate::rules::board::AnyBoard::Small($board) => $body,
            $crate::rules::board::AnyBoard::Large($board) => $body,
        }
    };
}
pub(crate) use with_board;

impl From<Board<u64>> for AnyBoard {
    #[inline(always)]
    fn from(board: Board<u64>) -> AnyBoard {
        AnyBoard::Small(board)
    }
}

impl From<Board<Wide>> for AnyBoard {
    #[inline(always)]
    fn from(board: Board<Wide>) -> AnyBoard {
        AnyBoard::Large(board)
    }
}

impl<S: Bits> Board<S> {
    /// The board after a checker goes from one square to another, or to none if it is removed.
    #[inline(always)]
    pub(crate) fn after(&self, from: S, to: S) -> Board<S> {
        Board { own: self.other, other: self.own ^ to ^ from, empty: self.empty ^ to ^ from }
    }

    #[inline(always)]
    pub(crate) fn after_move(&self, mv: Move) -> Board<S> {
        self.after(S::of(mv.from()), mv.to().map_or(S::EMPTY, S::of))
    }

    /// The legal moves, given the groups of the side to move.
    #[inline(always)]
    pub(crate) fn batches<'a>(&self, groups: &'a Groups<S>) -> Batches<'a, S> {
        Batches { groups, targets: self.empty & self.own.neighbours(), removable: self.own }
    }

    /// The size of the group of the mover's checker on `square`.
    pub(crate) fn group_size(&self, square: S) -> u32 {
        square.flood(self.own).count()
    }

    /// The size of the group that a checker would be in after a move.
    #[inline(always)]
    pub(crate) fn landing_size(&self, from: S, to: S) -> u32 {
        to.flood(self.own ^ from ^ to).count()
    }
}

/// All the moves to one square, or all the removals.
#[derive(Clone, Copy)]
pub(crate) struct Batch<S> {
    pub(crate) sources: S,
    /// The square moved to. It is empty for removals.
    pub(crate) to: S,
}

impl<S: Bits> Batch<S> {
    #[inline(always)]
    pub(crate) fn move_from(&self, index: u8) -> Move {
        let from = S::square(index);
        if self.to.is_empty() {
            Move::Remove(from)
        } else {
            Move::Shift { from, to: S::square(self.to.first()) }
        }
    }
}

/// The batches of a position, none of them empty.
pub(crate) struct Batches<'a, S> {
    groups: &'a Groups<S>,
    targets: S,
    /// Emptied as soon as a move is found.
    removable: S,
}

impl<S: Bits> Iterator for Batches<'_, S> {
    type Item = Batch<S>;

    #[inline(always)]
    fn next(&mut self) -> Option<Batch<S>> {
        while !self.targets.is_empty() {
            let to = self.targets.lowest();
            self.targets = self.targets ^ to;
            let sources = self.groups.sources(to);
            if !sources.is_empty() {
                self.removable = S::EMPTY;
                return Some(Batch { sources, to });
            }
        }
        let sources = std::mem::replace(&mut self.removable, S::EMPTY);
        (!sources.is_empty()).then_some(Batch { sources, to: S::EMPTY })
    }
}
