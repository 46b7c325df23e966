//! `parlour solve`, for a stream of positions or seeds.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Arg;
use parlour::any::AnySolver;
use parlour::text::{self, excerpt};
use parlour::{Error, Place, Result, Verdict, fs, map_in_order};
use serde::Serialize;

use super::question::{DEFAULT_SECONDS, Question, Report};
use crate::args::{Call, budget, context, options, path, valued};
use crate::exit::{Exit, usage};
use crate::files::{self, STANDARD_INPUT};
use crate::output::{complain, note};
use crate::start::{self, Start};
use crate::{progress, words};

enum Job {
    Seed(u64),
    Line(usize, Result<String>),
}

type Jobs = Box<dyn Iterator<Item = Job> + Send>;

/// What stands in a bad job's place, so that the answers stay in step with the input.
#[derive(Serialize)]
struct Failure {
    error: String,
    position: Option<String>,
    seed: Option<u64>,
}

pub(super) fn flags() -> [Arg; 2] {
    [
        path(valued("positions", "FILE", "Solves one position a line; - for stdin"))
            .conflicts_with("seeds"),
        valued("seeds", "A..B", "Solves the deals from seed A, up to but not B")
            .value_parser(seeds),
    ]
    .map(|arg| arg.conflicts_with_all(["position", "file"]).help_heading("Batches"))
}

pub(super) fn is_asked(call: &Call<'_>) -> bool {
    call.value::<PathBuf>("positions").is_some() || call.value::<Range<u64>>("seeds").is_some()
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let (game, question) = (call.game()?, Question::asked(call));
    let options = options::given(call, game);
    let (source, total, jobs) = jobs(call)?;
    if source.is_some() {
        options::refuse_with_position(game, &options)?;
    } else if game.start(&options, 0).is_ok_and(|it| it.seed().is_none()) {
        return Err(usage("--seeds would have no effect: this start is not dealt at random"));
    }
    let shared = budget::or_seconds(budget::for_many(call), DEFAULT_SECONDS);
    let threads = total.unwrap_or(u64::MAX).clamp(1, shared.threads() as u64) as usize;
    let budget = shared.clone().with_threads(1).with_memory(shared.memory() / threads);
    let context = context(options.clone(), call.value("seed").unwrap_or(0));
    let mut solvers = (0..threads).map(|_| game.solver(&context)).collect::<Result<Vec<_>>>()?;
    let moves = call.value::<String>("moves").unwrap_or_default();
    call.refuse_unread()?;
    let bar = progress::counter(total, "solved");

    let solve = |solver: &mut Box<dyn AnySolver>, job: Job| {
        let (session, place, position, seed) = match job {
            Job::Seed(seed) => {
                (game.start(&options, seed), Place::Part(format!("seed {seed}")), None, Some(seed))
            }
            Job::Line(number, text) => {
                let position = text.as_ref().ok().cloned();
                let session = text.and_then(|text| game.position(&text, &options));
                (session, Place::Line(number), position, None)
            }
        };
        let report = session.and_then(|mut session| {
            start::play_typed(&mut *session, &moves)?;
            let report = question.answer(&mut **solver, &*session, &budget)?;
            Ok(report.shown(&Start::new(game, session, options.clone())))
        });
        match report {
            Ok(report) => Ok(report.with_seed(seed)),
            Err(error) => {
                Err((source.iter().cloned().fold(error.at(place), Error::at), position, seed))
            }
        }
    };

    let (mut summary, clock) = (Summary::default(), Instant::now());
    map_in_order(jobs, &mut solvers, solve, |answer| {
        let printed = bar.suspend(|| match answer {
            Ok(report) => {
                summary.add(report.result);
                call.out.report(&report, || describe(&report))
            }
            Err((error, position, seed)) => {
                summary.bad += 1;
                complain(&error);
                let failure = Failure { error: error.to_string(), position, seed };
                call.out.report(&failure, || format!("error\t-\t{}", label(&failure)))
            }
        });
        if let Err(error) = printed {
            // The other threads may be deep in a search or waiting for input.
            bar.finish_and_clear();
            std::process::exit(Exit::after(&error) as i32);
        }
        bar.inc(1);
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    note(summary.describe(clock.elapsed().as_secs_f64()));
    Ok(Exit::after_faults(summary.bad))
}

/// The file that the jobs come from, their number if known, and the jobs.
fn jobs(call: &Call<'_>) -> Result<(Option<Place>, Option<u64>, Jobs)> {
    if let Some(seeds) = call.value::<Range<u64>>("seeds") {
        return Ok((None, Some(seeds.end - seeds.start), Box::new(seeds.map(Job::Seed))));
    }
    let (place, stream) = open(&call.required::<PathBuf>("positions")?)?;
    let lines = text::lines_in(BufReader::new(stream), files::encoding(call)).zip(1..);
    let is_blank = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
    let lines = lines.filter(move |(line, _)| !line.as_deref().is_ok_and(is_blank));
    Ok((Some(place), None, Box::new(lines.map(|(line, number)| Job::Line(number, line)))))
}

fn open(path: &Path) -> Result<(Place, Box<dyn Read + Send>)> {
    if path == "-" {
        return Ok((Place::File(STANDARD_INPUT.into()), Box::new(io::stdin())));
    }
    let file = File::open(path).map_err(|cause| Error::new(cause).at(fs::place(path)))?;
    Ok((fs::place(path), Box::new(file)))
}

/// The result, the count or the best move, and the seed or the position, between tabs.
fn describe(report: &Report) -> String {
    let detail = match report.solutions {
        Some(count) => count.map(|count| count.to_string()),
        None => report.best.clone(),
    };
    let label = report.seed.map_or_else(|| report.position.clone(), |seed| seed.to_string());
    format!("{}\t{}\t{label}", report.result, detail.as_deref().unwrap_or("-"))
}

fn label(failure: &Failure) -> String {
    let position = || excerpt(failure.position.as_deref().unwrap_or_default());
    failure.seed.map_or_else(position, |seed| seed.to_string())
}

fn seeds(text: &str) -> Result<Range<u64>, &'static str> {
    let (first, end) = text.split_once("..").unwrap_or_default();
    match (first.trim().parse(), end.trim().parse()) {
        (Ok(first), Ok(end)) if first <= end => Ok(first..end),
        _ => Err("give two whole numbers, the smaller first, as in 0..1000"),
    }
}

#[derive(Default)]
struct Summary {
    won: usize,
    lost: usize,
    drawn: usize,
    unknown: usize,
    bad: usize,
}

impl Summary {
    fn add(&mut self, verdict: Verdict) {
        *match verdict {
            Verdict::Win => &mut self.won,
            Verdict::Loss => &mut self.lost,
            Verdict::Draw => &mut self.drawn,
            Verdict::Unknown => &mut self.unknown,
        } += 1;
    }

    fn describe(&self, seconds: f64) -> String {
        let Summary { won, lost, drawn, unknown, bad } = self;
        let total = words::count(won + lost + drawn + unknown + bad, "position");
        format!(
            "{total} in {seconds:.3} s: {won} won, {lost} lost, {drawn} drawn, {unknown} unknown, \
             {bad} bad"
        )
    }
}
