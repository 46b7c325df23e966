//! `parlour resume`.

use std::path::PathBuf;

use clap::Command;
use parlour::any::Games;
use parlour::{Result, Scope};

use super::play;
use crate::args::{self, Call, options, path, positional};
use crate::exit::Exit;
use crate::start::{self, Start};

pub(super) fn command(games: &Games) -> Command {
    let about = "Replays a saved game move by move, then plays on";
    let command = args::command("resume", about, "resume game.ron")
        .arg(path(positional("FILE", "A save, pack, PDN, SGF or Solvitaire JSON")))
        .args([start::index(), start::ply(), args::seed(), args::encoding()])
        .args(play::flags());
    games.iter().fold(command, |command, game| options::add(command, game, &[Scope::Display]))
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    play::sit_down(call, Start::resume(call, &call.required::<PathBuf>("FILE")?)?)
}
