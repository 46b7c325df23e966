//! All that comes with the game.

use parlour_core::Kit;

use crate::{Bounce, BounceGenerator, Easy, Greedy, Rules, editor, solver};

/// Bounce with its players, solver, generator, puzzles and editor.
pub fn kit() -> Kit<Bounce> {
    Kit::new()
        .with_player("easy", "plays the first legal move", |_| Easy)
        .with_player("greedy", "makes the largest group it can", |_| Greedy)
        .with_player("best", "searches ahead", |_| solver())
        .with_solver(|_| Ok(solver()))
        .with_generator(|context| {
            Ok(BounceGenerator::new(Rules::read(&context.options)?.unwrap_or_default()))
        })
        .with_pack(include_str!("../puzzles.ron"))
        .with_editor(editor::open)
}
