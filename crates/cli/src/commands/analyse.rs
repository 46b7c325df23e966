//! `parlour analyse`.

use std::time::Instant;

use clap::Command;
use clap::builder::RangedU64ValueParser;
use parlour::any::Games;
use parlour::{Ranking, Result};
use serde::Serialize;

use crate::args::{self, Call, budget, context, valued};
use crate::exit::Exit;
use crate::start::{self, Start};
use crate::{analysis, interrupt, words};

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    ranking: Ranking<String>,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

pub(super) fn command(games: &Games) -> Command {
    let example = "analyse checkers --moves \"11-15 23-19\" --top 3";
    let top = valued("top", "N", "How many moves to give")
        .value_parser(RangedU64ValueParser::<usize>::new().range(1..))
        .default_value("5");
    let command = args::command("analyse", "Ranks the moves, best first", example)
        .arg(top)
        .args(budget::flags());
    start::add(command, games, |command, _| command)
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let start = Start::open(call)?;
    let session = &*start.session;
    let context = context(start.options.clone(), start.seed(call));
    let mut analyser = start.game.analyser(&context)?;
    let (top, budget) = (call.required("top")?, budget::for_one(call));
    call.read_engine(start.game);
    call.refuse_unread()?;
    analysis::admit_peeking(call.out, start.game)?;

    let (cancel, clock) = (interrupt::listen(), Instant::now());
    let budget = budget.with_cancel(cancel.clone());
    let mut ranking = analysis::rank(&mut *analyser, session, top, &budget)?;
    let seconds = clock.elapsed().as_secs_f64();
    let (rows, nodes) =
        (analysis::ranking_text(&ranking, session), words::count(ranking.nodes, "node"));
    for ranked in &mut ranking.moves {
        ranked.line = start.shown(&ranked.line);
        ranked.mv.clone_from(&ranked.line[0]);
    }
    let report = Report { ranking, seconds, seed: session.seed() };
    call.out.report(&report, || format!("{rows}\n{nodes} in {seconds:.3} s"))?;
    Ok(interrupt::exit(&cancel))
}
