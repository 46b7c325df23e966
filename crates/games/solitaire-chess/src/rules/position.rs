//! A position, and reading it through types.

use std::hash::{Hash, Hasher};

use crate::rules::large::Large;
use crate::rules::small::{Small, cell_of, square_of};
use crate::rules::square::{ones, squares};
use crate::{Piece, Rules, Square};

/// A position of Solitaire Chess. Read one from text, or build one with a [`Setup`](crate::Setup).
///
/// ```
/// use parlour_core::Game;
/// use parlour_solitaire_chess::{Move, Piece, SolitaireChess};
///
/// let mut game: SolitaireChess = "2R1/1Q2/P3/3N".parse()?;
/// let (from, to) = ("a2".parse()?, "b3".parse()?);
/// game.play(Move { from, to })?;
/// assert_eq!(game.piece_at(to), Some(Piece::Pawn));
/// assert_eq!(game.piece_count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct SolitaireChess {
    pub(crate) board: Board,
    pub(crate) rules: Rules,
}

/// The usual game has a board of its own, which is several times faster.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Board {
    Small(Small),
    Large { pieces: Large, width: u8, height: u8 },
}

impl SolitaireChess {
    /// The options that it is played under.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of files.
    #[inline]
    pub fn width(&self) -> u8 {
        if let Board::Large { width, .. } = self.board { width } else { 4 }
    }

    /// The number of ranks.
    #[inline]
    pub fn height(&self) -> u8 {
        if let Board::Large { height, .. } = self.board { height } else { 4 }
    }

    /// The piece on a square. A square off the board holds none.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        match &self.board {
            _ if !self.has(square) => None,
            Board::Small(small) => small.piece(cell_of(square)),
            Board::Large { pieces, .. } => Piece::from_code(pieces.code(square)),
        }
    }

    /// The pieces and their squares, from `a1` along each rank.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        squares(self.occupied()).filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The number of pieces. One is a win.
    #[inline(always)]
    pub fn piece_count(&self) -> usize {
        match &self.board {
            Board::Small(small) => small.occupied.count_ones() as usize,
            Board::Large { pieces, .. } => pieces.occupied.count_ones() as usize,
        }
    }

    /// How many more captures the piece on a square may make, if there is one and the rules
    /// limit that.
    pub fn captures_left(&self, square: Square) -> Option<u8> {
        let Board::Large { pieces, .. } = &self.board else {
            return None;
        };
        self.rules.captures().and(self.piece_at(square)).map(|_| pieces.captures_left(square))
    }

    #[inline(always)]
    pub(crate) fn on(board: Board, rules: Rules) -> SolitaireChess {
        SolitaireChess { board, rules }
    }

    /// The captures are counted only where they are limited.
    pub(crate) fn captures_made(&self, square: Square) -> u8 {
        self.rules.captures().zip(self.captures_left(square)).map_or(0, |(all, left)| all - left)
    }

    #[inline]
    pub(crate) fn has(&self, square: Square) -> bool {
        square.file() < self.width() && square.rank() < self.height()
    }

    pub(crate) fn occupied(&self) -> u64 {
        match &self.board {
            Board::Small(small) => ones(small.occupied.into()).map(|c| square_of(c).bit()).sum(),
            Board::Large { pieces, .. } => pieces.occupied,
        }
    }
}

impl PartialEq for SolitaireChess {
    fn eq(&self, other: &SolitaireChess) -> bool {
        self.board == other.board && self.rules == other.rules
    }
}

impl Eq for SolitaireChess {}

impl Hash for SolitaireChess {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(match &self.board {
            Board::Small(small) => small.codes,
            Board::Large { pieces, .. } => pieces.key,
        });
    }
}
