//! A game's declared options, as flags.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use parlour::any::AnyGame;
use parlour::{OptionSpec, Options, Result, Scope};

use super::call::{Call, OPTION_PREFIX};
use crate::exit::usage as bad_usage;

/// The options of every command that starts from a position.
pub(crate) const PLAYING: &[Scope] = &[Scope::Rule, Scope::Start, Scope::Display];

/// Adds a flag for each of the game's options in these scopes.
pub(crate) fn add(command: Command, game: &dyn AnyGame, scopes: &[Scope]) -> Command {
    let specs = game.options().iter().filter(|spec| scopes.contains(&spec.scope));
    specs.fold(command, |command, spec| {
        let is_taken = command.get_arguments().any(|arg| arg.get_long() == Some(spec.name));
        if is_taken { command } else { command.arg(flag(spec)) }
    })
}

/// The options that were given. Defaults are left to the game, so that a file's own rules hold.
pub(crate) fn given(call: &Call<'_>, game: &dyn AnyGame) -> Options {
    let values = game.options().iter().map(|spec| (spec.name, call.value::<String>(&id(spec))));
    values.fold(Options::new(), |options, (name, value)| match value {
        Some(value) => options.with(name, value),
        None => options,
    })
}

/// Refuses any of the options that `take` does not read. `when` ends the message.
///
/// Only the game knows which it reads where. One that it reads, it refuses a nonsensical value for.
pub(crate) fn refuse_unread(
    options: &Options,
    when: &str,
    take: impl Fn(Options) -> Result<()>,
) -> Result<()> {
    let is_unread = |name: &&str| take(Options::new().with(name, '\0')).is_ok();
    match options.iter().map(|(name, _)| name).find(is_unread) {
        Some(name) => Err(bad_usage(format!("--{name} would have no effect {when}"))),
        None => Ok(()),
    }
}

/// Refuses the options that choose a start, unless the game checks a given position against them.
pub(crate) fn refuse_with_position(game: &dyn AnyGame, options: &Options) -> Result<()> {
    let choosing = options.within(game.options(), Scope::Start);
    refuse_unread(&choosing, "on a given position", |probe| {
        let position = game.start(&Options::new(), 0)?.position();
        game.position(&position, &probe).map(drop)
    })
}

/// An option's line of help, with its default.
pub(crate) fn help(spec: &OptionSpec) -> String {
    match spec.default {
        Some(default) => format!("{} [default: {default}]", spec.help),
        None => spec.help.to_owned(),
    }
}

fn flag(spec: &OptionSpec) -> Arg {
    let flag = Arg::new(id(spec)).long(spec.name).help(help(spec)).help_heading("Game options");
    match spec.value {
        None => flag.num_args(0).default_missing_value("on").action(clap::ArgAction::Set),
        Some(value) if spec.choices.is_empty() => {
            flag.value_name(value).allow_negative_numbers(true)
        }
        Some(value) => flag
            .value_name(value)
            .value_parser(PossibleValuesParser::new(spec.choices))
            .ignore_case(true),
    }
}

fn id(spec: &OptionSpec) -> String {
    format!("{OPTION_PREFIX}{}", spec.name)
}

/// An option's name with what may follow it: `draw 1|3`.
pub(crate) fn usage(spec: &OptionSpec) -> String {
    match spec.value {
        None => spec.name.to_owned(),
        Some(value) if spec.choices.is_empty() => format!("{} {value}", spec.name),
        Some(_) => format!("{} {}", spec.name, spec.choices.join("|")),
    }
}
