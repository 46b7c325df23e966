//! A position, and reading it through types.

use std::hash::{Hash, Hasher};

use crate::rules::bits::{Bits, Wide};
use crate::rules::board::{AnyBoard, Board, with_board};
use crate::{Colour, Rules, Square};

/// A position of Bounce.
///
/// ```
/// use parlour_bounce::{Bounce, Colour, Move, Rules};
/// use parlour_core::Game;
///
/// let mut game = Bounce::new(Rules::new().with_size(4)?);
/// let (from, to) = ("b1".parse()?, "a1".parse()?);
/// game.play(Move::Shift { from, to })?;
/// assert_eq!(game.checker_at(to), Some(Colour::Red));
/// assert_eq!(game.group_at(to).len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Bounce {
    pub(crate) board: AnyBoard,
    pub(crate) rules: Rules,
    pub(crate) to_move: Colour,
    /// Whether the side that has just moved has one group.
    pub(crate) is_over: bool,
}

impl Bounce {
    /// The start: a checkerboard of Red and Blue with the corners empty, and Red to move.
    pub fn new(rules: Rules) -> Bounce {
        let on_edge = |line: u8| line == 0 || line + 1 == rules.size();
        let checker_at = |square: Square| {
            let is_red = (square.file() + square.rank()) % 2 == 1;
            let colour = if is_red { Colour::Red } else { Colour::Blue };
            (!on_edge(square.file()) || !on_edge(square.rank())).then_some(colour)
        };
        Bounce::from_squares(rules, Colour::Red, checker_at)
    }

    /// The rules, which give the size of the board.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The colour to move, or that would be if the game were not over.
    #[inline]
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// The checker on a square. A square off the board holds none.
    pub fn checker_at(&self, square: Square) -> Option<Colour> {
        if !square.fits(self.rules.size()) {
            return None;
        }
        let (is_own, is_other) = with_board!(self, |board| {
            (board.own.meets(Bits::of(square)), board.other.meets(Bits::of(square)))
        });
        is_own.then_some(self.to_move).or(is_other.then_some(self.to_move.opponent()))
    }

    /// The squares of a colour's checkers, from `a1` along each rank.
    pub fn checkers(&self, colour: Colour) -> impl Iterator<Item = Square> {
        Square::all(self.rules.size()).filter(move |&at| self.checker_at(at) == Some(colour))
    }

    /// The squares of the group that has a checker on `square`. It is empty if the square is.
    pub fn group_at(&self, square: Square) -> Vec<Square> {
        fn group<S: Bits>(square: Square, checkers: S) -> Vec<Square> {
            S::of(square).flood(checkers).indices().map(S::square).collect()
        }
        let Some(colour) = self.checker_at(square) else {
            return Vec::new();
        };
        with_board!(self, |board| {
            group(square, if colour == self.to_move { board.own } else { board.other })
        })
    }

    /// A colour's groups, the largest first.
    pub fn groups(&self, colour: Colour) -> Vec<Vec<Square>> {
        let led_by = |square| Some(self.group_at(square)).filter(|group| group[0] == square);
        let mut groups: Vec<_> = self.checkers(colour).filter_map(led_by).collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups
    }

    /// The position with these checkers, among which each side has at least one.
    pub(crate) fn from_squares(
        rules: Rules,
        to_move: Colour,
        checker_at: impl Fn(Square) -> Option<Colour>,
    ) -> Bounce {
        let size = rules.size();
        let is_own = |square| checker_at(square).map(|colour| colour == to_move);
        if size <= 8 {
            Bounce::from_board(gather::<u64>(size, is_own), rules, to_move)
        } else {
            Bounce::from_board(gather::<Wide>(size, is_own), rules, to_move)
        }
    }

    #[inline(always)]
    pub(crate) fn from_board<S: Bits>(board: Board<S>, rules: Rules, to_move: Colour) -> Bounce
    where
        AnyBoard: From<Board<S>>,
    {
        let is_over = board.other.is_one_group();
        Bounce { board: board.into(), rules, to_move, is_over }
    }

    fn identity(&self) -> (AnyBoard, Colour) {
        (self.board, self.to_move)
    }
}

fn gather<S: Bits>(size: u8, is_own: impl Fn(Square) -> Option<bool>) -> Board<S> {
    let those = |wanted| {
        let squares = Square::all(size).filter(|&square| is_own(square) == wanted);
        squares.fold(S::EMPTY, |set, square| set | S::of(square))
    };
    Board { own: those(Some(true)), other: those(Some(false)), empty: those(None) }
}

impl Default for Bounce {
    fn default() -> Bounce {
        Bounce::new(Rules::new())
    }
}

impl PartialEq for Bounce {
    fn eq(&self, other: &Bounce) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Bounce {}

impl Hash for Bounce {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
