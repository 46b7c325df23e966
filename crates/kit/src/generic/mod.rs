//! The kit that any game gets from its rules alone.

mod only_wins;

pub use only_wins::OnlyWins;
use parlour_core::Observe;
use parlour_search::Generalist;

use crate::{Kit, Present};

/// A kit for any game: the players `random` and `best`, a solver, an analyser and a puzzle
/// generator.
///
/// All but `random` and the generator are the [`Generalist`], and that is [`OnlyWins`]. Replace
/// any of them with the methods of [`Kit`].
pub fn kit<G: Present + Observe>() -> Kit<G> {
    Kit::new()
        .with_player("best", "searches ahead", |context| Generalist::new(context.seed))
        .with_solver(|context| Ok(Generalist::new(context.seed)))
        .with_analyser(|context| Ok(Generalist::new(context.seed)))
        .with_generator(|context| Ok(OnlyWins::<G>::new(context.options.clone())))
}
