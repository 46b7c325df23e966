//! What a guided search finds.

use serde::Serialize;

/// What a [`GuidedSearch`](super::GuidedSearch) found of one position.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Visits<M> {
    /// Every legal move, in the game's order.
    pub moves: Vec<MoveVisits<M>>,
    /// The mean reward of the side to move, over the simulations and the caller's own value.
    pub value: f32,
}

/// One move of [`Visits`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MoveVisits<M> {
    /// The move.
    #[serde(rename = "move")]
    pub mv: M,
    /// Its [number](parlour_core::Encode::action_of).
    pub action: usize,
    /// Its share of the caller's priors for the legal moves.
    pub prior: f32,
    /// The simulations that began with it.
    pub visits: u32,
    /// The mover's mean reward in them, if there were any.
    pub value: Option<f32>,
}

impl<M> Visits<M> {
    pub(super) fn new(moves: Vec<MoveVisits<M>>, value: f32) -> Visits<M> {
        Visits { moves, value }
    }

    /// The most visited move, and of those the one with the best prior.
    pub fn best(&self) -> Option<&MoveVisits<M>> {
        let moves = self.moves.iter().rev();
        moves.max_by(|a, b| a.visits.cmp(&b.visits).then(a.prior.total_cmp(&b.prior)))
    }
}
