//! Where a batch writes.

use crate::encode::Spaces;
use crate::{Error, Result};

/// The caller's arrays, which a [`Batch`](crate::Batch) fills. Each holds game after game.
///
/// A game that has just finished has already given way to a new one: the first three arrays are
/// about the new game, and the last three about the old.
#[derive(Debug)]
pub struct Buffers<'a> {
    /// What the side to move knows: [`Spaces::cells`] for each game.
    pub observations: &'a mut [f32],
    /// Whether each action is legal: [`Spaces::actions`] for each game.
    pub masks: &'a mut [bool],
    /// The [index](crate::Side::index) of the side to move.
    pub sides: &'a mut [u8],
    /// The [reward](super::reward) of each of a game's sides, which is 0 unless it has ended.
    pub rewards: &'a mut [f32],
    /// Whether the game ended by its rules.
    pub terminated: &'a mut [bool],
    /// Whether the game was cut off at the ply limit, and so has no result.
    pub truncated: &'a mut [bool],
}

/// Vectors of the right lengths, for a caller that has no [`Buffers`] of its own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrays {
    /// See [`Buffers::observations`].
    pub observations: Vec<f32>,
    /// See [`Buffers::masks`].
    pub masks: Vec<bool>,
    /// See [`Buffers::sides`].
    pub sides: Vec<u8>,
    /// See [`Buffers::rewards`].
    pub rewards: Vec<f32>,
    /// See [`Buffers::terminated`].
    pub terminated: Vec<bool>,
    /// See [`Buffers::truncated`].
    pub truncated: Vec<bool>,
}

impl Arrays {
    pub(super) fn new(games: usize, spaces: Spaces, sides: usize) -> Arrays {
        Arrays {
            observations: vec![0.0; games * spaces.cells()],
            masks: vec![false; games * spaces.actions],
            sides: vec![0; games],
            rewards: vec![0.0; games * sides],
            terminated: vec![false; games],
            truncated: vec![false; games],
        }
    }

    /// Lends the vectors to a batch.
    pub fn buffers(&mut self) -> Buffers<'_> {
        Buffers {
            observations: &mut self.observations,
            masks: &mut self.masks,
            sides: &mut self.sides,
            rewards: &mut self.rewards,
            terminated: &mut self.terminated,
            truncated: &mut self.truncated,
        }
    }
}

impl<'a> Buffers<'a> {
    pub(super) fn check(&self, games: usize, spaces: Spaces, sides: usize) -> Result<()> {
        let lengths = [
            ("observations", self.observations.len(), spaces.cells()),
            ("masks", self.masks.len(), spaces.actions),
            ("sides", self.sides.len(), 1),
            ("rewards", self.rewards.len(), sides),
            ("terminated", self.terminated.len(), 1),
            ("truncated", self.truncated.len(), 1),
        ];
        let check = |(name, found, each)| check_length(name, found, games * each);
        lengths.into_iter().try_for_each(check)
    }

    /// Splits off the part that belongs to the first `games`.
    #[inline(always)]
    pub(super) fn take(&mut self, games: usize, spaces: Spaces, sides: usize) -> Buffers<'a> {
        #[inline(always)]
        fn take<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            items.split_off_mut(..count).expect("lengths are checked")
        }
        Buffers {
            observations: take(&mut self.observations, games * spaces.cells()),
            masks: take(&mut self.masks, games * spaces.actions),
            sides: take(&mut self.sides, games),
            rewards: take(&mut self.rewards, games * sides),
            terminated: take(&mut self.terminated, games),
            truncated: take(&mut self.truncated, games),
        }
    }
}

pub(super) fn check_length(name: &str, found: usize, wanted: usize) -> Result<()> {
    if found == wanted {
        return Ok(());
    }
    let words = format!("{name} has {found} items, and this batch needs {wanted}");
    Err(Error::new(words))
}
