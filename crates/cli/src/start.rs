//! The flags that say where a game starts.

use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;
use clap::{Arg, Command, value_parser};
use parlour::any::{AnyGame, AnyRecord, AnySession, Document, Games};
use parlour::{Error, Options, Place, Result, Scope, fs};

use crate::args::{self, Call, options, path, seed, valued};
use crate::files::{read_input, warn};
use crate::output::note;
use crate::words;

/// A move may be typed as up to this many more words: `11 15`, `11 - 15`.
const EXTRA_WORDS: usize = 2;

/// The position that a command works on.
pub(crate) struct Start<'a> {
    pub(crate) game: &'a dyn AnyGame,
    pub(crate) session: Box<dyn AnySession>,
    pub(crate) options: Options,
    /// The record that it came from, and who played it.
    pub(crate) loaded: Option<Loaded>,
}

/// One record of a file.
pub(crate) struct Loaded {
    pub(crate) record: Box<dyn AnyRecord>,
    pub(crate) players: Vec<String>,
    /// The ending of its file's format.
    pub(crate) extension: &'static str,
    /// Its place, unless it came from a stream.
    pub(crate) origin: Option<Origin>,
}

/// Where a record is stored, and what the file held then.
pub(crate) struct Origin {
    pub(crate) path: PathBuf,
    pub(crate) number: usize,
    pub(crate) bytes: Vec<u8>,
}

impl Origin {
    /// Whether a name leads to this file, by whatever links.
    pub(crate) fn is_at(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| path == self.path)
    }

    /// The file again, to put the record back, unless another program has changed it since.
    pub(crate) fn reopen<'a>(&'a self, call: &Call<'a>) -> Result<Document<'a>> {
        // What was read under `--encoding` is not what the disk holds; what was written here is.
        if fs::read(&self.path)? != self.bytes && read_input(call, &self.path)?.1 != self.bytes {
            let refusal = "it has been changed since this game was opened: save under another name";
            return Err(Error::new(refusal).at(fs::place(&self.path)));
        }
        call.games.open(&self.path.to_string_lossy(), &self.bytes)
    }
}

/// Adds the start flags and the games, each with the options for playing it.
pub(crate) fn add(
    command: Command,
    games: &Games,
    build: impl Fn(Command, &dyn AnyGame) -> Command,
) -> Command {
    let flags = [
        valued("position", "TEXT", "A position in the game's notation").conflicts_with("file"),
        path(valued("file", "PATH", "A save, pack, PDN, SGF or Solvitaire JSON; - for stdin")),
        index().requires("file"),
        ply().requires("file"),
        args::encoding(),
        seed(),
        valued("moves", "\"M M …\"", "Moves to play first"),
    ];
    let command = command.args(flags.map(|arg| arg.help_heading("Where the game starts")));
    args::for_each_game(command, games, |command, game| {
        build(options::add(command, game, options::PLAYING), game)
    })
}

pub(crate) fn index() -> Arg {
    valued("index", "N", "Which record of the file, from 1")
        .value_parser(RangedU64ValueParser::<usize>::new().range(1..))
}

pub(crate) fn ply() -> Arg {
    valued("ply", "N", "The position after this many of the record's moves")
        .value_parser(value_parser!(usize))
}

/// Whether the start was given, rather than left to the game.
pub(crate) fn is_given(call: &Call<'_>) -> bool {
    ["position", "moves", "file"].iter().any(|name| call.is_given(name))
}

/// Reads the record that `--index` names, and passes on what was wrong with it.
fn load(call: &Call<'_>, path: &Path, options: &Options) -> Result<Loaded> {
    let (name, bytes) = read_input(call, path)?;
    let document = call.games.open(&name, &bytes)?;
    let number = call.value("index").unwrap_or(1);
    let (record, players) = (document.record(number, options)?, document.players().to_vec());
    let warnings = record.warnings().iter().map(String::as_str);
    warnings.chain(document.warning()).for_each(|it| warn(&name, it));
    let extension = document.extension();
    let stored = path.canonicalize().ok().filter(|it| path != "-" && it.is_file());
    let origin = stored.map(|path| Origin { path, number, bytes });
    Ok(Loaded { record, players, extension, origin })
}

impl<'a> Start<'a> {
    /// A position that came from no file.
    pub(crate) fn new(
        game: &'a dyn AnyGame,
        session: Box<dyn AnySession>,
        options: Options,
    ) -> Start<'a> {
        Start { game, session, options, loaded: None }
    }

    /// Opens the position that the flags give. A seed that was made up for it is printed.
    pub(crate) fn open(call: &Call<'a>) -> Result<Start<'a>> {
        let start = Start::open_quietly(call)?;
        if let Some(seed) = start.session.seed().filter(|_| call.value::<u64>("seed").is_none()) {
            note(format_args!("Seed {seed}"));
        }
        Ok(start)
    }

    pub(crate) fn open_quietly(call: &Call<'a>) -> Result<Start<'a>> {
        let game = call.game()?;
        let options = options::given(call, game);
        if call.is_given("file") || call.is_given("position") {
            options::refuse_with_position(game, &options)?;
        }
        // Wherever the game starts, the seed holds for all the chance that there is.
        let (seed, mut loaded) = (call.seed_or_fresh(), None);
        let mut session = if let Some(path) = call.value::<PathBuf>("file") {
            let record = &loaded.insert(load(call, &path, &options)?).record;
            let in_file = |error: Error| error.at(fs::place(&path));
            if record.game() != game.name() {
                let wrong = format!("this holds {}, not {}", record.game(), game.name());
                return Err(in_file(Error::new(wrong)));
            }
            if !options.within(game.options(), Scope::Start).is_empty() {
                game.position(&record.start(), &options).map_err(in_file)?;
            }
            record.to_session(call.value("ply"), &options).map_err(in_file)?
        } else if let Some(text) = call.value::<String>("position") {
            game.position(&text, &options)?
        } else {
            game.start(&options, seed)?
        };
        play_typed(&mut *session, &call.value::<String>("moves").unwrap_or_default())?;
        Ok(Start { game, session, options, loaded })
    }

    /// Opens a file of whichever game it holds.
    pub(crate) fn resume(call: &Call<'a>, path: &Path) -> Result<Start<'a>> {
        let loaded = load(call, path, &Options::new())?;
        let game = call.games.get(loaded.record.game())?;
        let options = options::given(call, game);
        let session = loaded.record.to_session(call.value("ply"), &options);
        let session = session.map_err(|error| error.at(fs::place(path)))?;
        Ok(Start { game, session, options, loaded: Some(loaded) })
    }

    /// Moves from here for a script: in the game's notation, unless a display option asks for another.
    pub(crate) fn shown(&self, line: &[String]) -> Vec<String> {
        if self.has_display_options() { words::line(&*self.session, line) } else { line.to_vec() }
    }

    pub(crate) fn has_display_options(&self) -> bool {
        self.display_flags().next().is_some()
    }

    /// The display options that were given, as flags.
    pub(crate) fn display_flags(&self) -> impl Iterator<Item = String> {
        let specs = self.game.options().iter().filter(|it| it.scope == Scope::Display);
        specs.filter_map(|spec| {
            let (name, given) = (spec.name, self.options.get(spec.name)?);
            Some(spec.value.map_or(format!("--{name}"), |_| format!("--{name}={given}")))
        })
    }

    /// The seed for all chance but the deal's, which must not be repeated by a player's guess.
    pub(crate) fn seed(&self, call: &Call<'_>) -> u64 {
        parlour::mix(call.value("seed").or(self.session.seed()).unwrap_or(0))
    }
}

/// Plays moves that are typed with spaces or commas between them.
pub(crate) fn play_typed(session: &mut dyn AnySession, moves: &str) -> Result<()> {
    let mut words = moves.split([' ', ',', '\t', '\n', '\r']).filter(|word| !word.is_empty());
    let mut number = 0;
    while let Some(word) = words.next() {
        number += 1;
        let mv = session.read_move(word).or_else(|error| {
            let mut joined = word.to_owned();
            let longer = words.by_ref().take(EXTRA_WORDS).find_map(|next| {
                joined = format!("{joined} {next}");
                session.read_move(&joined).ok()
            });
            longer.ok_or(error)
        });
        let played = mv.and_then(|mv| session.play(&mv));
        played.map_err(|error| error.at(Place::Move(number, word.to_owned())))?;
    }
    Ok(())
}
