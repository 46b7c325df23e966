//! Moves: listing, checking and playing them.

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use parlour_core::{Error, Game, Outcome, PerfectInformation, Rng, Side, Status, stored_as_text};
use serde::{Deserialize, Serialize};

use crate::rules::board::squares;
use crate::rules::notation::Path;
use crate::rules::options::is_idle;
use crate::{Checkers, Rules, Square};

/// The four diagonal steps, as differences between bits.
pub(crate) const DIRECTIONS: [i32; 4] = [4, 5, -4, -5];

/// A piece stays on its own lattice of landing squares, which passes over nine squares.
pub(crate) const MOST_JUMPS: usize = 9;

const SQUARE_BITS: u32 = 6;
const SQUARE_FIELD: u32 = (1 << SQUARE_BITS) - 1;

/// A step, or a whole jump however many pieces it takes.
///
/// It prints as `11-15` or `10x17x26`, and with `{:#}` in chess coordinates. It is read from
/// its whole path; [`parse_move`](parlour_core::Notation::parse_move) also takes short forms.
///
/// ```
/// use parlour_checkers::{Move, Square};
///
/// let jump: Move = "10x17x26".parse()?;
/// assert_eq!(jump.captured().map(Square::number).collect::<Vec<_>>(), [14, 22]);
/// assert_eq!(format!("{jump:#}"), "e3xg5xe7");
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Move {
    /// From the lowest bit: the start, the end, and two bits for the direction of each jump,
    /// the last jump first.
    route: u32,
    /// Nothing is captured on the edge of the board, so 32 bits hold the set.
    captures: u32,
}

impl Move {
    /// The move along these squares, the first being where the piece stands.
    ///
    /// # Errors
    /// They make neither a step nor a series of jumps. Whether the move is legal in some
    /// position is for [`check`](Game::check) to say.
    pub fn along(path: &[Square]) -> Result<Move, Illegal> {
        let [from, landings @ ..] = path else {
            return Err(Illegal::NoDestination);
        };
        let direction = |from: Square, to: Square, length: i32| {
            DIRECTIONS
                .iter()
                .position(|step| from.bit() as i32 + length * step == to.bit() as i32)
        };
        match landings {
            [] => return Err(Illegal::NoDestination),
            &[to] if direction(*from, to, 1).is_some() => return Ok(Move::step(*from, to)),
            _ => {}
        }
        landings
            .iter()
            .try_fold(Move::step(*from, *from), |mv, &to| {
                let from = mv.to();
                let direction =
                    direction(from, to, 2).filter(|_| from.file().abs_diff(to.file()) == 2);
                let longer = mv.then_jump(direction.ok_or(Illegal::OutOfReach { from, to })?);
                if longer.captures == mv.captures {
                    return Err(Illegal::NothingToJump(between(from, to)));
                }
                Ok(longer)
            })
    }

    /// Where the piece starts.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_bit(self.route & SQUARE_FIELD)
    }

    /// Where the piece ends.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_bit(self.route >> SQUARE_BITS & SQUARE_FIELD)
    }

    /// Whether it captures.
    #[inline(always)]
    pub const fn is_jump(self) -> bool {
        self.captures != 0
    }

    /// The squares that the piece stands on in turn, from its start to its end.
    pub fn path(self) -> impl Iterator<Item = Square> {
        let landings = (0..self.jumps())
            .rev()
            .scan(self.from().bit(), move |bit, jump| {
                let direction = self.route >> (2 * SQUARE_BITS + 2 * jump) & 3;
                *bit = bit.wrapping_add_signed(2 * DIRECTIONS[direction as usize]);
                Some(Square::from_bit(*bit))
            });
        [self.from()]
            .into_iter()
            .chain(landings)
            .chain((!self.is_jump()).then_some(self.to()))
    }

    /// The squares of the pieces that it captures, in the order of their numbers.
    pub fn captured(self) -> impl Iterator<Item = Square> {
        squares(self.captures())
    }

    #[inline(always)]
    pub(crate) const fn step(from: Square, to: Square) -> Move {
        Move {
            route: from.bit() | to.bit() << SQUARE_BITS,
            captures: 0,
        }
    }

    /// This move with one more jump, in one of the [`DIRECTIONS`], which stays on the board.
    #[inline(always)]
    pub(crate) const fn then_jump(self, direction: usize) -> Move {
        let over = self.to().bit().wrapping_add_signed(DIRECTIONS[direction]);
        let to = over.wrapping_add_signed(DIRECTIONS[direction]);
        let directions = self.route >> (2 * SQUARE_BITS) << 2 | direction as u32;
        Move {
            route: self.from().bit() | (to | directions << SQUARE_BITS) << SQUARE_BITS,
            captures: self.captures | 1 << over,
        }
    }

    #[inline(always)]
    pub(crate) const fn captures(self) -> u64 {
        self.captures as u64
    }

    #[inline(always)]
    pub(crate) const fn jumps(self) -> u32 {
        self.captures.count_ones()
    }
}

/// The square that a jump passes over.
pub(crate) fn between(from: Square, to: Square) -> Square {
    Square::from_bit(u32::midpoint(from.bit(), to.bit()))
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.is_jump() { "x" } else { "-" };
        let style = |square| {
            if f.alternate() {
                format!("{square:#}")
            } else {
                format!("{square}")
            }
        };
        let squares: Vec<_> = self.path().map(style).collect();
        f.pad(&squares.join(separator))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move, Error> {
        Move::along(&text.parse::<Path>()?).map_err(Error::new)
    }
}

stored_as_text!(Move);

/// Why a move is refused. With `{:#}` the message names squares in chess coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegal {
    /// The game has ended.
    GameOver,
    /// The path has fewer than two squares.
    NoDestination,
    /// No step or jump leads from one square to the other.
    OutOfReach {
        /// Where the piece would be.
        from: Square,
        /// Where it cannot go from there.
        to: Square,
    },
    /// The start square is empty.
    NoPiece(Square),
    /// The piece on the start square is the opponent's.
    NotYours(Square),
    /// The man that starts on this square would go backward.
    Backward(Square),
    /// The piece would land on this square, which is taken.
    Occupied(Square),
    /// The piece would jump over this square, which holds no enemy.
    NothingToJump(Square),
    /// The move is a step, and there is a capture, such as this one.
    MustCapture(Move),
    /// The jump stops on this square, and can go on.
    Unfinished(Square),
    /// The jump goes on from this square, where the man is crowned.
    EndsAtCrowning(Square),
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut say = |before: &str, subject: &dyn fmt::Display, after: &str| {
            f.write_str(before)?;
            subject.fmt(f)?;
            f.write_str(after)
        };
        match self {
            Illegal::GameOver => say("the game is over", &"", ""),
            Illegal::NoDestination => say("a move needs a start and a destination", &"", ""),
            Illegal::OutOfReach { from, to } => {
                say("no step or jump leads from ", from, "")?;
                say(" to ", to, "")
            }
            Illegal::NoPiece(at) => say("there is no piece on ", at, ""),
            Illegal::NotYours(at) => say("the piece on ", at, " is the opponent's"),
            Illegal::Backward(at) => say("the man on ", at, " cannot go backward: only kings do"),
            Illegal::Occupied(at) => say("square ", at, " is occupied"),
            Illegal::NothingToJump(at) => say("there is no enemy piece to jump on ", at, ""),
            Illegal::MustCapture(jump) => say("capturing is compulsory, and ", jump, " captures"),
            Illegal::Unfinished(at) => say("the jump must go on from ", at, ""),
            Illegal::EndsAtCrowning(at) => say("the move ends on ", at, ", which crowns the man"),
        }
    }
}

impl std::error::Error for Illegal {}

impl Game for Checkers {
    type Move = Move;
    type Illegal = Illegal;

    const SIDES: &'static [&'static str] = &["black", "white"];

    #[inline(always)]
    fn status(&self) -> Status {
        if !self.board.can_move() {
            Status::Over(Outcome::Won(self.side().opponent()))
        } else if self.history.draw.is_some() {
            Status::Over(Outcome::Drawn)
        } else {
            Status::Turn(self.side())
        }
    }

    #[inline(always)]
    fn side(&self) -> Side {
        self.board.side.into()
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
        if self.history.draw.is_some() {
            0
        } else {
            self.board.count_moves() as usize
        }
    }

    #[inline]
    fn check(&self, mv: Move) -> Result<(), Illegal> {
        if self.status().is_over() {
            Err(Illegal::GameOver)
        } else {
            self.board.check(mv)
        }
    }

    #[inline(always)]
    fn play_unchecked(&mut self, mv: Move) {
        if self.rules.draw_rules() {
            self.history.record(&self.board, mv);
        }
        self.board = self.board.after(mv);
    }

    /// Most moves end the history, so the child seldom needs a copy of it.
    #[inline(always)]
    fn with_move_unchecked<T>(&mut self, mv: Move, look: impl FnOnce(&mut Checkers) -> T) -> T {
        let mut child = Checkers::on(self.board.after(mv), self.rules);
        if self.rules.draw_rules() && is_idle(&self.board, mv) {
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
        if self.rules.draw_rules() {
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
            if skip == usize::MAX {
                ControlFlow::Break(mv)
            } else {
                ControlFlow::Continue(())
            }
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
