//! Many games, stepped at once.

mod buffers;
mod slot;

use std::fmt;

pub use buffers::{Arrays, Buffers};
pub use slot::reward;

use buffers::check_length;
use slot::{Environment, Slot};

use crate::encode::{Spaces, Starts, check_playable};
use crate::{Encode, Error, Place, Result, Rng, accelerated};

/// The cause of a [step](Batch::step)'s refusal of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("action {action} is not legal in game {game}")]
#[non_exhaustive]
pub struct IllegalAction {
    /// The game's index in the batch.
    pub game: usize,
    /// The action that it was given.
    pub action: usize,
}

/// Many games that each make one move at a step. A new game takes the place of one that finishes.
///
/// A step writes into the caller's [`Buffers`] and allocates nothing, unless the game's own moves
/// do. The same seed and actions give the same games on any number of threads.
///
/// ```
/// use parlour_core::Batch;
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/core/nim.rs")); }
/// # use nim::*;
///
/// let mut batch = Batch::<Nim>::new(nim(3).into(), 2, 0)?;
/// let mut arrays = batch.arrays();
/// batch.reset(arrays.buffers())?;
/// // The first game takes one stone, and the second takes all three.
/// batch.step(&[0, 2], arrays.buffers())?;
/// assert_eq!(arrays.terminated, [false, true]);
/// assert_eq!(arrays.rewards, [0.0, 0.0, 1.0, -1.0]);
/// # Ok::<(), parlour_core::Error>(())
/// ```
pub struct Batch<G: Encode> {
    environment: Environment<G>,
    slots: Vec<Slot<G>>,
    /// Whether no step has been made since the games were dealt.
    is_fresh: bool,
    /// The chance of the random actions.
    rng: Rng,
    #[cfg(feature = "threads")]
    pool: Option<rayon::ThreadPool>,
}

impl<G: Encode> Batch<G> {
    /// A batch of `count` games on one thread, cut off at the game's
    /// [ply limit](crate::Game::ply_limit).
    ///
    /// # Errors
    /// The count is 0 or more than memory holds, a start is over, or the starts differ in their
    /// spaces.
    ///
    /// # Panics
    /// Here or in a later step, if a [deal](Starts::dealt) breaks its terms.
    pub fn new(starts: Starts<G>, count: usize, seed: u64) -> Result<Batch<G>> {
        let spaces = starts.listed[0].spaces();
        for (index, start) in starts.listed.iter().enumerate() {
            let placed = |error: Error| error.at(Place::Part(format!("start {}", index + 1)));
            check_playable(start, spaces).map_err(placed)?;
        }
        let mut slots = Vec::new();
        if count == 0 || slots.try_reserve_exact(count).is_err() {
            return Err(Error::new(format!("a batch cannot hold {count} games")));
        }
        let environment = Environment { ply_limit: starts.listed[0].ply_limit(), starts, spaces };
        slots.extend((0..count).map(|index| environment.new_slot(Rng::stream(seed, index as u64))));
        Ok(Batch {
            environment,
            slots,
            is_fresh: true,
            rng: Rng::stream(seed, u64::MAX),
            #[cfg(feature = "threads")]
            pool: None,
        })
    }

    /// Cuts a game off after this many moves, and after one at the least.
    #[must_use]
    pub fn with_ply_limit(mut self, plies: u32) -> Batch<G> {
        self.environment.ply_limit = plies.max(1);
        self
    }

    /// Shares each step among up to 256 threads. Without the `threads` feature, or if the system
    /// gives none, the caller's does all.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Batch<G> {
        #[cfg(feature = "threads")]
        {
            let threads = threads.min(self.slots.len());
            let builder = rayon::ThreadPoolBuilder::new()
                .num_threads(threads.min(crate::parallel::MOST_THREADS));
            let pool = (threads > 1).then(|| builder.build().ok()).flatten();
            Batch { pool, ..self }
        }
        #[cfg(not(feature = "threads"))]
        {
            let _ = threads;
            self
        }
    }

    /// The spaces of each game.
    pub fn spaces(&self) -> Spaces {
        self.environment.spaces
    }

    /// The games now.
    pub fn games(&self) -> impl ExactSizeIterator<Item = &G> {
        self.slots.iter().map(|slot| &slot.game)
    }

    /// For each game now, the index of its start [among](Starts::among) those given, or else 0.
    pub fn origins(&self) -> impl ExactSizeIterator<Item = usize> {
        self.slots.iter().map(|slot| slot.origin)
    }

    /// The index and last position of each game that the latest step ended or cut off.
    pub fn finished(&self) -> impl Iterator<Item = (usize, &G)> {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(index, it)| it.has_just_finished.then_some((index, &it.previous)))
    }

    /// New vectors that fit this batch.
    pub fn arrays(&self) -> Arrays {
        Arrays::new(self.slots.len(), self.spaces(), G::SIDES.len())
    }

    /// Starts every game afresh, unless no step has been made since it began, and reports on it.
    ///
    /// # Errors
    /// A buffer has the wrong length. Nothing has then changed.
    pub fn reset(&mut self, buffers: Buffers<'_>) -> Result<()> {
        buffers.check(self.slots.len(), self.spaces(), G::SIDES.len())?;
        for slot in &mut self.slots {
            slot.chosen = None;
            if !self.is_fresh {
                self.environment.restart(slot);
            }
        }
        self.is_fresh = true;
        self.visit(buffers);
        Ok(())
    }

    /// Makes one move in each game.
    ///
    /// # Errors
    /// A length is wrong, or there is an [`IllegalAction`]. Nothing has then changed.
    pub fn step(&mut self, actions: &[usize], buffers: Buffers<'_>) -> Result<()> {
        check_length("actions", actions.len(), self.slots.len())?;
        buffers.check(self.slots.len(), self.spaces(), G::SIDES.len())?;
        for (game, (slot, &action)) in self.slots.iter_mut().zip(actions).enumerate() {
            slot.chosen = slot.game.move_of(action);
            if slot.chosen.is_none() {
                return Err(Error::new(IllegalAction { game, action }));
            }
        }
        self.is_fresh = false;
        self.visit(buffers);
        Ok(())
    }

    /// Writes a [random action](Encode::random_action) for each game.
    ///
    /// # Errors
    /// The length is wrong.
    pub fn random_actions(&mut self, actions: &mut [usize]) -> Result<()> {
        check_length("actions", actions.len(), self.slots.len())?;
        accelerated(
            #[inline(always)]
            || {
                for (slot, action) in self.slots.iter().zip(actions) {
                    let drawn = slot.game.random_action(&mut self.rng);
                    *action = drawn.expect("a finished game has been replaced");
                }
            },
        );
        Ok(())
    }

    fn visit(&mut self, buffers: Buffers<'_>) {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            let ways = pool.current_num_threads();
            return pool.install(|| share_out(&self.environment, &mut self.slots, buffers, ways));
        }
        self.environment.visit(&mut self.slots, buffers);
    }
}

/// Visits the slots in so many equal parts at once.
#[cfg(feature = "threads")]
fn share_out<G: Encode>(
    environment: &Environment<G>,
    slots: &mut [Slot<G>],
    mut buffers: Buffers<'_>,
    ways: usize,
) {
    if ways < 2 {
        return environment.visit(slots, buffers);
    }
    let (first, rest) = slots.split_at_mut(slots.len() * (ways / 2) / ways);
    let theirs = buffers.take(first.len(), environment.spaces, G::SIDES.len());
    rayon::join(
        || share_out(environment, first, theirs, ways / 2),
        || share_out(environment, rest, buffers, ways - ways / 2),
    );
}

impl<G: Encode> fmt::Debug for Batch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch")
            .field("games", &self.slots.len())
            .field("spaces", &self.environment.spaces)
            .finish_non_exhaustive()
    }
}
