#![doc = include_str!("../README.md")]

mod analysis;
mod args;
mod commands;
mod console;
#[cfg(feature = "games")]
mod engine;
mod exit;
mod files;
mod folders;
mod interrupt;
mod menu;
mod output;
mod progress;
mod prompt;
mod record_card;
mod selection;
mod start;
mod typed;
mod unsaved;
mod words;

use std::process::ExitCode;

use parlour::any::Games;

use crate::args::Call;
use crate::exit::Exit;

/// Runs the command that the process's arguments name, for these games.
///
/// `name` is the program's: it stands in help and in printed commands, and names the data folder.
/// Call this from `main` before any thread is started, since it takes charge of signals.
pub fn run(name: &'static str, games: &Games) -> ExitCode {
    interrupt::watch_for_termination();
    let mut tree = commands::tree(name, games);
    let matches = match tree.try_get_matches_from_mut(args::forgiving(games)) {
        Ok(matches) => matches,
        Err(usage) => usage.exit(),
    };
    #[cfg(feature = "games")]
    let games = &engine::enlist(games, &matches).unwrap_or_else(|| games.clone());
    let call = Call::new(name, games, &tree, &matches);
    let command = matches.subcommand_name().and_then(commands::named);
    let exit =
        command.unwrap_or(menu::run)(&call).and_then(|exit| call.refuse_unread().map(|()| exit));
    ExitCode::from(exit.unwrap_or_else(|error| Exit::after(&error)) as u8)
}
