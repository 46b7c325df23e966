//! The menu's pages for puzzles and profiles.

use parlour::editor::Editor;
use parlour::trainer::Store;
use parlour::{Options, Result};

use super::new_game::ask_start;
use crate::args::{Call, context, fresh_seed};
use crate::commands::{profile, puzzle};
use crate::console::Console;
use crate::prompt::edit;
use crate::typed::{puzzle_id, split_command, typed_path};
use crate::words;

const PUZZLE_HELP: &[(&str, &str)] = &[
    ("list [GAME]", "lists the puzzles"),
    ("show ID", "draws one"),
    ("import PATH", "adds those of a file or a folder"),
    ("export GAME|ID FILE", "writes RON, SGF, PDN or a sheet"),
    ("new GAME, edit ID", "opens the editor"),
    ("verify GAME|ID", "checks them against the solver"),
    ("remove ID", "removes one"),
    ("back", "returns to the menu"),
];

const PROFILE_HELP: &[(&str, &str)] = &[
    ("list", "lists the profiles"),
    ("show NAME", "shows their progress"),
    ("add NAME", "adds one"),
    ("remove NAME", "removes one, with its record"),
    ("back", "returns to the menu"),
];

pub(super) fn puzzles(call: &Call<'_>, console: &mut Console) -> Result<()> {
    page(call, console, "puzzles> ", PUZZLE_HELP, |console, store, word, rest| match word {
        "list" => puzzle::list(call, store, Some(rest).filter(|game| !game.is_empty())),
        "show" => puzzle::show(call, store, puzzle_id(rest)?),
        "import" => puzzle::import(call, store, &[typed_path(rest)]).map(drop),
        "export" => {
            let (which, file) = split_command(rest);
            puzzle::export(call, console, store, &[which], &typed_path(file))
        }
        "new" => {
            let game = call.games.get(rest)?;
            let Some(start) = ask_start(console, game)? else {
                return Ok(());
            };
            let context = context(start.options, fresh_seed());
            edit(call, console, store, Editor::blank(call.games.clone(), game.name(), context)?)
        }
        "edit" => {
            let editor = store.edit(puzzle_id(rest)?, context(Options::new(), 0))?;
            edit(call, console, store, editor)
        }
        "verify" => puzzle::verify(call, &[rest.to_owned()]).map(drop),
        "remove" => {
            let heading = words::heading(puzzle_id(rest)?, &store.puzzle(puzzle_id(rest)?)?);
            let agrees = console.confirm(&format!("{heading}. Remove it?"))?;
            if agrees { store.remove(&[puzzle_id(rest)?]) } else { Ok(()) }
        }
        _ => console.say(words::glossary(PUZZLE_HELP)),
    })
}

pub(super) fn profiles(call: &Call<'_>, console: &mut Console) -> Result<()> {
    page(call, console, "profiles> ", PROFILE_HELP, |console, store, word, name| match word {
        "list" => profile::list(call, store),
        "show" => profile::show(call, store, &store.profile(name)?),
        "add" => console.say(format_args!("Added {}.", store.add_profile(name)?.name())),
        "remove" => {
            let profile = store.profile(name)?;
            let agrees =
                console.confirm(&format!("Remove {} and their record?", profile.name()))?;
            if agrees { store.remove_profile(&profile) } else { Ok(()) }
        }
        _ => console.say(words::glossary(PROFILE_HELP)),
    })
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
