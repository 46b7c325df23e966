//! The pieces, and how they move.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Square;

/// A kind of piece. There are no colours: any piece may capture any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Piece {
    /// Captures one square in any direction.
    King,
    /// Captures along ranks, files and diagonals.
    Queen,
    /// Captures along ranks and files.
    Rook,
    /// Captures along diagonals.
    Bishop,
    /// Captures by a jump of two squares and one.
    Knight,
    /// Captures one square diagonally upward, and never promotes.
    Pawn,
}

impl Piece {
    /// Every kind.
    pub const ALL: [Piece; 6] =
        [Piece::King, Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn];

    /// How many of this kind the ten-piece set has.
    pub const fn in_set(self) -> usize {
        if matches!(self, Piece::King | Piece::Queen) { 1 } else { 2 }
    }

    /// Its letter, one of `KQRBNP`.
    pub const fn letter(self) -> char {
        b"KQRBNP"[self as usize] as char
    }

    /// The piece with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Piece> {
        Piece::ALL.into_iter().find(|piece| piece.letter().eq_ignore_ascii_case(&letter))
    }

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    /// Whether it could capture from one square on another, with nothing in the way.
    pub const fn reaches(self, from: Square, to: Square) -> bool {
        let (across, along) = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
        let is_straight = (across == 0) != (along == 0);
        let is_diagonal = across == along && across > 0;
        match self {
            Piece::King => (is_straight || is_diagonal) && across <= 1 && along <= 1,
            Piece::Queen => is_straight || is_diagonal,
            Piece::Rook => is_straight,
            Piece::Bishop => is_diagonal,
            Piece::Knight => across * along == 2,
            Piece::Pawn => across == 1 && to.rank() == from.rank() + 1,
        }
    }

    /// The number that stands for it on a board, where 0 is an empty square.
    #[inline(always)]
    pub(crate) const fn code(self) -> u8 {
        self as u8 + 1
    }

    #[inline]
    pub(crate) fn from_code(code: u8) -> Option<Piece> {
        Piece::ALL.get(usize::from(code.checked_sub(1)?)).copied()
    }
}

pub(crate) const NAMES: [&str; 6] = ["king", "queen", "rook", "bishop", "knight", "pawn"];

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The squares strictly between two that share a rank, a file or a diagonal, and otherwise none.
pub(crate) const fn between(from: Square, to: Square) -> u64 {
    if !Piece::Queen.reaches(from, to) {
        return 0;
    }
    let across = (to.file() as isize - from.file() as isize).signum();
    let along = (to.rank() as isize - from.rank() as isize).signum();
    let step = along * 8 + across;
    let (mut path, mut index) = (0, from.index() as isize + step);
    while index != to.index() as isize {
        path |= 1 << index;
        index += step;
    }
    path
}
