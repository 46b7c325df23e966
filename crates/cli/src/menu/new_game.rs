//! Asking for a new game: which, under what options, and between whom.

use parlour::any::{AnyGame, AnySession};
use parlour::play::HUMAN;
use parlour::text::{excerpt, one_line};
use parlour::{Error, OptionSpec, Options, Puzzle, Result};

use crate::args::{Call, fresh_seed, options};
use crate::console::Console;
use crate::prompt::play;
use crate::start::Start;
use crate::typed::split_command;
use crate::words;

pub(super) fn new_game(call: &Call<'_>, console: &mut Console) -> Result<()> {
    let Some(game) = choose_game(call, console)? else {
        return Ok(());
    };
    let Some(start) = ask_start(console, game)? else {
        return Ok(());
    };
    let mut choices = vec![(HUMAN, "a person at this keyboard")];
    choices.extend(game.players());
    let mut names = Vec::new();
    for side in game.sides() {
        let is_alone = game.sides().len() == 1;
        let question = if is_alone { "Who plays?".into() } else { format!("Who plays {side}?") };
        let Some(chosen) = console.choose(&question, &choices, Some(0))? else {
            return Ok(());
        };
        names.push(choices[chosen].0.to_owned());
    }
    play(call, console, start, names).map(drop)
}

pub(super) fn choose_game<'a>(
    call: &Call<'a>,
    console: &mut Console,
) -> Result<Option<&'a dyn AnyGame>> {
    let choices: Vec<_> = call.games.iter().map(|game| (game.name(), "")).collect();
    Ok(console.choose("Which game?", &choices, None)?.and_then(|it| call.games.iter().nth(it)))
}

/// Takes changes to the options until Enter. Each is tried at once, so a bad one can be mended.
pub(super) fn ask_start<'a>(
    console: &mut Console,
    game: &'a dyn AnyGame,
) -> Result<Option<Start<'a>>> {
    let mut setup = Setup { game, options: Options::new(), origin: Origin::Seed(fresh_seed()) };
    let (mut session, puzzles) = (setup.open()?, game.pack()?.puzzles);
    console
        .say(format_args!("\nOptions\n{}", describe(game, session.seed().is_some(), &puzzles)))?;
    while let Some(line) = console.ask("Type an option to change it, or press Enter to go on> ")? {
        match split_command(&line) {
            (word, _) if word.is_empty() => {
                return Ok(Some(Start::new(game, session, setup.options)));
            }
            (word, _) if word == "quit" => break,
            (word, _) if word == "list" => console.say(list(&puzzles))?,
            (word, value) => {
                let changed = setup.with(word.trim_start_matches('-'), value, &puzzles);
                let opened = changed.and_then(|changed| Ok((changed.open()?, changed)));
                if let Some(accepted) = console.tolerate(opened)? {
                    (session, setup) = accepted;
                }
            }
        }
    }
    Ok(None)
}

#[derive(Clone)]
enum Origin {
    Seed(u64),
    Position(String),
}

struct Setup<'a> {
    game: &'a dyn AnyGame,
    options: Options,
    origin: Origin,
}

impl<'a> Setup<'a> {
    fn open(&self) -> Result<Box<dyn AnySession>> {
        match &self.origin {
            Origin::Seed(seed) => self.game.start(&self.options, *seed),
            Origin::Position(text) => self.game.position(text, &self.options),
        }
    }

    fn with(&self, name: &str, value: &str, puzzles: &[Puzzle]) -> Result<Setup<'a>> {
        let (mut options, mut origin) = (self.options.clone(), self.origin.clone());
        match (name, name.parse::<usize>()) {
            ("position", _) => origin = Origin::Position(value.to_owned()),
            ("seed", _) => {
                let bad = |_| Error::new(format!("\"{}\" is not a whole number", excerpt(value)));
                origin = Origin::Seed(value.parse().map_err(bad)?);
            }
            (_, Ok(number)) => {
                let beyond = || Error::new(format!("the list runs from 1 to {}", puzzles.len()));
                let puzzle = puzzles.get(number.wrapping_sub(1)).ok_or_else(beyond)?;
                options = options.with_all(&puzzle.options);
                origin = Origin::Position(puzzle.position.clone());
            }
            _ => options.set(name, if value.is_empty() { "on" } else { value }),
        }
        Ok(Setup { game: self.game, options, origin })
    }
}

fn describe(game: &dyn AnyGame, is_dealt: bool, puzzles: &[Puzzle]) -> String {
    let specs = game.options().iter().filter(|spec| options::PLAYING.contains(&spec.scope));
    let row = |spec: &OptionSpec| (options::usage(spec), options::help(spec));
    let mut rows: Vec<_> = specs.map(row).collect();
    let others = [
        (is_dealt, "seed N", "Which deal [default: one at random]"),
        (true, "position TEXT", "A position to start from"),
        (!puzzles.is_empty(), "list", "Lists the bundled puzzles; a number starts from one"),
    ];
    let others = others.into_iter().filter(|&(applies, ..)| applies);
    rows.extend(others.map(|(_, usage, help)| (usage.to_owned(), help.to_owned())));
    words::glossary(&rows)
}

fn list(puzzles: &[Puzzle]) -> String {
    let row = |(puzzle, number): (&Puzzle, usize)| {
        (format!("{number:>2}"), format!("level {}  {}", puzzle.level, one_line(&puzzle.title)))
    };
    words::glossary(&puzzles.iter().zip(1..).map(row).collect::<Vec<_>>())
}
