//! What alpha-beta asks a game about its positions and moves.

use parlour_core::Game;

use crate::Blind;

/// The exact result of a position for the side to move, as an endgame table gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Known {
    /// Won in this many plies.
    Win(u32),
    /// Lost in this many plies.
    Loss(u32),
    /// Drawn.
    Draw,
}

impl Known {
    /// The plies to give for a result whose distance is not known. No search reports them.
    pub const FAR: u32 = 10_000;
}

/// A shallow search that may stand in for a deep one: if it beats the score that matters by the
/// margin, the position is taken to be good enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortcut {
    /// The plies to search. With none, the position is just evaluated once it is quiet.
    pub depth: u32,
    /// How far the deep search might fall short of the shallow one.
    pub margin: i32,
}

impl Shortcut {
    /// A search of `depth` plies, trusted to within `margin`.
    pub const fn new(depth: u32, margin: i32) -> Shortcut {
        Shortcut { depth, margin }
    }
}

/// What is known about a two-player game besides its rules.
///
/// Only [`known`](Evaluator::known) must be right. The rest steer the search, and cannot make
/// it claim a false result. None is asked about a finished game.
///
/// A closure from a position to its score is an evaluator.
pub trait Evaluator<G: Game>: Send + Sync {
    /// How good the position is for the side to move. Zero is even; the search clamps it to
    /// ±20,000.
    fn evaluate(&self, game: &G) -> i32;

    /// The exact result, if it can be looked up.
    #[inline(always)]
    fn known(&self, _game: &G) -> Option<Known> {
        None
    }

    /// How early to try a move: the highest first. Among equals, the search prefers moves that
    /// did well elsewhere.
    #[inline(always)]
    fn priority(&self, _game: &G, _mv: G::Move) -> i16 {
        0
    }

    /// Whether the position may be evaluated as it stands. If not, as when a capture is
    /// compulsory, every move is searched beyond the horizon. Such positions should not recur.
    #[inline(always)]
    fn is_quiet(&self, _game: &G) -> bool {
        true
    }

    /// Gives the moves that are worth trying beyond the horizon in a quiet position, such as
    /// optional captures.
    #[inline(always)]
    fn noisy_moves(&self, _game: &G, _add: impl FnMut(G::Move)) {}

    /// The plies by which to shorten the first look at a move that has `rank` others before it,
    /// with `depth` plies left. A move that then seems good is searched again in full.
    #[inline(always)]
    fn reduction(&self, _game: &G, _mv: G::Move, _depth: u32, _rank: usize) -> u32 {
        0
    }

    /// Whether a position, which has this many moves, is so forcing that they use up no depth.
    /// Such positions should not recur.
    #[inline(always)]
    fn extends(&self, _game: &G, _moves: usize) -> bool {
        false
    }

    /// What to try before a position off the expected line is searched to `depth` plies.
    #[inline(always)]
    fn shortcut(&self, _game: &G, _depth: u32) -> Option<Shortcut> {
        None
    }
}

impl<G: Game> Evaluator<G> for Blind {
    #[inline(always)]
    fn evaluate(&self, _: &G) -> i32 {
        0
    }
}

impl<G: Game, F: Fn(&G) -> i32 + Send + Sync> Evaluator<G> for F {
    #[inline(always)]
    fn evaluate(&self, game: &G) -> i32 {
        self(game)
    }
}
