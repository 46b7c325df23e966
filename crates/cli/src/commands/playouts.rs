//! `parlour playouts`.

use std::time::{Duration, Instant};

use clap::{Command, value_parser};
use parlour::any::Games;
use parlour::{Result, Tally};
use serde::Serialize;

use crate::args::{self, Call, budget, positional};
use crate::exit::Exit;
use crate::start::{self, Start};
use crate::{interrupt, progress, words};

/// Batches grow until they take this long, so that progress shows and costs nothing.
const BATCH_TIME: Duration = Duration::from_millis(100);

#[derive(Serialize)]
struct Report<'a> {
    playouts: u64,
    moves: u64,
    wins: &'a [u64],
    unfinished: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

pub(super) fn command(games: &Games) -> Command {
    let about = "Plays random games and scores them";
    let command = args::command("playouts", about, "playouts go 100000 --size 9")
        .arg(budget::threads("The threads to use [default: 1]"));
    start::add(command, games, |command, _| {
        command.arg(positional("COUNT", "The number of games").value_parser(value_parser!(u64)))
    })
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let start = Start::open(call)?;
    let (count, threads) = (call.required("COUNT")?, budget::threads_given(call).unwrap_or(1));
    call.refuse_unread()?;
    let (cancel, bar) = (interrupt::listen(), progress::counter(Some(count), "playouts"));
    let (mut tally, mut batch, clock) = (Tally::default(), 256, Instant::now());
    while tally.playouts < count && !cancel.is_cancelled() {
        let numbers = tally.playouts..count.min(tally.playouts.saturating_add(batch));
        let batch_clock = Instant::now();
        tally = tally + start.session.playouts(numbers, start.seed(call), threads);
        batch *= if batch_clock.elapsed() < BATCH_TIME { 2 } else { 1 };
        bar.set_position(tally.playouts);
    }
    let seconds = clock.elapsed().as_secs_f64();
    drop(bar);
    let (Tally { playouts, moves, unfinished, .. }, sides) = (tally, start.game.sides());
    let (wins, seed) = (&tally.wins[..sides.len()], start.session.seed());
    call.out.report(&Report { playouts, moves, wins, unfinished, seconds, seed }, || {
        let wins = sides.iter().zip(wins).map(|(side, wins)| format!("{side} won {wins}, "));
        format!(
            "{} in {seconds:.3} s ({})\n{} ({})\n{}{unfinished} unfinished",
            words::count(playouts, "playout"),
            words::rate(playouts, seconds),
            words::count(moves, "move"),
            words::rate(moves, seconds),
            wins.collect::<String>(),
        )
    })?;
    Ok(interrupt::exit(&cancel))
}
