//! `parlour games`.

use clap::Command;
use parlour::any::{AnyGame, Games};
use parlour::{OptionSpec, Result};
use serde::Serialize;

use crate::args::{self, Call, options};
use crate::exit::Exit;
use crate::words;

#[derive(Serialize)]
struct Report {
    name: &'static str,
    title: &'static str,
    sides: &'static [&'static str],
    options: Vec<&'static str>,
    players: Vec<&'static str>,
}

pub(super) fn command(_: &Games) -> Command {
    args::command("games", "Lists the games, with their options and players", "games --json")
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    for game in call.games.iter() {
        let mut options = Vec::new();
        for spec in game.options() {
            options.extend((!options.contains(&spec.name)).then_some(spec.name));
        }
        let players = game.players().into_iter().map(|(name, _)| name).collect();
        let (name, title, sides) = (game.name(), game.title(), game.sides());
        call.out.report(&Report { name, title, sides, options, players }, || describe(game))?;
    }
    Ok(Exit::Done)
}

fn describe(game: &dyn AnyGame) -> String {
    let option = |spec: &OptionSpec| (format!("--{}", options::usage(spec)), options::help(spec));
    let player = |(name, about): (&str, &str)| (format!("player {name}"), about.to_owned());
    let players = game.players().into_iter().map(player);
    let rows: Vec<_> = game.options().iter().map(option).chain(players).collect();
    format!("{}: {}\n{}\n", game.name(), game.title(), words::glossary(&rows))
}
