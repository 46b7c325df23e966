//! The menu's pages for puzzles and profiles.

use parlour::text::excerpt;
use parlour::trainer::{PuzzleId, Store};
use parlour::{Error, Result};

use super::keeping::{may_write, typed_path};
use super::new_game::ask_start;
use super::{Console, compose, edit, split_command};
use crate::args::Call;
use crate::commands::{profile, puzzle};
use crate::words;

const PUZZLE_HELP: &[(&str, &str)] = &[
    ("list [GAME]", "lists the puzzles"),
    ("show ID", "draws one"),
    ("import PATH", "adds those of a file or a folder"),
    (
        "export GAME|ID FILE",
        "writes RON, SGF, PDN or an SVG sheet",
    ),
    ("new GAME, edit ID", "opens the editor"),
    ("verify GAME|ID", "checks them against the solver"),
    ("remove ID", "removes one"),
    ("back", "returns to the menu"),
];

const PROFILE_HELP: &[(&str, &str)] = &[
    ("list", "lists the profiles"),
    ("add NAME", "adds one"),
    ("remove NAME", "removes one, with its record"),
    ("back", "returns to the menu"),
];

pub(super) fn puzzles(call: &Call<'_>, console: &mut Console) -> Result<()> {
    page(
        call,
        console,
        "puzzles> ",
        PUZZLE_HELP,
        |console, store, word, rest| match word {
            "list" => puzzle::list(call, store, Some(rest).filter(|game| !game.is_empty())),
            "show" => puzzle::show(call, store, id(rest)?),
            "import" => puzzle::import(call, store, &[typed_path(rest)]).map(drop),
            "export" => {
                let (which, file) = split_command(rest);
                let file = typed_path(file);
                if !may_write(console, &file)? {
                    return Ok(());
                }
                puzzle::export(call, store, &[which], &file)
            }
            "new" => {
                let game = call.games.get(rest)?;
                let Some(start) = ask_start(console, game)? else {
                    return Ok(());
                };
                compose(call, console, store, game, &start.options, None)
            }
            "edit" => edit(call, console, store, id(rest)?),
            "verify" => puzzle::verify(call, &[rest.to_owned()]).map(drop),
            "remove" => {
                let heading = words::heading(id(rest)?, &store.puzzle(id(rest)?)?);
                let agrees = console.confirm(&format!("{heading}. Remove it?"))?;
                if agrees {
                    store.remove(&[id(rest)?])
                } else {
                    Ok(())
                }
            }
            _ => console.say(words::glossary(PUZZLE_HELP)),
        },
    )
}

pub(super) fn profiles(call: &Call<'_>, console: &mut Console) -> Result<()> {
    page(
        call,
        console,
        "profiles> ",
        PROFILE_HELP,
        |console, store, word, name| match word {
            "list" => profile::list(call, store),
            "add" => console.say(format_args!("Added {}.", store.add_profile(name)?.name())),
            "remove" => {
                let profile = store.profile(name)?;
                let agrees =
                    console.confirm(&format!("Remove {} and their record?", profile.name()))?;
                if agrees {
                    store.remove_profile(&profile)
                } else {
                    Ok(())
                }
            }
            _ => console.say(words::glossary(PROFILE_HELP)),
        },
    )
}

/// Obeys commands on the store until the person goes back.
fn page(
    call: &Call<'_>,
    console: &mut Console,
    prompt: &str,
    help: &[(&str, &str)],
    obey: impl Fn(&mut Console, &mut Store, &str, &str) -> Result<()>,
) -> Result<()> {
    let mut store = call.store()?;
    console.say(words::glossary(help))?;
    while let Some(line) = console.ask(prompt)? {
        let (word, rest) = split_command(&line);
        if ["", "back", "quit"].contains(&word.as_str()) {
            break;
        }
        let done = obey(console, &mut store, &word, rest);
        console.tolerate(done)?;
    }
    Ok(())
}

pub(super) fn id(text: &str) -> Result<PuzzleId> {
    let bad = |_| Error::new(format!("\"{}\" is not a puzzle's id", excerpt(text)));
    text.parse().map(PuzzleId).map_err(bad)
}
