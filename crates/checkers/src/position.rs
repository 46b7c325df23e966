//! The game: a board, its rules and its history.

use std::fmt;
use std::ops::ControlFlow;

use parlour_core::{Game, Outcome, PerfectInformation, Rng, Side, Status, side_name};

use crate::board::{Board, MOST_PIECES};
use crate::moves::between;
use crate::rules::{History, is_idle};
use crate::{Change, Draw, Illegal, Move, Piece, Rules, Square};

/// A position of checkers, with the history that the draw rules need.
///
/// It prints as PDN's FEN, and is read from it.
///
/// ```
/// use parlour_checkers::{Checkers, Illegal, Piece, WHITE};
/// use parlour_core::{Game, Notation};
///
/// let mut game = Checkers::default();
/// game.play_line(["11-15", "22-18"])?;
/// assert_eq!(game.piece_at("18".parse()?), Some(Piece::Man(WHITE)));
/// assert_eq!(game.play("9-13".parse()?), Err(Illegal::MustCapture("15x22".parse()?)));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Checkers {
    pub(crate) board: Board,
    rules: Rules,
    pub(crate) history: History,
}

/// Why a position is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// Two pieces are put on this square.
    #[error("square {0} is given twice")]
    Twice(Square),
    /// A man stands on this square of its last row.
    #[error("the man on {0} is on its last row, where it would have been crowned a king")]
    Uncrowned(Square),
    /// This side has more than twelve pieces.
    #[error("{} has more than {MOST_PIECES} pieces", side_name::<Checkers>(*.0))]
    TooMany(Side),
    /// There are no pieces.
    #[error("the board is empty")]
    Empty,
}

impl Default for Checkers {
    fn default() -> Checkers {
        Checkers::new(Rules::default())
    }
}

impl Checkers {
    /// The standard start.
    #[inline]
    pub fn new(rules: Rules) -> Checkers {
        Checkers::on(Board::START, rules)
    }

    /// A position with these pieces, and `side` to move.
    ///
    /// ```
    /// use parlour_checkers::{BLACK, Checkers, Piece, Rules, WHITE};
    ///
    /// let pieces = [("10".parse()?, Piece::King(BLACK)), ("30".parse()?, Piece::Man(WHITE))];
    /// let game = Checkers::from_pieces(pieces, WHITE, Rules::default())?;
    /// assert_eq!(game.to_string(), "W:W30:BK10");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Why the position is not possible.
    pub fn from_pieces(
        pieces: impl IntoIterator<Item = (Square, Piece)>,
        side: Side,
        rules: Rules,
    ) -> Result<Checkers, Invalid> {
        Ok(Checkers::on(Board::validated(pieces, side)?, rules))
    }

    #[inline]
    pub(crate) fn on(board: Board, rules: Rules) -> Checkers {
        Checkers { board, rules, history: History::NEW }
    }

    /// The rule options.
    pub fn rules(&self) -> Rules {
        self.rules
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

    /// What a move would do, in the order that it happens.
    ///
    /// # Errors
    /// The rule that the move breaks.
    pub fn changes(&self, mv: Move) -> Result<Vec<Change>, Illegal> {
        self.check(mv)?;
        let mut changes = Vec::new();
        for (from, to) in mv.path().zip(mv.path().skip(1)) {
            changes.push(Change::Moved { from, to });
            let jumped = mv.is_jump().then(|| between(from, to));
            changes.extend(jumped.and_then(|at| Some(Change::Captured(at, self.piece_at(at)?))));
        }
        if self.board.after(mv).piece_at(mv.to()) != self.piece_at(mv.from()) {
            changes.push(Change::Crowned(mv.to()));
        }
        Ok(changes)
    }
}

impl Game for Checkers {
    type Move = Move;
    type Illegal = Illegal;

    const SIDES: &'static [&'static str] = &["black", "white"];

    #[inline(always)]
    fn status(&self) -> Status {
        if !self.board.can_move() {
            Status::Over(Outcome::Won(self.board.side.opponent()))
        } else if self.history.draw.is_some() {
            Status::Over(Outcome::Drawn)
        } else {
            Status::Turn(self.board.side)
        }
    }

    #[inline(always)]
    fn side(&self) -> Side {
        self.board.side
    }

    #[inline(always)]
    fn visit_moves<B>(&self, mut visit: impl FnMut(Move) -> ControlFlow<B>) -> ControlFlow<B> {
        if self.history.draw.is_some() {
            return ControlFlow::Continue(());
        }
        self.board.visit_successors(
            #[inline(always)]
            |mv, _| visit(mv),
        )
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.history.draw.is_some() { 0 } else { self.board.count_moves() as usize }
    }

    #[inline]
    fn check(&self, mv: Move) -> Result<(), Illegal> {
        if self.status().is_over() { Err(Illegal::GameOver) } else { self.board.check(mv) }
    }

    #[inline(always)]
    fn play_unchecked(&mut self, mv: Move) {
        if self.rules.has_draw_rules() {
            self.history.record(&self.board, mv);
        }
        self.board = self.board.after(mv);
    }

    /// Most moves end the history, so the child seldom needs a copy of it.
    #[inline(always)]
    fn with_move_unchecked<T>(&mut self, mv: Move, look: impl FnOnce(&mut Checkers) -> T) -> T {
        let mut child = Checkers::on(self.board.after(mv), self.rules);
        if self.rules.has_draw_rules() && is_idle(&self.board, mv) {
            child.history.clone_from(&self.history);
            child.history.record(&self.board, mv);
        }
        look(&mut child)
    }

    #[inline(always)]
    fn visit_children<B>(
        &mut self,
        mut visit: impl FnMut(Move, &mut Checkers) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.rules.has_draw_rules() {
            return self.visit_moves(|mv| self.clone().with_move_unchecked(mv, |to| visit(mv, to)));
        }
        // With no history to keep, one position serves for all the children.
        let mut child = Checkers::new(Rules::NO_DRAWS);
        self.board.visit_successors(
            #[inline(always)]
            |mv, board| {
                child.board = board;
                visit(mv, &mut child)
            },
        )
    }

    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        let count = self.count_moves();
        let mut skip = (count > 0).then(|| rng.index(count))?;
        if !self.board.can_jump() {
            let links = (0..skip).fold(self.board.step_links(), |links, _| links & (links - 1));
            return Some(self.board.step_along(links.trailing_zeros()).0);
        }
        let pick = |mv| {
            skip = skip.wrapping_sub(1);
            if skip == usize::MAX { ControlFlow::Break(mv) } else { ControlFlow::Continue(()) }
        };
        self.visit_moves(pick).break_value()
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key()
    }

    #[inline]
    fn waive_claims(&mut self) {
        *self = Checkers::on(self.board, Rules::NO_DRAWS);
    }
}

impl PerfectInformation for Checkers {}

/// Positions are equal when their pieces, side to move and rules are, whatever their history.
impl PartialEq for Checkers {
    fn eq(&self, other: &Checkers) -> bool {
        (self.board, self.rules) == (other.board, other.rules)
    }
}

impl Eq for Checkers {}

impl fmt::Debug for Checkers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Checkers").field(&self.to_string()).field(&self.rules).finish()
    }
}
