//! `parlour generate`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use clap::{Command, value_parser};
use parlour::any::Games;
use parlour::{Options, Pack, Puzzle, Result, Scope};
use serde::Serialize;

use crate::args::{self, Call, budget, context, options, path, valued};
use crate::console::Console;
use crate::exit::Exit;
use crate::files::{Target, writers};
use crate::output::{complain, note};
use crate::unsaved::Rescue;
use crate::{interrupt, progress, words};
use parlour::locked;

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
    let example = "generate solitaire-chess --count 12 --level 2 --out sheet.html";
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
            "Also writes them as RON, SGF, PDN, or a sheet in HTML or SVG",
        )))
        .args([args::force(), args::paper(), args::seed()])
        .args(budget::flags());
    args::for_each_game(command, games, |command, game| {
        options::add(command, game, &[Scope::Generate, Scope::Rule, Scope::Start])
    })
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let (game, seed, count) = (call.game()?, call.seed_or_fresh(), call.required::<u32>("count")?);
    let (level, options) = (call.value("level"), options::given(call, game));
    let cancel = interrupt::listen();
    let budget = budget::for_one(call).with_cancel(cancel.clone());
    let generate = |options| game.generate(level, &context(options, seed), &budget);
    options::refuse_unread(&options, "on the puzzles", |probe| generate(probe).map(drop))?;
    let mut puzzles = generate(options)?.take(count as usize);
    let out = call.value::<PathBuf>("out");
    let target = out.map(|path| Target::new(call, &mut Console::new(call.out), &path));
    let file = target.transpose()?.map(|it| PackFile::open(call, game.title(), it));
    call.refuse_unread()?;
    if call.value::<u64>("seed").is_none() {
        note(format_args!("Seed {seed}"));
    }

    let (bar, mut printed) = (progress::counter(Some(count.into()), "puzzles"), Ok(()));
    let made = puzzles.try_for_each(|puzzle| {
        let puzzle = puzzle?;
        bar.inc(1);
        let print = || bar.suspend(|| print(call, &puzzle, seed));
        let Some(file) = &file else {
            return print();
        };
        locked(file).add(puzzle.clone())?;
        // The file is still wanted whole when nobody reads the lines any more.
        if printed.is_ok() {
            printed = print();
        }
        Ok(())
    });
    drop(bar);
    if let Some(file) = &file {
        let mut file = locked(file);
        let rescue = |pack: &Pack| Rescue::new(call, game.name(), pack.to_ron(), "puzzle import");
        file.write().inspect_err(|_| rescue(&file.pack).keep())?;
    }
    if cancel.is_cancelled() {
        Ok(Exit::Interrupted)
    } else {
        made.and(printed).map(|()| Exit::Done)
    }
}

/// The puzzles so far, and the file that they go to however the program ends.
struct PackFile {
    games: Games,
    target: Target,
    pack: Pack,
    written: usize,
}

impl PackFile {
    fn open(call: &Call<'_>, title: &str, target: Target) -> Arc<Mutex<PackFile>> {
        let file = Arc::new(Mutex::new(PackFile {
            games: writers(call, Path::new(&target.name())),
            target,
            pack: Pack::new(format!("{title} puzzles"), Vec::new()),
            written: 0,
        }));
        let kept = Arc::clone(&file);
        interrupt::on_ending(move || locked(&kept).write().unwrap_or_else(|it| complain(&it)));
        file
    }

    fn add(&mut self, puzzle: Puzzle) -> Result<()> {
        // A format that cannot hold them is found out before the long work.
        if self.pack.puzzles.is_empty() {
            let first = Pack::new("", vec![puzzle.clone()]);
            self.games.write_puzzles(&self.target.name(), &first)?;
        }
        self.pack.puzzles.push(puzzle);
        Ok(())
    }

    fn write(&mut self) -> Result<()> {
        let (name, count) = (self.target.name(), self.pack.puzzles.len());
        if count > self.written {
            self.target.deliver(&self.games.write_puzzles(&name, &self.pack)?)?;
            self.written = count;
            note(format_args!("Wrote {} to {name}", words::count(count, "puzzle")));
        }
        Ok(())
    }
}

fn print(call: &Call<'_>, puzzle: &Puzzle, seed: u64) -> Result<()> {
    let Puzzle { position, level, goal, options, terms, .. } = puzzle;
    let line = &puzzle.solution().map_or(Vec::new(), |line| line.moves.to_vec());
    let report = Report { position, level: *level, line, goal, options, terms, seed };
    call.out.report(&report, || format!("level {level}\t{position}\t{}", line.join(" ")))
}
