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
    start::add(args::command("moves", "Lists the legal moves", example), games, |command, _| {
        command
    })
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let start = Start::open(call)?;
    let session = &*start.session;
    call.refuse_unread()?;
    let report = Report {
        moves: session.moves().chunks(1).flat_map(|mv| start.shown(mv)).collect(),
        seed: session.seed(),
    };
    call.out.report(&report, || words::legal_moves(session).join("\n"))?;
    Ok(Exit::Done)
}
