//! A move, and why one may be refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Square;
use crate::rules::bitboard::squares;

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
    /// position is for [`check`](parlour_core::Game::check) to say.
    pub fn along(path: &[Square]) -> Result<Move, Illegal> {
        let [from, landings @ ..] = path else {
            return Err(Illegal::NoDestination);
        };
        let direction = |from: Square, to: Square, length: i32| {
            DIRECTIONS.iter().position(|step| from.bit() as i32 + length * step == to.bit() as i32)
        };
        match landings {
            [] => return Err(Illegal::NoDestination),
            &[to] if direction(*from, to, 1).is_some() => return Ok(Move::step(*from, to)),
            _ => {}
        }
        landings.iter().try_fold(Move::step(*from, *from), |mv, &to| {
            let from = mv.to();
            if direction(from, to, 1).is_some() {
                return Err(Illegal::JoinedStep { from, to });
            }
            let direction = direction(from, to, 2).filter(|_| from.file().abs_diff(to.file()) == 2);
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
        let landings = (0..self.jumps()).rev().scan(self.from().bit(), move |bit, jump| {
            let direction = self.route >> (2 * SQUARE_BITS + 2 * jump) & 3;
            *bit = bit.wrapping_add_signed(2 * DIRECTIONS[direction as usize]);
            Some(Square::from_bit(*bit))
        });
        [self.from()].into_iter().chain(landings).chain((!self.is_jump()).then_some(self.to()))
    }

    /// The squares of the pieces that it captures, in the order of their numbers.
    pub fn captured(self) -> impl Iterator<Item = Square> {
        squares(self.captures())
    }

    #[inline(always)]
    pub(crate) const fn step(from: Square, to: Square) -> Move {
        Move { route: from.bit() | to.bit() << SQUARE_BITS, captures: 0 }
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
            if f.alternate() { format!("{square:#}") } else { format!("{square}") }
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

/// Why a move is refused. With `{:#}` the message names squares in chess coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// A longer path has a step in it, as when several moves are given as one.
    JoinedStep {
        /// Where the step starts.
        from: Square,
        /// Where it ends.
        to: Square,
    },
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
            Illegal::JoinedStep { from, to } => {
                say("give one move at a time: from ", from, "")?;
                say(" to ", to, " is a step, and only jumps are joined")
            }
        }
    }
}

impl std::error::Error for Illegal {}
