//! `parlour train`.

use clap::Command;
use parlour::any::Games;
use parlour::{Result, Scope};

use crate::args::{self, Call, budget, options, switch, valued};
use crate::console::Console;
use crate::exit::Exit;
use crate::{prompt, selection};

pub(super) fn command(games: &Games) -> Command {
    let about = "Sets you puzzles, and keeps your progress";
    let command = args::command("train", about, "train go --profile Ada")
        .arg(valued("profile", "NAME", "Who trains; a new name makes a profile"))
        .args(selection::flags())
        .arg(switch("run", "Starts with a timed run of ten"))
        .arg(args::seed())
        .args(budget::flags());
    args::for_each_game(command, games, |command, game| {
        options::add(command, game, &[Scope::Display])
    })
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    prompt::train(call, &mut Console::new(call.out), call.game()?)?;
    Ok(Exit::Done)
}
