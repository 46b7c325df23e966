//! The commands. Each module declares its arguments in `command`, and does its work in `run`.

mod batch;
mod completions;
mod convert;
mod games;
mod generate;
mod gtp;
mod hint;
mod inspect;
mod moves;
mod perft;
mod play;
mod playouts;
pub(crate) mod profile;
pub(crate) mod puzzle;
mod resume;
mod series;
mod show;
mod solve;
mod train;

use clap::Command;
use parlour::Result;
use parlour::any::Games;

use crate::args::{self, Call};
use crate::{Exit, prompt};

/// A command's declaration, and the function that runs it.
type Entry = (fn(&Games) -> Command, fn(&Call<'_>) -> Result<Exit>);

const COMMANDS: &[Entry] = &[
    (games::command, games::run),
    (show::command, show::run),
    (moves::command, moves::run),
    (perft::command, perft::run),
    (playouts::command, playouts::run),
    (solve::command, solve::run),
    (hint::command, hint::run),
    (series::command, series::run),
    (generate::command, generate::run),
    (play::command, play::run),
    (resume::command, resume::run),
    (inspect::command, inspect::run),
    (convert::command, convert::run),
    (train::command, train::run),
    (puzzle::command, puzzle::run),
    (profile::command, profile::run),
    (gtp::command, gtp::run),
    (completions::command, completions::run),
];

/// The whole command line.
pub(crate) fn tree(games: &Games) -> Command {
    let about = "Play, solve and train five puzzles and games. With no command, opens the menu";
    args::command("parlour", about, "play checkers --players human,best")
        .version(env!("CARGO_PKG_VERSION"))
        .args(args::general())
        .subcommands(COMMANDS.iter().map(|(command, _)| command(games)))
}

/// Runs the command that the program's arguments name. Bad usage ends the program here.
pub(crate) fn run(games: &Games) -> Result<Exit> {
    let tree = tree(games);
    let names: Vec<_> = tree
        .get_subcommands()
        .map(|it| it.get_name().to_owned())
        .collect();
    let matches = tree.get_matches_from(args::forgiving(games));
    let call = Call::new(games, &matches);
    match names
        .iter()
        .position(|name| matches.subcommand_name() == Some(name))
    {
        Some(index) => (COMMANDS[index].1)(&call),
        None => prompt::menu(&call).map(|()| Exit::Done),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_command_is_well_formed_and_has_an_example() {
        fn assert_examples(command: &clap::Command) {
            let example = command
                .get_after_help()
                .map(ToString::to_string)
                .unwrap_or_default();
            assert!(
                example.contains("parlour "),
                "{} has no example",
                command.get_name()
            );
            command.get_subcommands().for_each(assert_examples);
        }
        let tree = super::tree(&parlour::games());
        assert_examples(&tree);
        tree.debug_assert();
    }
}
