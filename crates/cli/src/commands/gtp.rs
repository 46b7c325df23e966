//! `parlour gtp`.

use clap::Command;
use parlour::Result;
use parlour::any::Games;

use crate::Exit;
use crate::args::{self, Call, budget, valued};

pub(super) fn command(_: &Games) -> Command {
    let about = "Runs the Go engine, for Sabaki, GoGui and other programs that speak GTP";
    args::command("gtp", about, "gtp --time 2")
        .arg(valued("player", "NAME", "Who plays; `games` lists them").default_value("best"))
        .arg(args::seed())
        .args(budget::flags())
}

pub(super) fn run(_call: &Call<'_>) -> Result<Exit> {
    Err(parlour::Error::new("the Go engine is not built in"))
}
