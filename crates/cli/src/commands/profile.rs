//! `parlour profile`.

use std::collections::BTreeMap;

use clap::Command;
use parlour::Result;
use parlour::any::Games;
use parlour::trainer::{Profile, Store};
use serde::Serialize;

use crate::args::{self, Call, positional, valued};
use crate::exit::Exit;
use crate::output::note;
use crate::record_card::{self, RecordCard};
use crate::words;

#[derive(Serialize)]
struct Report<'a> {
    name: &'a str,
    levels: BTreeMap<&'a str, u8>,
    ratings: BTreeMap<&'a str, u16>,
    solved: u32,
    attempts: u32,
}

pub(super) fn command(_: &Games) -> Command {
    let name = || positional("NAME", "The learner's name");
    let game = |help| valued("game", "GAME", help);
    args::command(
        "profile",
        "Manages the trainer's profiles, and shows their progress",
        "profile add Ada",
    )
    .subcommand_required(true)
    .subcommands([
        args::command("add", "Adds a profile", "profile add Ada").arg(name()),
        args::command("list", "Lists the profiles, with their levels", "profile list"),
        args::command("show", "Shows a learner's progress and weak themes", "profile show Ada")
            .args([name(), game("The game [default: each that they have tried]")]),
        args::command("set", "Sets a learner's level", "profile set Ada --game go --level 3").args(
            [
                name(),
                game("The game").global(false).required(true),
                args::level("The level").global(false).required(true),
            ],
        ),
        args::command("remove", "Removes a profile and its record", "profile remove Ada")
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
        "show" => show(call, &store, &store.profile(&call.required::<String>("NAME")?)?)?,
        "set" => {
            let profile = store.profile(&call.required::<String>("NAME")?)?;
            let game = call.games.get(&call.required::<String>("game")?)?;
            let level = call.required("level")?;
            let standing = store.set_level(&profile, game.name(), level)?;
            if standing.level > level {
                note(format_args!("Nothing is left to solve below level {}.", standing.level));
            }
            call.out.report(&report(call, &store, &profile)?, || {
                record_card::standing(profile.name(), game.title(), standing)
            })?;
        }
        "remove" => {
            let profile = store.profile(&call.required::<String>("NAME")?)?;
            let report = report(call, &store, &profile)?;
            store.remove_profile(&profile)?;
            call.out.report(&report, || format!("Removed {}.", profile.name()))?;
        }
        _ => list(call, &store)?,
    }
    Ok(Exit::Done)
}

pub(crate) fn show(call: &Call<'_>, store: &Store, profile: &Profile) -> Result<()> {
    let mut cards = Vec::new();
    if let Some(game) = call.value::<String>("game") {
        cards.push(RecordCard::of(store, profile, call.games.get(&game)?)?);
    } else {
        for game in call.games.iter() {
            cards.push(RecordCard::of(store, profile, game)?);
        }
        cards.retain(|card| card.standing.attempts > 0 || card.standing.level > 1);
    }
    if cards.is_empty() {
        note(format_args!("{} has tried no puzzle yet.", profile.name()));
    }
    cards.iter().try_for_each(|card| call.out.report(card, || card.to_text()))
}

pub(crate) fn list(call: &Call<'_>, store: &Store) -> Result<()> {
    for profile in store.profiles()? {
        let report = report(call, store, &profile)?;
        call.out.report(&report, || {
            let levels = report.levels.iter().map(|(game, level)| format!("{game} {level}"));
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
        ratings: BTreeMap::new(),
        solved: 0,
        attempts: 0,
    };
    for game in call.games.iter() {
        let standing = store.standing(profile, game.name())?;
        report.levels.insert(game.name(), standing.level);
        report.ratings.insert(game.name(), standing.rating);
        report.solved += standing.solved;
        report.attempts += standing.attempts;
    }
    Ok(report)
}
