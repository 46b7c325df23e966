//! `--engine`: a GTP program as a player of Go, or as its analyst.

use std::time::Duration;

use clap::{Arg, ArgMatches, Command};
use parlour::Notation;
use parlour::any::Games;
use parlour::go::{self, Go, GtpClient};

use crate::args::{ENGINE, ENGINE_TIMEOUT, budget, valued};

/// The commands that take the flag, each with whether the program is its analyst or a player.
const COMMANDS: [(&str, bool); 5] =
    [("play", false), ("resume", false), ("match", false), ("analyse", true), ("review", true)];

/// A command line as a program and its arguments.
fn split(typed: &str) -> Result<(String, Vec<String>), &'static str> {
    // A shell's escapes would eat the backslashes of a Windows path.
    let typed = if cfg!(windows) { typed.replace('\\', r"\\") } else { typed.to_owned() };
    let mut words = shlex::split(&typed).ok_or("a quote is not closed")?.into_iter();
    Ok((words.next().ok_or("name a program")?, words.collect()))
}

fn flags(is_analyst: bool) -> [Arg; 2] {
    let help = match is_analyst {
        true => "Go: a GTP program that knows lz-analyze or kata-analyze, as the analyst",
        false => "Go: a GTP program, as the player `engine`",
    };
    let patience = "How long the engine may take to answer, beyond --time [default: 60]";
    [
        valued(ENGINE, "COMMAND", help)
            .value_parser(|typed: &str| split(typed).map(|_| typed.to_owned())),
        valued(ENGINE_TIMEOUT, "SECONDS", patience).value_parser(budget::seconds).requires(ENGINE),
    ]
    .map(|flag| flag.help_heading("Search"))
}

/// Adds the flags to the commands that take them.
pub(crate) fn declare(tree: Command, games: &Games) -> Command {
    let commands = COMMANDS.into_iter().filter(|_| games.get(Go::NAME).is_ok());
    commands.fold(tree, |tree, (name, is_analyst)| {
        tree.mut_subcommand(name, |it| it.args(flags(is_analyst)))
    })
}

/// The games with the engine in Go's kit, if one is named.
pub(crate) fn enlist(games: &Games, matches: &ArgMatches) -> Option<Games> {
    let (name, matches) = matches.subcommand()?;
    let (_, is_analyst) = COMMANDS.into_iter().find(|(command, _)| *command == name)?;
    let (program, arguments) = split(matches.try_get_one::<String>(ENGINE).ok()??).ok()?;
    let timeout = matches.get_one::<Duration>(ENGINE_TIMEOUT).copied();
    let client = move || {
        timeout.into_iter().fold(GtpClient::new(&program, &arguments), GtpClient::with_timeout)
    };
    Some(games.clone().with(match is_analyst {
        true => go::kit().with_analyser(move |_| Ok(client())),
        false => {
            go::kit().with_player(ENGINE, "the program that --engine names", move |_| client())
        }
    }))
}
