//! A game as numbers, for programs that learn.

mod bits;
mod spaces;
mod starts;
mod symmetry;

use std::ops::ControlFlow;

pub use bits::{unpack_flags, unpack_ones};
pub use spaces::Spaces;
pub use starts::Starts;
pub use symmetry::Symmetry;

use crate::{Error, Notation, Observe, Options, Result, Rng};

/// A game whose moves are numbered, and whose views are tensors.
///
/// Three methods are required. The rest have plain defaults, which a game overrides where it can
/// do better; [`conformance::encoding`](crate::conformance::encoding) tests that the two agree.
///
/// ```
/// use parlour_core::{Encode, Observe};
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/core/nim.rs")); }
/// # use nim::*;
///
/// // Two stones are left, and action 0 takes one.
/// let game: Nim = nim(2);
/// let mut mask = vec![false; game.spaces().actions];
/// game.write_mask(&mut mask);
/// assert_eq!((mask, game.move_of(0)), (vec![true, true, false], Some(1)));
///
/// let mut observation = vec![0.0; game.spaces().cells()];
/// Nim::write_observation(&game.view(), &mut observation);
/// assert_eq!(observation[..4], [1.0, 1.0, 0.0, 0.0]);
/// ```
pub trait Encode: Observe {
    /// The number of actions and the shape of an observation, which no move changes.
    fn spaces(&self) -> Spaces;

    /// The number of a legal move. No two legal moves share one.
    fn action_of(&self, mv: Self::Move) -> usize;

    /// Writes every [cell](Spaces::cells) of what the side to move knows, each from -1 to 1.
    ///
    /// It is given only the view, so it cannot show what is hidden. It may panic if `cells` is of
    /// another length.
    fn write_observation(view: &Self::View, cells: &mut [f32]);

    /// The legal move that has this number, if there is one. Any number may be asked about.
    #[inline]
    fn move_of(&self, action: usize) -> Option<Self::Move> {
        let find = |mv| match self.action_of(mv) == action {
            true => ControlFlow::Break(mv),
            false => ControlFlow::Continue(()),
        };
        self.visit_moves(find).break_value()
    }

    /// Writes for every action whether it is legal. It may panic if `mask` is of another length.
    #[inline(always)]
    fn write_mask(&self, mask: &mut [bool]) {
        mask.fill(false);
        self.for_each_move(|mv| mask[self.action_of(mv)] = true);
    }

    /// A legal action, or `None` if the game is over. Unlike the moves of a
    /// [playout](crate::Game::random_move), all have the same chance.
    #[inline(always)]
    fn random_action(&self, rng: &mut Rng) -> Option<usize> {
        let mut skip = rng.index(self.count_moves());
        let pick = |mv| match skip.checked_sub(1) {
            Some(fewer) => {
                skip = fewer;
                ControlFlow::Continue(())
            }
            None => ControlFlow::Break(self.action_of(mv)),
        };
        self.visit_moves(pick).break_value()
    }

    /// The symmetries of every position that has these spaces, the identity first.
    fn symmetries(&self) -> Vec<Symmetry> {
        vec![Symmetry::identity(self.spaces())]
    }

    /// The [starts](Notation::start) that these options call for.
    ///
    /// # Errors
    /// An option is unknown or has a bad value.
    fn starts(options: &Options) -> Result<Starts<Self>>
    where
        Self: Notation,
    {
        Starts::from_options(options)
    }
}

/// Tests that a game can be played beside others that have these spaces.
///
/// # Errors
/// It is over, or its spaces differ.
pub fn check_playable<G: Encode>(game: &G, others: Spaces) -> Result<()> {
    match game.spaces() {
        _ if game.status().is_over() => Err(Error::new("the game is already over")),
        own if own == others => Ok(()),
        own => Err(Error::new(format!("it has {own}, and others {others}"))),
    }
}
