//! Why a position may be refused.

use serde::Serialize;

use crate::Square;

/// The highest limit on captures that can be set.
pub(crate) const MOST_CAPTURES: u8 = 31;

/// Why a position, or a part of one, is refused.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// The board is too small or too large.
    #[error("a board has 4 to 8 files and 4 to 8 ranks, as in 2R1/1Q2/P3/3N, not {width}×{height}")]
    Size {
        /// Its files.
        width: usize,
        /// Its ranks.
        height: usize,
    },
    /// The ranks differ in length.
    #[error("rank {rank} has {found} squares, but the top rank has {width}")]
    RankLength {
        /// The rank, from 1 at the bottom.
        rank: usize,
        /// Its squares.
        found: usize,
        /// The squares of the top rank.
        width: usize,
    },
    /// A character stands for neither a piece nor empty squares.
    #[error("rank {rank} holds {found:?}; use K, Q, R, B, N, P, and 1 to 8 for empty squares")]
    Character {
        /// The rank, from 1 at the bottom.
        rank: usize,
        /// The character.
        found: char,
    },
    /// A piece stands off the board.
    #[error("{0} is off the board")]
    OffBoard(Square),
    /// The board is empty.
    #[error("the board has no pieces")]
    NoPieces,
    /// The rules' limit on captures is 0, or too high.
    #[error("the limit on captures must be from 1 to {MOST_CAPTURES}, not {0}")]
    CaptureLimit(u8),
    /// This text does not give the captures that one more piece has made.
    #[error("\"{0}\" does not give one more piece's captures; write them as in b4=1,c2=2")]
    CapturesText(String),
    /// Captures are given for an empty square.
    #[error("captures are given for {0}, which is empty")]
    CapturesOfNothing(Square),
    /// Captures are given, but the rules do not limit them.
    #[error("captures are given for {0}, but the option captures sets no limit")]
    CapturesUnlimited(Square),
    /// A piece has made more captures than the rules allow.
    #[error("the piece on {0} has made more captures than the limit")]
    TooManyCaptures(Square),
}
