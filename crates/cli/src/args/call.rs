//! One run of a command, and the values of its flags.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};
use parlour::any::{AnyGame, Games};
use parlour::trainer::Store;
use parlour::{Context, Options, Result};

use crate::exit::usage;
use crate::folders::Folders;
use crate::output::Output;
use parlour::locked;

/// What a game's options are known by, since the program's own flags hold other types.
pub(super) const OPTION_PREFIX: &str = "option ";

/// The flag that names a GTP program, and the name of that program as a player.
pub(crate) const ENGINE: &str = "engine";
pub(crate) const ENGINE_TIMEOUT: &str = "engine-timeout";

/// These set up the whole program, and so hold for whatever a command prints, draws or stores.
const GENERAL: [&str; 3] = ["json", "style", "data-dir"];

/// One run of a command.
///
/// It notes which flags the command reads, so that [none is ignored](Call::refuse_unread).
pub(crate) struct Call<'a> {
    pub(crate) program: &'static str,
    pub(crate) games: &'a Games,
    /// The whole command line's declaration.
    pub(crate) tree: &'a Command,
    pub(crate) out: Output,
    pub(crate) folders: Folders,
    /// The word after a command that has several, as in `puzzle list`.
    pub(crate) action: &'a str,
    game: Option<&'a dyn AnyGame>,
    matches: &'a ArgMatches,
    read: Mutex<BTreeSet<String>>,
}

impl<'a> Call<'a> {
    /// The call of the innermost subcommand, which sees the global flags of all above it.
    pub(crate) fn new(
        program: &'static str,
        games: &'a Games,
        tree: &'a Command,
        mut matches: &'a ArgMatches,
    ) -> Call<'a> {
        let action = matches.subcommand().and_then(|(_, command)| command.subcommand_name());
        let mut game = None;
        while let Some((name, inner)) = matches.subcommand() {
            (game, matches) = (games.get(name).ok(), inner);
        }
        Call {
            program,
            games,
            tree,
            out: Output::new(matches.get_flag("json"), matches.get_one("style").copied()),
            folders: Folders::new(program, matches.get_one("data-dir").map(PathBuf::as_path)),
            action: action.unwrap_or_default(),
            game,
            matches,
            read: Mutex::new(GENERAL.map(str::to_owned).into()),
        }
    }

    pub(crate) fn game(&self) -> Result<&'a dyn AnyGame> {
        self.game.ok_or_else(|| usage("name a game"))
    }

    /// The value of an argument, if this command has it and it was given.
    pub(crate) fn value<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<T> {
        self.values(name).into_iter().next()
    }

    pub(crate) fn values<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Vec<T> {
        locked(&self.read).insert(name.to_owned());
        let values = self.matches.try_get_many(name).ok().flatten();
        values.into_iter().flatten().cloned().collect()
    }

    /// The value of an argument that is required or has a default.
    pub(crate) fn required<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Result<T> {
        self.value(name).ok_or_else(|| usage(format!("give {name}")))
    }

    pub(crate) fn flag(&self, name: &str) -> bool {
        self.value(name).unwrap_or(false)
    }

    /// Whether an argument was typed. Asking this does not count as reading it.
    pub(crate) fn is_given(&self, name: &str) -> bool {
        self.given().any(|given| given == name)
    }

    /// Refuses a flag that was given and has not been read.
    ///
    /// A command reads only the flags that it will obey, and calls this before it does any work.
    /// It is called again when the command ends, so one that forgets to still ignores nothing.
    pub(crate) fn refuse_unread(&self) -> Result<()> {
        let read = locked(&self.read);
        let unread = self.given().find(|name| !read.contains(*name));
        unread.map_or(Ok(()), |name| {
            let name = name.trim_start_matches(OPTION_PREFIX);
            Err(usage(format!("--{name} would have no effect here")))
        })
    }

    fn given(&self) -> impl Iterator<Item = &str> {
        let names = self.matches.ids().map(|id| id.as_str());
        names.filter(|name| self.matches.value_source(name) == Some(ValueSource::CommandLine))
    }

    /// Reads `--engine` and its timeout if the game is Go, and gives them as flags.
    pub(crate) fn read_engine(&self, game: &dyn AnyGame) -> Vec<String> {
        if game.name() != "go" {
            return Vec::new();
        }
        let timeout = self.value(ENGINE_TIMEOUT).map(|it: Duration| it.as_secs_f64().to_string());
        let given = [(ENGINE, self.value(ENGINE)), (ENGINE_TIMEOUT, timeout)];
        given.into_iter().filter_map(|(name, value)| Some(format!("--{name}={}", value?))).collect()
    }

    /// The seed given, or else a new one.
    pub(crate) fn seed_or_fresh(&self) -> u64 {
        self.value("seed").unwrap_or_else(fresh_seed)
    }

    pub(crate) fn store(&self) -> Result<Store> {
        Store::open(self.folders.data()?.join("trainer.sqlite"), self.games.clone())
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
