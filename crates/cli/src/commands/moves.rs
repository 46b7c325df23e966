//! `parlour moves`.

use clap::Command;
use parlour::Result;
use parlour::any::Games;
use serde::Serialize;

use crate::args::{self, Call};
use crate::exit::Exit;
use crate::start::{self, Start};
use crate::words;

#[derive(Serialize)]
struct Report {
    moves: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

pub(super) fn command(games: &Games) -> Command {
    let example = "moves checkers --moves \"11-15 22-18\"";
    start::add(
        args::command("moves", "Lists the legal moves", example),
        games,
        |command, _| command,
    )
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let session = Start::open(call)?.session;
    call.refuse_unread()?;
    let report = Report {
        moves: words::legal_moves(&*session),
        seed: session.seed(),
    };
    call.out.report(&report, || report.moves.join("\n"))?;
    Ok(Exit::Done)
}
