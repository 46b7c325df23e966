//! The bare position, as bitboards.

use serde::{Deserialize, Serialize};

use crate::rules::bitboard::{SQUARES, crowning_row, squares, turned};
use crate::{Colour, Move, Piece, Square};

pub(crate) const MOST_PIECES: u32 = 12;

/// Why a position is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// Two pieces are put on this square.
    #[error("square {0} is given twice")]
    Twice(Square),
    /// A man stands on this square of its last row.
    #[error("the man on {0} is on its last row, where it would have been crowned a king")]
    Uncrowned(Square),
    /// This side has more than twelve pieces.
    #[error("{0} has more than {MOST_PIECES} pieces")]
    TooMany(Colour),
    /// There are no pieces.
    #[error("the board is empty")]
    Empty,
}

/// The pieces of one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Army {
    /// Men and kings.
    pub(crate) pieces: u64,
    pub(crate) kings: u64,
}

impl Army {
    #[inline(always)]
    pub(crate) const fn men(self) -> u64 {
        self.pieces & !self.kings
    }

    #[inline(always)]
    pub(crate) const fn without(self, squares: u64) -> Army {
        Army { pieces: self.pieces & !squares, kings: self.kings & !squares }
    }

    #[inline(always)]
    const fn turned(self) -> Army {
        Army { pieces: turned(self.pieces), kings: turned(self.kings) }
    }
}

/// The pieces and the side to move, with no history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    /// The pieces of the side to move.
    pub(crate) own: Army,
    pub(crate) enemy: Army,
    pub(crate) side: Colour,
}

impl Board {
    pub(crate) const START: Board = Board {
        own: Army { pieces: SQUARES & 0x1FFF, kings: 0 },
        enemy: Army { pieces: turned(SQUARES & 0x1FFF), kings: 0 },
        side: Colour::Black,
    };

    pub(crate) fn empty(side: Colour) -> Board {
        Board { own: Army::default(), enemy: Army::default(), side }
    }

    /// A board on which the rules can be played.
    pub(crate) fn validated(
        pieces: impl IntoIterator<Item = (Square, Piece)>,
        side: Colour,
    ) -> Result<Board, Invalid> {
        let mut board = Board::empty(side);
        for (square, piece) in pieces {
            if board.piece_at(square).is_some() {
                return Err(Invalid::Twice(square));
            }
            if !piece.is_king() && square.mask() & crowning_row(piece.colour()) != 0 {
                return Err(Invalid::Uncrowned(square));
            }
            board.put(square, Some(piece));
        }
        let is_too_large = |&side: &Colour| board.army(side).pieces.count_ones() > MOST_PIECES;
        match Colour::BOTH.into_iter().find(is_too_large) {
            Some(side) => Err(Invalid::TooMany(side)),
            None if board.occupied() == 0 => Err(Invalid::Empty),
            None => Ok(board),
        }
    }

    pub(crate) fn put(&mut self, square: Square, piece: Option<Piece>) {
        self.own = self.own.without(square.mask());
        self.enemy = self.enemy.without(square.mask());
        if let Some(piece) = piece {
            let army = if piece.colour() == self.side { &mut self.own } else { &mut self.enemy };
            army.pieces |= square.mask();
            army.kings |= if piece.is_king() { square.mask() } else { 0 };
        }
    }

    #[inline(always)]
    pub(crate) fn army(&self, side: Colour) -> Army {
        if side == self.side { self.own } else { self.enemy }
    }

    #[inline(always)]
    pub(crate) const fn occupied(&self) -> u64 {
        self.own.pieces | self.enemy.pieces
    }

    #[inline(always)]
    pub(crate) const fn vacant(&self) -> u64 {
        SQUARES & !self.occupied()
    }

    pub(crate) fn piece_at(&self, square: Square) -> Option<Piece> {
        let holds = |set: u64| set & square.mask() != 0;
        let side = Colour::BOTH.into_iter().find(|&side| holds(self.army(side).pieces))?;
        Some(if holds(self.army(side).kings) { Piece::King(side) } else { Piece::Man(side) })
    }

    pub(crate) fn pieces(self) -> impl Iterator<Item = (Square, Piece)> {
        squares(self.occupied()).filter_map(move |square| Some((square, self.piece_at(square)?)))
    }

    /// The board after a legal move.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Board {
        self.after_masks(mv.from().mask(), mv.to().mask(), mv.captures())
    }

    #[inline(always)]
    pub(crate) fn after_masks(&self, from: u64, to: u64, captures: u64) -> Board {
        let crowned = if self.own.men() & from == 0 { to } else { to & crowning_row(self.side) };
        let moved =
            Army { pieces: self.own.pieces ^ from ^ to, kings: self.own.kings & !from | crowned };
        Board { own: self.enemy.without(captures), enemy: moved, side: self.side.opponent() }
    }

    /// The same pieces, with the other side to move.
    #[inline(always)]
    pub(crate) const fn passed(&self) -> Board {
        Board { own: self.enemy, enemy: self.own, side: self.side.opponent() }
    }

    /// The same game with Black to move: turned round and recoloured if it is White's turn.
    #[inline(always)]
    pub(crate) const fn for_black(&self) -> Board {
        match self.side {
            Colour::Black => *self,
            Colour::White => {
                Board { own: self.own.turned(), enemy: self.enemy.turned(), side: Colour::Black }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        // Each product folds its high half into its low one, so every bit reaches every other.
        let fold = |set: u64, factor: u64| {
            let product = u128::from(set) * u128::from(factor);
            product as u64 ^ (product >> 64) as u64
        };
        let kings = self.own.kings | self.enemy.kings | (self.side.index() as u64) << 35;
        let own = fold(self.own.pieces | kings << 35, 0x9E37_79B9_7F4A_7C15);
        let enemy = fold(self.enemy.pieces | kings >> 29 << 35, 0xC2B2_AE3D_27D4_EB4F);
        own.wrapping_add(enemy.rotate_left(29))
    }
}
