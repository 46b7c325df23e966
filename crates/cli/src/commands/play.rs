//! `parlour play`.

use clap::{Arg, Command};
use parlour::Result;
use parlour::any::Games;

use super::show::Report;
use crate::args::{self, Call, budget, switch, valued};
use crate::console::Console;
use crate::exit::Exit;
use crate::prompt;
use crate::start::{self, Start};

pub(super) fn command(games: &Games) -> Command {
    let example = "play go --size 9 --players human,best";
    let command = args::command("play", "Plays a game at the prompt", example).args(flags());
    start::add(command, games, |command, _| command)
}

/// The flags of a game at the prompt.
pub(super) fn flags() -> impl Iterator<Item = Arg> {
    let players = valued("players", "A,B", "Who plays each side: human, or a player from `games`");
    let open = switch("open", "Shows the hidden cards");
    [players.value_delimiter(','), open, args::force()].into_iter().chain(budget::flags())
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    sit_down(call, Start::open_quietly(call)?)
}

pub(super) fn sit_down(call: &Call<'_>, start: Start<'_>) -> Result<Exit> {
    let session = prompt::play(call, &mut Console::new(call.out), start, call.values("players"))?;
    call.out.report(&Report::new(&*session), String::new)?;
    Ok(Exit::Done)
}
