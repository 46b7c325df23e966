//! Building a position, and why one may be refused.

use std::collections::BTreeMap;

use crate::rules::large::Large;
use crate::rules::position::Board;
use crate::rules::small::{Small, cell_of};
use crate::{KingRule, Piece, Rules, SolitaireChess, Square};

/// Why a position, or a part of one, is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    /// This text names no square.
    #[error("\"{0}\" is not a square, such as d2")]
    Square(String),
    /// A piece stands off the board.
    #[error("{0} is off the board")]
    OffBoard(Square),
    /// The board is empty.
    #[error("the board has no pieces")]
    NoPieces,
    /// The rules' limit on captures is 0, or too high.
    #[error("the limit on captures must be from 1 to {most}, not {0}", most = Rules::MOST_CAPTURES)]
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

/// Pieces on a board, which need not be a possible position until it is [built](Setup::build).
///
/// ```
/// use parlour_solitaire_chess::{Piece, Rules, Setup};
///
/// let setup = Setup::new().with_size(5, 4).with_rules(Rules::SOLO_CHESS);
/// let game = setup.with("a1".parse()?, Piece::King).with("e4".parse()?, Piece::Pawn).build()?;
/// assert_eq!(game.to_string(), "4P/5/5/K4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub(crate) width: u8,
    pub(crate) height: u8,
    pub(crate) rules: Rules,
    pub(crate) pieces: BTreeMap<Square, Piece>,
    made: BTreeMap<Square, u8>,
}

impl Setup {
    /// An empty 4×4 board, under the default rules.
    pub fn new() -> Setup {
        let (pieces, made) = Default::default();
        Setup {
            width: 4,
            height: 4,
            rules: Rules::new(),
            pieces,
            made,
        }
    }

    /// Sets the number of files and of ranks, each from 4 to 8.
    #[must_use]
    pub fn with_size(self, width: u8, height: u8) -> Setup {
        Setup {
            width,
            height,
            ..self
        }
    }

    /// Sets the rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Setup {
        Setup { rules, ..self }
    }

    /// Puts a piece that has made no captures on a square, in place of any that is there.
    #[must_use]
    pub fn with(self, square: Square, piece: Piece) -> Setup {
        let mut setup = self.without(square);
        setup.pieces.insert(square, piece);
        setup
    }

    /// Empties a square.
    #[must_use]
    pub fn without(mut self, square: Square) -> Setup {
        self.pieces.remove(&square);
        self.with_captures_made(square, 0)
    }

    /// Sets the captures that the piece on a square has made, under rules that limit them.
    #[must_use]
    pub fn with_captures_made(mut self, square: Square, captures: u8) -> Setup {
        match captures {
            0 => self.made.remove(&square),
            _ => self.made.insert(square, captures),
        };
        self
    }

    /// The position.
    ///
    /// # Errors
    /// The size is out of range, there is no piece, a piece is off the board, or the captures
    /// made do not fit the pieces and the rules.
    pub fn build(&self) -> Result<SolitaireChess, Invalid> {
        self.validate()?;
        let Setup {
            width,
            height,
            rules,
            ..
        } = *self;
        let is_prey = |piece| piece != Piece::King || rules.king() == KingRule::Capturable;
        if (width, height, rules.captures()) == (4, 4, None) {
            let add = |small: Small, (&at, &piece)| small.with(cell_of(at), piece, is_prey(piece));
            let board = Board::Small(self.pieces.iter().fold(Small::EMPTY, add));
            return Ok(SolitaireChess::on(board, rules));
        }
        let mut pieces = Large::EMPTY;
        for (&square, &piece) in &self.pieces {
            let left = rules
                .captures()
                .map(|all| all - self.made.get(&square).unwrap_or(&0));
            pieces.put(square, piece, is_prey(piece), left);
        }
        Ok(SolitaireChess::on(
            Board::Large {
                pieces,
                width,
                height,
            },
            rules,
        ))
    }

    pub(crate) fn on_board(&self, square: Square) -> Result<Square, Invalid> {
        let fits = square.file() < self.width && square.rank() < self.height;
        fits.then_some(square).ok_or(Invalid::OffBoard(square))
    }

    fn validate(&self) -> Result<(), Invalid> {
        check_size(self.width.into(), self.height.into())?;
        let limit = self.rules.captures();
        self.pieces
            .keys()
            .try_for_each(|&square| self.on_board(square).map(drop))?;
        for (&square, &made) in &self.made {
            self.pieces
                .get(&square)
                .ok_or(Invalid::CapturesOfNothing(square))?;
            if made > limit.ok_or(Invalid::CapturesUnlimited(square))? {
                return Err(Invalid::TooManyCaptures(square));
            }
        }
        if self.pieces.is_empty() {
            Err(Invalid::NoPieces)
        } else {
            Ok(())
        }
    }
}

impl Default for Setup {
    fn default() -> Setup {
        Setup::new()
    }
}

pub(crate) fn check_size(width: usize, height: usize) -> Result<(), Invalid> {
    let fits = (4..=8).contains(&width) && (4..=8).contains(&height);
    fits.then_some(()).ok_or(Invalid::Size { width, height })
}
