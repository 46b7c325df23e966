//! All that comes with the game.

use std::sync::{Arc, OnceLock};

use parlour_kit::{Context, Kit};

use crate::coach::coach;
use crate::engine::ballots::first_moves;
use crate::present::editor;
use crate::rules::options::{GOAL, WITHIN};
use crate::{
    BestPlayer, Checkers, CheckersAnalyser, CheckersGenerator, CheckersSolver, EasyPlayer,
    Endgames, Goal, MediumPlayer, Pdn, ballot,
};

/// Checkers with its players, solver, generator, file format, puzzles and editor.
///
/// The [`Endgames`] are built, or loaded from the context's cache, within the budgets of the first searches.
pub fn kit() -> Kit<Checkers> {
    let shared = Arc::new(OnceLock::new());
    let endgames = move |context: &Context| {
        let obtain = || context.cache.clone().map_or_else(Endgames::new, Endgames::cached);
        Arc::clone(shared.get_or_init(|| Arc::new(obtain())))
    };
    let (for_player, for_solver) = (endgames.clone(), endgames.clone());
    let (for_analyser, for_tables) = (endgames.clone(), endgames.clone());
    Kit::new()
        .with_player("easy", "counts pieces, and falls for shots", |context| {
            EasyPlayer::new(context.seed)
        })
        .with_player("medium", "looks two moves ahead", |context| MediumPlayer::new(context.seed))
        .with_player(
            "best",
            "searches with a tuned evaluation and endgame tables",
            move |context| BestPlayer::new(for_player(context)).with_seed(context.seed),
        )
        .with_solver(move |context| {
            let within = context.options.number(WITHIN, 1..=u8::MAX)?;
            Ok(within
                .into_iter()
                .fold(CheckersSolver::new(for_solver(context)), CheckersSolver::with_shot_within))
        })
        .with_analyser(move |context| Ok(CheckersAnalyser::new(for_analyser(context))))
        .with_tables(Endgames::PIECES..=Endgames::MOST_PIECES, move |context, order| {
            for_tables(context).extend_to(order)
        })
        .with_generator(move |context| {
            let goals = [("shot", Goal::Shot), ("ending", Goal::Ending)];
            let goal = context.options.choice(GOAL, &goals)?;
            Ok(goal
                .into_iter()
                .fold(CheckersGenerator::new(endgames(context)), CheckersGenerator::with_goal))
        })
        .with_opening(ballot)
        .with_first_moves(first_moves)
        .with_format(Pdn)
        .with_pack(include_str!("../puzzles.ron"))
        .with_coach(coach())
        .with_editor(editor::open)
}
