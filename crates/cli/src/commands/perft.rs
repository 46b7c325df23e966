//! `parlour perft`.

use std::collections::BTreeMap;
use std::time::Instant;

use clap::{Command, value_parser};
use parlour::Result;
use parlour::any::Games;
use serde::Serialize;

use crate::args::{self, Call, budget, positional, switch};
use crate::exit::Exit;
use crate::start::{self, Start};
use crate::{progress, words};

#[derive(Serialize)]
struct Report {
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    divide: Option<BTreeMap<String, u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

pub(super) fn command(games: &Games) -> Command {
    let about = "Counts the move sequences of exactly one length";
    let command = args::command("perft", about, "perft checkers 12")
        .arg(switch("divide", "Also counts them by their first move"))
        .arg(budget::threads("The threads to use [default: 1]"));
    start::add(command, games, |command, _| {
        command.arg(positional("DEPTH", "The number of moves").value_parser(value_parser!(u8)))
    })
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let start = Start::open(call)?;
    let session = &*start.session;
    let (depth, threads) = (call.required("DEPTH")?, budget::threads_given(call).unwrap_or(1));
    let is_divided = call.flag("divide");
    call.refuse_unread()?;
    let spinner = progress::spinner("counting");
    let clock = Instant::now();
    let shown = |(mv, count): (String, u64)| (start.shown(&[mv]).concat(), count);
    let divide = is_divided.then(|| session.divide(depth, threads).into_iter().map(shown));
    let divide = divide.map(BTreeMap::from_iter);
    let nodes = match &divide {
        Some(counts) if depth > 0 => counts.values().sum(),
        _ => session.perft(depth, threads),
    };
    let seconds = clock.elapsed().as_secs_f64();
    drop(spinner);
    let report = Report { nodes, seconds, divide, seed: session.seed() };
    call.out.report(&report, || {
        let counts = report.divide.iter().flatten().map(|(mv, count)| format!("{mv} {count}\n"));
        let (counts, nodes) = (counts.collect::<String>(), words::count(nodes, "node"));
        format!("{counts}{nodes} in {seconds:.3} s ({})", words::rate(report.nodes, seconds))
    })?;
    Ok(Exit::Done)
}
