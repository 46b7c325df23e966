//! Declaring commands and their flags.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, Command, value_parser};
use parlour::any::{AnyGame, Games};
use parlour::diagram::Style;

/// The program's arguments, with a game's name after the command in lower case.
pub(crate) fn forgiving(games: &Games) -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if let Some(word) = arguments.get_mut(2)
        && let Some(game) = word.to_str().and_then(|name| games.get(name).ok())
        && !Path::new(word).exists()
    {
        *word = game.name().into();
    }
    arguments
}

/// Gives `command` a subcommand for each game, which `build` completes.
pub(crate) fn for_each_game(
    command: Command,
    games: &Games,
    build: impl Fn(Command, &dyn AnyGame) -> Command,
) -> Command {
    let example = command.get_after_help().cloned().unwrap_or_default();
    let bare = |game: &dyn AnyGame| Command::new(game.name()).about(game.title());
    command
        .subcommands(games.iter().map(|game| build(bare(game).after_help(example.clone()), game)))
        .subcommand_required(true)
        .subcommand_value_name("GAME")
        .subcommand_help_heading("Games")
}

/// A command with its one-line description and an example.
pub(crate) fn command(name: &'static str, about: &'static str, example: &str) -> Command {
    Command::new(name).about(about).after_help(format!("Example:\n  parlour {example}"))
}

/// A flag that takes a value, and may come before or after a game's name.
pub(crate) fn valued(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help).allow_negative_numbers(true).global(true)
}

/// A flag that takes no value.
pub(crate) fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue).global(true)
}

/// A required argument that is known by its place.
pub(crate) fn positional(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).help(help).required(true).allow_negative_numbers(true)
}

pub(crate) fn path(arg: Arg) -> Arg {
    arg.value_parser(value_parser!(PathBuf))
}

pub(crate) fn seed() -> Arg {
    valued("seed", "N", "Seeds all chance: the deal, the card, the players")
        .value_parser(value_parser!(u64))
}

pub(crate) fn level(help: &'static str) -> Arg {
    valued("level", "L", help).value_parser(value_parser!(u8).range(1..))
}

/// The flags of every command.
pub(crate) fn general() -> [Arg; 3] {
    let style = |name: String| match name.to_lowercase().as_str() {
        "unicode" => Style::Unicode,
        "classic" => Style::Classic,
        _ => Style::Plain,
    };
    [
        switch("json", "Prints one JSON object a line"),
        valued("style", "STYLE", "How boards are drawn [default: unicode on a terminal]")
            .value_parser(PossibleValuesParser::new(["plain", "unicode", "classic"]).map(style))
            .ignore_case(true),
        path(valued("data-dir", "FOLDER", "Moves the trainer's store [env: PARLOUR_DATA]")),
    ]
    .map(|arg| arg.help_heading("General"))
}

/// The flag of every command that reads a file.
pub(crate) fn encoding() -> Arg {
    let help = "The file's encoding, such as gbk or shift_jis [default: declared, or guessed]";
    valued("encoding", "LABEL", help).value_parser(str::parse::<parlour::text::Encoding>)
}

pub(crate) fn paper() -> Arg {
    valued("paper", "SIZE", "The paper of a sheet: a4 or letter [default: a4]")
        .value_parser(str::parse::<parlour::diagram::Paper>)
}

/// The flag of every command that writes a file.
pub(crate) fn force() -> Arg {
    switch("force", "Replaces a file without asking or keeping a backup")
}
