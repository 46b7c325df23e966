//! `parlour tables`.

use std::time::Instant;

use clap::{Command, value_parser};
use parlour::any::{AnyGame, Games};
use parlour::{Options, Result, TableOrder, TableSize};
use serde::Serialize;

use crate::args::{self, Call, budget, context, valued};
use crate::exit::Exit;
use crate::output::note;
use crate::{interrupt, progress, words};

/// The largest tables need more than a search is given.
const DEFAULT_MEGABYTES: u32 = 1024;

#[derive(Serialize)]
struct Report {
    pieces: u32,
    #[serde(flatten)]
    size: TableSize,
    seconds: f64,
}

pub(super) fn command(games: &Games) -> Command {
    let about = "Builds endgame tables into the cache, or goes on with them";
    let command = args::command("tables", about, "tables checkers --pieces 5");
    let example = command.get_after_help().cloned().unwrap_or_default();
    let for_game = |game: &dyn AnyGame| {
        let (fewest, most) = game.table_pieces()?.into_inner();
        let pieces = valued("pieces", "N", "")
            .help(format!("The most pieces, from {fewest} to {most} [default: {fewest}]"))
            .value_parser(value_parser!(u32).range(i64::from(fewest)..=i64::from(most)));
        let command = Command::new(game.name()).about(game.title());
        Some(command.after_help(example.clone()).arg(pieces))
    };
    let limits = budget::flags().into_iter();
    command
        .args(limits.filter(|flag| ["memory", "threads"].contains(&flag.get_id().as_str())))
        .mut_arg("memory", |flag| {
            flag.help(format!("The memory for the whole process [default: {DEFAULT_MEGABYTES}]"))
        })
        .subcommands(games.iter().filter_map(for_game))
        .subcommand_required(true)
        .subcommand_value_name("GAME")
        .subcommand_help_heading("Games")
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let game = call.game()?;
    let fewest = game.table_pieces().map_or(0, |pieces| *pieces.start());
    let (pieces, cancel) = (call.value("pieces").unwrap_or(fewest), interrupt::listen());
    let mut order = TableOrder::new(pieces);
    order.budget = budget::with_default_memory(call, DEFAULT_MEGABYTES).with_cancel(cancel.clone());
    call.refuse_unread()?;
    let (bar, clock) = (progress::share("building"), Instant::now());
    let show = |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    };
    order.progress = &show;
    let built = game.build_tables(&context(Options::new(), 0), &order);
    bar.finish_and_clear();
    if let Err(stopped) = &built
        && cancel.is_cancelled()
    {
        note(stopped);
        return Ok(Exit::Interrupted);
    }
    let (size, seconds) = (built?, clock.elapsed().as_secs_f64());
    call.out.report(&Report { pieces, size, seconds }, || {
        let (positions, megabytes) = (words::count(size.positions, "position"), size.bytes as f64 / 1e6);
        format!("{positions} of {pieces} pieces; {megabytes:.1} MB with the smaller tables ({seconds:.1} s)")
    })?;
    Ok(Exit::Done)
}
