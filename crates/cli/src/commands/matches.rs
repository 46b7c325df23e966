//! `parlour match`.

use std::time::Instant;

use clap::{Arg, Command, value_parser};
use parlour::any::{Games, Series};
use parlour::{Result, Score};
use serde::Serialize;

use crate::args::{self, Call, budget, context, options, positional, valued};
use crate::exit::Exit;
use crate::start::{self, Start};
use crate::{interrupt, progress, words};

#[derive(Serialize)]
struct Report {
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    unfinished: u64,
    score: f64,
    interval: (f64, f64),
    seconds: f64,
    seed: u64,
}

pub(super) fn command(games: &Games) -> Command {
    let about = "Plays a series between two players, or by one in a one-player game";
    let command = args::command("match", about, "match bounce best greedy --games 20 --time 0.1")
        .arg(
            valued("games", "N", "The number of games")
                .value_parser(value_parser!(u64).range(1..))
                .default_value("10"),
        )
        .args(budget::flags());
    start::add(command, games, |command, game| {
        let opponent = Arg::new("B").help("The opponent").default_value("random");
        let opponent = (game.sides().len() > 1).then_some(opponent);
        command.arg(positional("A", "The player to score; `games` lists them")).args(opponent)
    })
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let (game, seed) = (call.game()?, call.value("seed").unwrap_or(0));
    let names: Vec<String> = ["A", "B"].iter().filter_map(|name| call.value(name)).collect();
    let start = start::is_given(call).then(|| Start::open(call)).transpose()?;
    let mut series =
        Series::new(names.iter().map(String::as_str).collect(), call.required("games")?);
    let (budget, options) = (budget::for_many(call), options::given(call, game));
    if names.iter().any(|name| name.eq_ignore_ascii_case(args::ENGINE)) {
        call.read_engine(game);
    }
    call.refuse_unread()?;
    let (cancel, bar) = (interrupt::listen(), progress::counter(Some(series.games), "games"));
    let tick = || bar.inc(1);
    series.start = start.as_ref().map(|start| &*start.session);
    series.budget = budget.with_cancel(cancel.clone());
    series.progress = &tick;
    let clock = Instant::now();
    let result = game.play_match(&series, &context(options, seed))?;
    let seconds = clock.elapsed().as_secs_f64();
    bar.finish_and_clear();
    let Score { wins, draws, losses, unfinished, .. } = result;
    let (games, score, interval) = (result.games(), result.share(), result.interval());
    let report = Report { games, wins, draws, losses, unfinished, score, interval, seconds, seed };
    call.out.report(&report, || {
        let [score, low, high] = [score, interval.0, interval.1].map(|share| 100.0 * share);
        format!(
            "{}, {}: {wins} won, {draws} drawn, {losses} lost, {unfinished} unfinished\n\
             Score {score:.1}% (95% interval {low:.1}% to {high:.1}%)",
            names.join(" against "),
            words::count(games, "game"),
        )
    })?;
    Ok(interrupt::exit(&cancel))
}
