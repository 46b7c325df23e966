//! `parlour profile`.

use std::collections::BTreeMap;

use clap::Command;
use parlour::Result;
use parlour::any::Games;
use parlour::trainer::{Profile, Store};
use serde::Serialize;

use crate::args::{self, Call, positional};
use crate::exit::Exit;
use crate::words;

#[derive(Serialize)]
struct Report<'a> {
    name: &'a str,
    levels: BTreeMap<&'a str, u8>,
    solved: u32,
    attempts: u32,
}

pub(super) fn command(_: &Games) -> Command {
    let name = || positional("NAME", "The learner's name");
    args::command(
        "profile",
        "Adds, lists and removes the trainer's profiles",
        "profile add Ada",
    )
    .subcommand_required(true)
    .subcommands([
        args::command("add", "Adds a profile", "profile add Ada").arg(name()),
        args::command(
            "list",
            "Lists the profiles, with their levels",
            "profile list",
        ),
        args::command(
            "remove",
            "Removes a profile and its record",
            "profile remove Ada",
        )
        .arg(name()),
    ])
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let mut store = call.store()?;
    match call.action {
        "add" => {
            let profile = store.add_profile(&call.required::<String>("NAME")?)?;
            call.out.report(&report(call, &store, &profile)?, || {
                format!("Added {}.", profile.name())
            })?;
        }
        "remove" => {
            let profile = store.profile(&call.required::<String>("NAME")?)?;
            let report = report(call, &store, &profile)?;
            store.remove_profile(&profile)?;
            call.out
                .report(&report, || format!("Removed {}.", profile.name()))?;
        }
        _ => list(call, &store)?,
    }
    Ok(Exit::Done)
}

pub(crate) fn list(call: &Call<'_>, store: &Store) -> Result<()> {
    for profile in store.profiles()? {
        let report = report(call, store, &profile)?;
        call.out.report(&report, || {
            let levels = report
                .levels
                .iter()
                .map(|(game, level)| format!("{game} {level}"));
            let (name, solved) = (words::prose(report.name), report.solved);
            let attempts = words::count(report.attempts, "attempt");
            let levels = levels.collect::<Vec<_>>().join(", ");
            format!("{name}: {solved} solved in {attempts}; levels: {levels}")
        })?;
    }
    Ok(())
}

fn report<'a>(call: &Call<'_>, store: &Store, profile: &'a Profile) -> Result<Report<'a>> {
    let mut report = Report {
        name: profile.name(),
        levels: BTreeMap::new(),
        solved: 0,
        attempts: 0,
    };
    for game in call.games.iter() {
        let standing = store.standing(profile, game.name())?;
        report.levels.insert(game.name(), standing.level);
        report.solved += standing.solved;
        report.attempts += standing.attempts;
    }
    Ok(report)
}
