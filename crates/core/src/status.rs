//! Whose turn it is, and how a game ended.

use serde::{Deserialize, Serialize};

/// A seat at the table. A one-player game has only [`Side::First`].
///
/// A game names its sides in [`Game::SIDES`](crate::Game::SIDES).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Side {
    /// The side that moves first from the standard start.
    First,
    /// The other side.
    Second,
}

impl Side {
    /// Both sides, in the order of [`Side::index`].
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    /// The other side.
    #[inline]
    pub const fn opponent(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }

    /// 0 or 1, for arrays kept by side.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    /// This side won.
    Won(Side),
    /// Neither side won.
    Drawn,
    /// The player of a one-player game lost.
    Lost,
}

impl Outcome {
    /// The winner, if there is one.
    #[inline]
    pub const fn winner(self) -> Option<Side> {
        match self {
            Outcome::Won(side) => Some(side),
            Outcome::Drawn | Outcome::Lost => None,
        }
    }
}

/// Whose turn it is, or how the game ended. Turns need not alternate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Status {
    /// This side is to move, and has at least one move.
    Turn(Side),
    /// The game has ended, and there are no moves.
    Over(Outcome),
}

impl Status {
    /// The side to move, while the game lasts.
    #[inline]
    pub const fn turn(self) -> Option<Side> {
        match self {
            Status::Turn(side) => Some(side),
            Status::Over(_) => None,
        }
    }

    /// The outcome, once the game has ended.
    #[inline]
    pub const fn outcome(self) -> Option<Outcome> {
        match self {
            Status::Turn(_) => None,
            Status::Over(outcome) => Some(outcome),
        }
    }

    /// Whether the game has ended.
    #[inline]
    pub const fn is_over(self) -> bool {
        matches!(self, Status::Over(_))
    }
}

/// How one random game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Playout {
    /// The moves played.
    pub moves: u32,
    /// How it ended, or `None` if it was stopped at the cap.
    pub outcome: Option<Outcome>,
}

impl Playout {
    /// A game of so many moves, with its outcome if it ended.
    #[inline(always)]
    pub const fn new(moves: u32, outcome: Option<Outcome>) -> Playout {
        Playout { moves, outcome }
    }
}
