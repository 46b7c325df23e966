//! The game: a board, its rules and its history.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::rules::board::Board;
use crate::rules::history::History;
use crate::{Colour, Draw, Piece, Rules, Square};

/// A position of checkers, with the history that the draw rules need.
///
/// It prints as PDN's FEN, and is read from it. Build other positions with a [`Setup`](crate::Setup).
///
/// ```
/// use parlour_checkers::{Checkers, Illegal, Piece, Colour};
/// use parlour_core::{Game, Notation};
///
/// let mut game = Checkers::default();
/// game.play_line(["11-15", "22-18"])?;
/// assert_eq!(game.piece_at("18".parse()?), Some(Piece::Man(Colour::White)));
/// assert_eq!(game.play("9-13".parse()?), Err(Illegal::MustCapture("15x22".parse()?)));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Checkers {
    pub(crate) board: Board,
    pub(crate) rules: Rules,
    pub(crate) history: History,
}

impl Default for Checkers {
    fn default() -> Checkers {
        Checkers::new(Rules::new())
    }
}

impl Checkers {
    /// The standard start.
    #[inline]
    pub fn new(rules: Rules) -> Checkers {
        Checkers::on(Board::START, rules)
    }

    #[inline]
    pub(crate) fn on(board: Board, rules: Rules) -> Checkers {
        Checkers { board, rules, history: History::NEW }
    }

    /// The rule options.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The colour that is to move, or would be if the game were not over.
    #[inline]
    pub fn to_move(&self) -> Colour {
        self.board.side
    }

    /// What stands on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// The pieces, in the order of their squares.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + use<> {
        self.board.pieces()
    }

    /// Whether the side to move has a capture, and so must make one.
    #[inline]
    pub fn must_capture(&self) -> bool {
        self.history.draw.is_none() && self.board.can_jump()
    }

    /// Why the game is drawn, if it is.
    pub fn draw(&self) -> Option<Draw> {
        self.history.draw.filter(|_| self.board.can_move())
    }
}

/// Positions are equal when their pieces, side to move and rules are, whatever their history.
impl PartialEq for Checkers {
    fn eq(&self, other: &Checkers) -> bool {
        (self.board, self.rules) == (other.board, other.rules)
    }
}

impl Eq for Checkers {}

impl Hash for Checkers {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.board, self.rules).hash(state);
    }
}

impl fmt::Debug for Checkers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Checkers").field(&self.to_string()).field(&self.rules).finish()
    }
}
