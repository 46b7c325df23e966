//! The flags that commands share, and the values that they were given.

pub(crate) mod budget;
pub(crate) mod options;
pub(crate) mod start;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{fmt, io};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use parlour::any::{AnyGame, Games};
use parlour::diagram::Style;
use parlour::trainer::Store;
use parlour::{Context, Error, Options, Place, Result, fs};

use crate::folders::Folders;
use crate::output::Output;

/// What errors call the file `-`.
pub(crate) const STANDARD_INPUT: &str = "standard input";

/// A mistake in the command line that only shows once it is parsed.
#[derive(Debug)]
pub(crate) struct Usage(pub(crate) String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// One run of a command.
pub(crate) struct Call<'a> {
    pub(crate) games: &'a Games,
    pub(crate) out: Output,
    pub(crate) folders: Folders,
    /// The word after a command that has several, as in `puzzle list`.
    pub(crate) action: &'a str,
    game: Option<&'a dyn AnyGame>,
    matches: &'a ArgMatches,
}

impl<'a> Call<'a> {
    /// The call of the innermost subcommand, which sees the global flags of all above it.
    pub(crate) fn new(games: &'a Games, mut matches: &'a ArgMatches) -> Call<'a> {
        let action = matches
            .subcommand()
            .and_then(|(_, command)| command.subcommand_name());
        let mut game = None;
        while let Some((name, inner)) = matches.subcommand() {
            (game, matches) = (games.get(name).ok(), inner);
        }
        Call {
            games,
            out: Output::new(matches.get_flag("json"), matches.get_one("style").copied()),
            folders: Folders::new(matches.get_one("data-dir").map(PathBuf::as_path)),
            action: action.unwrap_or_default(),
            game,
            matches,
        }
    }

    pub(crate) fn game(&self) -> Result<&'a dyn AnyGame> {
        self.game
            .ok_or_else(|| Error::new(Usage("name a game".into())))
    }

    /// The value of an argument, if this command has it and it was given.
    pub(crate) fn value<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<T> {
        self.matches.try_get_one(name).ok().flatten().cloned()
    }

    pub(crate) fn values<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Vec<T> {
        self.matches
            .try_get_many(name)
            .ok()
            .flatten()
            .into_iter()
            .flatten()
            .cloned()
            .collect()
    }

    /// The value of an argument that is required or has a default.
    pub(crate) fn required<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Result<T> {
        self.value(name)
            .ok_or_else(|| Error::new(Usage(format!("give {name}"))))
    }

    pub(crate) fn flag(&self, name: &str) -> bool {
        self.value(name).unwrap_or(false)
    }

    /// The seed given, or else a new one.
    pub(crate) fn seed_or_fresh(&self) -> u64 {
        self.value("seed").unwrap_or_else(fresh_seed)
    }

    pub(crate) fn store(&self) -> Result<Store> {
        Store::open(
            self.folders.data()?.join("trainer.sqlite"),
            self.games.clone(),
        )
    }
}

/// A seed that differs from run to run, and is short enough to type.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

pub(crate) fn context(options: Options, seed: u64) -> Context {
    let mut context = Context::new(options, seed);
    context.cache = Folders::cache();
    context
}

/// Reads a file, or standard input for `-`, and gives its name for errors.
pub(crate) fn read_input(path: &Path) -> Result<(String, Vec<u8>)> {
    if path != "-" {
        return Ok((path.display().to_string(), fs::read(path)?));
    }
    let name = STANDARD_INPUT.to_owned();
    let bytes = fs::read_stream(io::stdin().lock());
    Ok((
        name.clone(),
        bytes.map_err(|error| error.at(Place::File(name)))?,
    ))
}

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
        .subcommands(
            games
                .iter()
                .map(|game| build(bare(game).after_help(example.clone()), game)),
        )
        .subcommand_required(true)
        .subcommand_value_name("GAME")
        .subcommand_help_heading("Games")
}

/// A command with its one-line description and an example.
pub(crate) fn command(name: &'static str, about: &'static str, example: &str) -> Command {
    Command::new(name)
        .about(about)
        .after_help(format!("Example:\n  parlour {example}"))
}

/// A flag that takes a value, and may come before or after a game's name.
pub(crate) fn valued(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .value_name(value)
        .help(help)
        .allow_negative_numbers(true)
        .global(true)
}

/// A flag that takes no value.
pub(crate) fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .help(help)
        .action(ArgAction::SetTrue)
        .global(true)
}

/// A required argument that is known by its place.
pub(crate) fn positional(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .help(help)
        .required(true)
        .allow_negative_numbers(true)
}

pub(crate) fn path(arg: Arg) -> Arg {
    arg.value_parser(value_parser!(PathBuf))
}

pub(crate) fn seed() -> Arg {
    valued(
        "seed",
        "N",
        "Seeds all chance: the deal, the card, the players",
    )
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
        valued(
            "style",
            "STYLE",
            "How boards are drawn [default: unicode on a terminal]",
        )
        .value_parser(PossibleValuesParser::new(["plain", "unicode", "classic"]).map(style))
        .ignore_case(true),
        path(valued(
            "data-dir",
            "FOLDER",
            "Moves the trainer's store [env: PARLOUR_DATA]",
        )),
    ]
    .map(|arg| arg.help_heading("General"))
}
