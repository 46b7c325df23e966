//! Building a position.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::large::Large;
use crate::rules::position::Board;
use crate::rules::small::{Small, cell_of};
use crate::{Invalid, KingRule, Piece, Rules, SolitaireChess, Square};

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
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
        Setup { width: 4, height: 4, rules: Rules::new(), pieces, made }
    }

    /// Sets the number of files and of ranks, each from 4 to 8.
    #[must_use]
    pub fn with_size(self, width: u8, height: u8) -> Setup {
        Setup { width, height, ..self }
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
        let Setup { width, height, rules, .. } = *self;
        let is_prey = |piece| piece != Piece::King || rules.king() == KingRule::Capturable;
        if (width, height, rules.captures()) == (4, 4, None) {
            let add = |small: Small, (&at, &piece)| small.with(cell_of(at), piece, is_prey(piece));
            let board = Board::Small(self.pieces.iter().fold(Small::EMPTY, add));
            return Ok(SolitaireChess::on(board, rules));
        }
        let mut pieces = Large::EMPTY;
        for (&square, &piece) in &self.pieces {
            let left = rules.captures().map(|all| all - self.made.get(&square).unwrap_or(&0));
            pieces.put(square, piece, is_prey(piece), left);
        }
        Ok(SolitaireChess::on(Board::Large { pieces, width, height }, rules))
    }

    pub(crate) fn on_board(&self, square: Square) -> Result<Square, Invalid> {
        let fits = square.file() < self.width && square.rank() < self.height;
        fits.then_some(square).ok_or(Invalid::OffBoard(square))
    }

    fn validate(&self) -> Result<(), Invalid> {
        check_size(self.width.into(), self.height.into())?;
        let limit = self.rules.captures();
        self.pieces.keys().try_for_each(|&square| self.on_board(square).map(drop))?;
        for (&square, &made) in &self.made {
            self.pieces.get(&square).ok_or(Invalid::CapturesOfNothing(square))?;
            if made > limit.ok_or(Invalid::CapturesUnlimited(square))? {
                return Err(Invalid::TooManyCaptures(square));
            }
        }
        if self.pieces.is_empty() { Err(Invalid::NoPieces) } else { Ok(()) }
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

impl SolitaireChess {
    /// The position as a set-up, to change and build again.
    pub fn to_setup(&self) -> Setup {
        let empty = Setup::new().with_size(self.width(), self.height()).with_rules(self.rules);
        self.pieces().fold(empty, |setup, (square, piece)| {
            setup.with(square, piece).with_captures_made(square, self.captures_made(square))
        })
    }
}
