//! Everything that comes with checkers.

use std::sync::{Arc, OnceLock};

use parlour_core::{Context, Kit};

use crate::generate::GOAL;
use crate::solve::WITHIN;
use crate::{
    Checkers, CheckersGenerator, CheckersSolver, Computer, Endgames, Pdn, Theme, ballot, editor,
};

/// Checkers with its players, solver, generator, file format and puzzles.
///
/// The [`Endgames`] are built, or loaded from the context's cache, when they are first needed.
pub fn kit() -> Kit<Checkers> {
    let shared = Arc::new(OnceLock::new());
    let endgames = move |context: &Context| {
        let obtain = || context.cache.as_deref().map_or_else(Endgames::build, Endgames::cached);
        Arc::clone(shared.get_or_init(|| Arc::new(obtain())))
    };
    let (for_player, for_solver) = (endgames.clone(), endgames.clone());
    Kit::new()
        .with_player("easy", "counts pieces, and falls for shots", |context| {
            Computer::easy(context.seed)
        })
        .with_player("medium", "looks two moves ahead", |context| Computer::medium(context.seed))
        .with_player(
            "best",
            "searches with a tuned evaluation and endgame tables",
            move |context| Computer::best(for_player(context)),
        )
        .with_solver(move |context| {
            let within = context.options.number(WITHIN, 1..=u8::MAX)?;
            Ok(within
                .into_iter()
                .fold(CheckersSolver::new(for_solver(context)), CheckersSolver::within))
        })
        .with_generator(move |context| {
            let themes = [("shot", Theme::Shot), ("ending", Theme::Ending)];
            let theme = context.options.choice(GOAL, &themes)?;
            Ok(theme
                .into_iter()
                .fold(CheckersGenerator::new(endgames(context)), CheckersGenerator::with_theme))
        })
        .with_opening(ballot)
        .with_format(Pdn)
        .with_pack(include_str!("../puzzles.ron"))
        .with_editor(editor::open)
}
