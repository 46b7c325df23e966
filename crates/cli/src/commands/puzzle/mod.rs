//! `parlour puzzle`: the trainer's puzzles.

mod browse;
mod select;
mod transfer;
mod verify;

use std::path::PathBuf;

use clap::{Arg, Command, value_parser};
use parlour::Result;
use parlour::any::Games;
use parlour::trainer::PuzzleId;
use serde_json::json;

pub(crate) use self::browse::{list, show};
pub(crate) use self::transfer::{export, import};
pub(crate) use self::verify::verify;
use crate::args::{self, Call, budget, level, options, path, positional, switch, valued};
use crate::console::Console;
use crate::exit::Exit;
use crate::prompt;
use crate::start::{self, Start};
use crate::words;

pub(super) fn command(games: &Games) -> Command {
    let id =
        || positional("ID", "A puzzle's id, from `puzzle list`").value_parser(value_parser!(i64));
    let new = args::command(
        "new",
        "Makes a puzzle in the editor",
        "puzzle new go --size 9",
    );
    let about = "Lists, imports, exports, edits and verifies the trainer's puzzles";
    args::command("puzzle", about, "puzzle list go")
        .subcommand_required(true)
        .subcommands([
            args::command("list", "Lists puzzles", "puzzle list go --level 2")
                .arg(Arg::new("GAME").help("The game [default: all]"))
                .arg(level("Only those of this level")),
            args::command("show", "Draws a puzzle", "puzzle show 7 --solution")
                .arg(id())
                .arg(switch("solution", "Also prints its lines"))
                .arg(switch("svg", "Draws it as SVG").conflicts_with_all(["solution", "style"])),
            args::command(
                "import",
                "Adds the puzzles of files and folders",
                "puzzle import problems/",
            )
            .arg(
                path(positional(
                    "PATH",
                    "RON, SGF or PDN files, or folders of them",
                ))
                .num_args(1..),
            )
            .arg(level("The level to give them [default: the file's, or 1]")),
            args::command(
                "export",
                "Writes puzzles to a file",
                "puzzle export go --out sheet.html",
            )
            .arg(positional("WHICH", "Games, or puzzles' ids").num_args(1..))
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
            .arg(level("Only those of this level")),
            args::command(
                "remove",
                "Removes puzzles, and the attempts at them",
                "puzzle remove 7 8",
            )
            .arg(id().num_args(1..)),
            start::add(new.args(budget::flags()), games, |command, _| command),
            args::command("edit", "Opens a puzzle in the editor", "puzzle edit 7")
                .arg(id())
                .args(budget::flags()),
            args::command("verify", verify::ABOUT, "puzzle verify pack.ron --time 30")
                .arg(positional("WHICH", "Games, puzzles' ids, or files").num_args(1..))
                .args([level("Only those of this level"), args::encoding()])
                .args(budget::flags()),
        ])
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let id = || call.required("ID").map(PuzzleId);
    let which = call.values::<String>("WHICH");
    match call.action {
        "show" => show(call, &call.store()?, id()?)?,
        "import" => return import(call, &mut call.store()?, &call.values::<PathBuf>("PATH")),
        "export" => export(
            call,
            &mut Console::new(call.out),
            &call.store()?,
            &which,
            &call.required::<PathBuf>("out")?,
        )?,
        "remove" => remove(
            call,
            &call
                .values("ID")
                .into_iter()
                .map(PuzzleId)
                .collect::<Vec<_>>(),
        )?,
        "new" => new(call)?,
        "edit" => prompt::edit(call, &mut Console::new(call.out), &mut call.store()?, id()?)?,
        "verify" => return verify(call, &which),
        _ => list(
            call,
            &call.store()?,
            call.value::<String>("GAME").as_deref(),
        )?,
    }
    Ok(Exit::Done)
}

fn new(call: &Call<'_>) -> Result<()> {
    let game = call.game()?;
    let has_start = start::is_given(call) || call.value::<u64>("seed").is_some();
    let session = has_start
        .then(|| Start::open(call))
        .transpose()?
        .map(|start| start.session);
    let (options, mut console) = (options::given(call, game), Console::new(call.out));
    prompt::compose(
        call,
        &mut console,
        &mut call.store()?,
        game,
        &options,
        session.as_deref(),
    )
}

fn remove(call: &Call<'_>, ids: &[PuzzleId]) -> Result<()> {
    call.store()?.remove(ids)?;
    let removed = json!({ "removed": ids.len() });
    call.out.report(&removed, || {
        format!("Removed {}.", words::count(ids.len(), "puzzle"))
    })
}
