//! The commands. Each module declares its arguments in `command`, and does its work in `run`.

mod analyse;
mod completions;
mod convert;
mod games;
mod generate;
#[cfg(feature = "games")]
mod gtp;
mod hint;
mod inspect;
mod matches;
mod moves;
mod perft;
mod play;
mod playouts;
pub(crate) mod profile;
pub(crate) mod puzzle;
mod resume;
mod review;
#[cfg(feature = "serve")]
mod serve;
mod show;
mod solve;
mod tables;
mod train;

use clap::Command;
use parlour::Result;
use parlour::any::Games;

use crate::args::{self, Call};
use crate::exit::Exit;

pub(crate) type Run = fn(&Call<'_>) -> Result<Exit>;

/// A command's name, its declaration, and the function that runs it.
type Entry = (&'static str, fn(&Games) -> Command, Run);

const COMMANDS: &[Entry] = &[
    ("games", games::command, games::run),
    ("show", show::command, show::run),
    ("moves", moves::command, moves::run),
    ("perft", perft::command, perft::run),
    ("playouts", playouts::command, playouts::run),
    ("solve", solve::command, solve::run),
    ("hint", hint::command, hint::run),
    ("analyse", analyse::command, analyse::run),
    ("review", review::command, review::run),
    ("match", matches::command, matches::run),
    ("generate", generate::command, generate::run),
    ("play", play::command, play::run),
    ("resume", resume::command, resume::run),
    ("inspect", inspect::command, inspect::run),
    ("convert", convert::command, convert::run),
    ("tables", tables::command, tables::run),
    ("train", train::command, train::run),
    ("puzzle", puzzle::command, puzzle::run),
    ("profile", profile::command, profile::run),
    #[cfg(feature = "serve")]
    ("serve", serve::command, serve::run),
    #[cfg(feature = "games")]
    ("gtp", gtp::command, gtp::run),
    ("completions", completions::command, completions::run),
];

/// The program that the commands' examples are written for.
const PARLOUR: &str = "parlour";

/// The whole command line of a program that offers these games.
pub(crate) fn tree(program: &'static str, games: &Games) -> Command {
    let about = "Play, solve and train puzzles and games. With no command, opens the menu";
    let is_offered = |(name, ..): &&Entry| match *name {
        "gtp" => games.get("go").is_ok(),
        "tables" => games.iter().any(|game| game.table_pieces().is_some()),
        _ => true,
    };
    let commands = COMMANDS.iter().filter(is_offered);
    let tree = args::command(program, about, "play checkers --players human,best")
        .args(args::general())
        .subcommands(commands.map(|(_, command, _)| command(games)));
    #[cfg(feature = "games")]
    let tree = crate::engine::declare(tree, games);
    if program == PARLOUR {
        tree.version(env!("CARGO_PKG_VERSION"))
    } else {
        without_examples(tree)
    }
}

fn without_examples(command: Command) -> Command {
    command.after_help(None).mut_subcommands(without_examples)
}

pub(crate) fn named(name: &str) -> Option<Run> {
    let entry = COMMANDS.iter().find(|(it, ..)| *it == name);
    entry.map(|&(.., run)| run)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_command_is_well_formed_and_has_an_example() {
        fn assert_examples(command: &clap::Command) {
            let example = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(example.contains("parlour "), "{} has no example", command.get_name());
            command.get_subcommands().for_each(assert_examples);
        }
        let tree = super::tree("parlour", &parlour::games());
        assert!(tree.get_subcommands().all(|it| super::named(it.get_name()).is_some()));
        assert_examples(&tree);
        tree.debug_assert();
    }
}
