//! `parlour hint`.

use clap::Command;
use parlour::Result;
use parlour::any::Games;
use serde::Serialize;

use crate::args::{self, Call, budget, context, valued};
use crate::exit::Exit;
use crate::start::{self, Start};
use crate::{interrupt, progress, words};

#[derive(Serialize)]
struct Report {
    #[serde(rename = "move")]
    mv: Option<String>,
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

pub(super) fn command(games: &Games) -> Command {
    let about = "Suggests a move from what the player may see";
    let command = args::command("hint", about, "hint go --size 9 --moves \"E5 E4\" --player tutor")
        .arg(valued("player", "NAME", "Whom to ask; `games` lists them").default_value("best"))
        .args(budget::flags());
    start::add(command, games, |command, _| command)
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let start = Start::open(call)?;
    let session = &*start.session;
    let context = context(start.options.clone(), start.seed(call));
    let mut player = start.game.player(&call.required::<String>("player")?, &context)?;
    let budget = budget::for_one(call);
    call.refuse_unread()?;
    let (cancel, spinner) = (interrupt::listen(), progress::spinner("thinking"));
    let advice = player.advise(session, &budget.with_cancel(cancel.clone()))?;
    drop(spinner);
    let (mv, reason) = match advice {
        Some(advice) => (Some(advice.mv), advice.reason.to_string()),
        None if session.status().is_over() => (None, words::status(session)),
        None => (None, "No move seems to help.".to_owned()),
    };
    let report = Report { mv: start.shown(mv.as_slice()).pop(), reason, seed: session.seed() };
    call.out.report(&report, || match words::line(session, mv.as_slice()).pop() {
        Some(mv) => format!("{mv}: {}", report.reason),
        None => report.reason.clone(),
    })?;
    Ok(interrupt::exit(&cancel))
}
