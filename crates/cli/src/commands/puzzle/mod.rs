//! `parlour puzzle`: the trainer's puzzles.

mod browse;
mod select;
mod transfer;
mod verify;

use std::path::PathBuf;

use clap::{Arg, Command, value_parser};
use parlour::any::Games;
use parlour::editor::Editor;
use parlour::trainer::{Course, PuzzleId, Store};
use parlour::{Error, Manuscript, Options, Result, fs, text};
use serde_json::json;

use self::browse::count;
pub(crate) use self::browse::{list, show};
use self::select::select;
pub(crate) use self::transfer::{export, import};
pub(crate) use self::verify::verify;
use crate::args::{
    self, Call, budget, context, fresh_seed, level, options, path, positional, switch, valued,
};
use crate::console::Console;
use crate::exit::Exit;
use crate::prompt;
use crate::start::{self, Start};
use crate::{selection, words};

pub(super) fn command(games: &Games) -> Command {
    let id =
        || positional("ID", "A puzzle's id, from `puzzle list`").value_parser(value_parser!(i64));
    let game = || Arg::new("GAME").help("The game [default: all]");
    let which = |help| {
        let which = positional("WHICH", help).num_args(1..).required(false);
        which.required_unless_present_any(["collection", "theme"])
    };
    let new = args::command("new", "Makes a puzzle in the editor", "puzzle new go --size 9");
    let about = "Lists, imports, exports, edits and verifies the trainer's puzzles";
    args::command("puzzle", about, "puzzle list go").subcommand_required(true).subcommands([
        args::command("list", "Lists puzzles", "puzzle list go --level 2")
            .arg(game())
            .args(selection::flags()),
        args::command("collections", "Lists the collections", "puzzle collections go").arg(game()),
        args::command("themes", "Lists the themes", "puzzle themes go").arg(game()),
        args::command("show", "Draws a puzzle", "puzzle show 7 --solution")
            .arg(id())
            .arg(switch("solution", "Also prints its lines"))
            .arg(switch("svg", "Draws it as SVG").conflicts_with_all(["solution", "style"])),
        args::command("import", "Adds the puzzles of files and folders", "puzzle import problems/")
            .arg(
                path(positional("PATH", "RON, SGF or PDN files, or folders of them")).num_args(1..),
            )
            .arg(level("The level to give them [default: the file's, or an estimate]"))
            .arg(selection::collection(
                "The collection to put them in [default: the file's or folder's name]",
            ))
            .arg(args::encoding()),
        args::command("export", "Writes puzzles to a file", "puzzle export go --out sheet.html")
            .arg(which("Games, or puzzles' ids"))
            .arg(
                path(valued(
                    "out",
                    "FILE",
                    "RON, SGF, PDN, or a sheet in HTML or SVG, by its ending",
                ))
                .global(false)
                .required(true),
            )
            .args([args::force(), args::paper()])
            .args(selection::flags()),
        args::command("remove", "Removes puzzles, and the attempts at them", "puzzle remove 7 8")
            .arg(id().num_args(1..).required(false).required_unless_present("collection"))
            .arg(selection::collection("Removes the puzzles of this collection")),
        start::add(new.args(budget::flags()), games, |command, _| command),
        args::command("edit", "Opens a puzzle in the editor", "puzzle edit 7")
            .arg(id().required(false).required_unless_present("draft"))
            .arg(
                path(valued("draft", "FILE", "Takes up unsaved work instead")).conflicts_with("ID"),
            )
            .args(budget::flags()),
        args::command("verify", verify::ABOUT, "puzzle verify pack.ron --time 30")
            .arg(which("Games, puzzles' ids, or files"))
            .args(selection::flags())
            .arg(args::encoding())
            .args(budget::flags()),
    ])
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let (which, game) = (call.values::<String>("WHICH"), call.value::<String>("GAME"));
    match call.action {
        "show" => show(call, &call.store()?, PuzzleId(call.required("ID")?))?,
        "collections" => count(call, &call.store()?, game.as_deref(), Course::collections)?,
        "themes" => count(call, &call.store()?, game.as_deref(), Course::themes)?,
        "import" => return import(call, &mut call.store()?, &call.values::<PathBuf>("PATH")),
        "export" => {
            let (out, mut console) = (call.required::<PathBuf>("out")?, Console::new(call.out));
            export(call, &mut console, &call.store()?, &which, &out)?;
        }
        "remove" => remove(call, &mut call.store()?)?,
        "new" => write(call, |_| new(call))?,
        "edit" => write(call, |store| reopen(call, store))?,
        "verify" => return verify(call, &which),
        _ => list(call, &call.store()?, game.as_deref())?,
    }
    Ok(Exit::Done)
}

fn write(call: &Call<'_>, open: impl FnOnce(&Store) -> Result<Editor>) -> Result<()> {
    let mut store = call.store()?;
    let editor = open(&store)?;
    prompt::edit(call, &mut Console::new(call.out), &mut store, editor)
}

fn new(call: &Call<'_>) -> Result<Editor> {
    let (games, game) = (call.games.clone(), call.game()?);
    let context = context(options::given(call, game), fresh_seed());
    if !start::is_given(call) && !call.is_given("seed") {
        return Editor::blank(games, game.name(), context);
    }
    let mut puzzle = Start::open(call)?.session.to_puzzle();
    // The learner is whoever is chosen to start.
    puzzle.side.clear();
    Editor::open(games, puzzle, context)
}

fn reopen(call: &Call<'_>, store: &Store) -> Result<Editor> {
    let context = context(Options::new(), 0);
    let Some(path) = call.value::<PathBuf>("draft") else {
        return store.edit(PuzzleId(call.required("ID")?), context);
    };
    Manuscript::from_ron(&text::decode(&fs::read(&path)?))
        .and_then(|work| Editor::resume(call.games.clone(), work, context))
        .map_err(|error| error.at(fs::place(&path)))
}

fn remove(call: &Call<'_>, store: &mut Store) -> Result<()> {
    let which: Vec<_> = call.values::<i64>("ID").iter().map(i64::to_string).collect();
    let ids: Vec<_> = select(call, store, &which)?.iter().map(|it| it.id).collect();
    if ids.is_empty() {
        return Err(Error::new("there are no such puzzles to remove"));
    }
    store.remove(&ids)?;
    let removed = json!({ "removed": ids.len() });
    call.out.report(&removed, || format!("Removed {}.", words::count(ids.len(), "puzzle")))
}
