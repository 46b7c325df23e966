//! `parlour generate`.

use std::path::PathBuf;

use clap::{Command, value_parser};
use parlour::any::Games;
use parlour::{Options, Pack, Puzzle, Result, Scope, fs};
use serde::Serialize;

use super::convert::deliver;
use crate::args::{self, Call, budget, context, options, path, valued};
use crate::output::note;
use crate::{Exit, interrupt, progress, words};

#[derive(Serialize)]
struct Report<'a> {
    position: &'a str,
    level: u8,
    line: &'a [String],
    goal: &'a str,
    options: &'a Options,
    terms: &'a Options,
    seed: u64,
}

pub(super) fn command(games: &Games) -> Command {
    let example = "generate solitaire-chess --count 12 --level 2 --out sheet.svg";
    let command = args::command("generate", "Makes proved, graded puzzles", example)
        .arg(
            valued("count", "N", "How many")
                .value_parser(value_parser!(u32).range(1..))
                .default_value("1"),
        )
        .arg(args::level("Their level, from 1 to 4 [default: any]"))
        .arg(path(valued(
            "out",
            "FILE",
            "Also writes them as RON, SGF, PDN or an SVG sheet",
        )))
        .arg(args::seed())
        .args(budget::flags());
    args::for_each_game(command, games, |command, game| {
        options::add(command, game, &[Scope::Generate, Scope::Rule, Scope::Start])
    })
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let (game, seed, count) = (
        call.game()?,
        call.seed_or_fresh(),
        call.required::<u32>("count")?,
    );
    let out = call.value::<PathBuf>("out");
    out.iter().try_for_each(fs::check_writable)?;
    let cancel = interrupt::listen();
    let budget = budget::for_one(call).with_cancel(cancel.clone());
    let context = context(options::given(call, game), seed);
    let puzzles = game.generate(call.value("level"), &context, &budget)?;
    if call.value::<u64>("seed").is_none() {
        note(format_args!("Seed {seed}"));
    }
    let bar = progress::counter(Some(count.into()), "puzzles");
    let mut pack = Pack::new(format!("{} puzzles", game.title()), Vec::new());
    let made = puzzles.take(count as usize).try_for_each(|puzzle| {
        let puzzle = puzzle?;
        if let Some(out) = &out {
            pack.puzzles.push(puzzle.clone());
            // A format that cannot hold them is found out before the long work.
            if pack.puzzles.len() == 1 && count > 1 {
                call.games.write_puzzles(&out.to_string_lossy(), &pack)?;
            }
        }
        bar.inc(1);
        bar.suspend(|| print(call, &puzzle, seed))
    });
    drop(bar);
    if let Some(out) = out.filter(|_| !pack.puzzles.is_empty()) {
        deliver(
            &call.games.write_puzzles(&out.to_string_lossy(), &pack)?,
            &out,
        )?;
        note(format_args!(
            "Wrote {} to {}",
            words::count(pack.puzzles.len(), "puzzle"),
            out.display()
        ));
    }
    if cancel.is_cancelled() {
        Ok(Exit::Interrupted)
    } else {
        made.map(|()| Exit::Done)
    }
}

fn print(call: &Call<'_>, puzzle: &Puzzle, seed: u64) -> Result<()> {
    let Puzzle {
        position,
        level,
        goal,
        options,
        terms,
        ..
    } = puzzle;
    let line = &puzzle
        .solution()
        .map_or(Vec::new(), |line| line.moves.to_vec());
    let report = Report {
        position,
        level: *level,
        line,
        goal,
        options,
        terms,
        seed,
    };
    call.out.report(&report, || {
        format!("level {level}\t{position}\t{}", line.join(" "))
    })
}
