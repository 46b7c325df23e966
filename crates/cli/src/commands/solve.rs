//! `parlour solve`, for one position.

use std::time::Instant;

use clap::Command;
use parlour::any::{AnySession, AnySolver, Games};
use parlour::{Budget, Facts, Options, Result, Scope, Solution, Verdict};
use serde::Serialize;

use super::batch;
use crate::args::start::{self, Start};
use crate::args::{self, Call, budget, context, options, switch};
use crate::{Exit, interrupt, progress, words};

/// The time for each position, unless `--time` or `--nodes` is given.
pub(super) const DEFAULT_SECONDS: u64 = 60;

#[derive(Serialize)]
pub(super) struct Report {
    pub(super) result: Verdict,
    line: Vec<String>,
    #[serde(rename = "move")]
    pub(super) best: Option<String>,
    plies: Option<u32>,
    /// Absent unless they were to be counted, and null if the count did not finish.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) solutions: Option<Option<u128>>,
    nodes: u64,
    seconds: f64,
    #[serde(flatten)]
    facts: Facts,
    pub(super) position: String,
    pub(super) seed: Option<u64>,
}

impl Report {
    pub(super) fn with_seed(self, seed: Option<u64>) -> Report {
        Report { seed, ..self }
    }
}

/// What a solver is asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Result,
    Count,
    /// What has become of the problem that the session started from.
    Sequel,
}

impl Question {
    pub(super) fn asked(call: &Call<'_>) -> Question {
        if call.flag("count") {
            Question::Count
        } else {
            Question::Result
        }
    }

    pub(super) fn answer(
        self,
        solver: &mut dyn AnySolver,
        session: &dyn AnySession,
        budget: &Budget,
    ) -> Result<Report> {
        let clock = Instant::now();
        let Solution {
            verdict,
            line,
            best,
            plies,
            solutions,
            nodes,
            facts,
            ..
        } = match self {
            Question::Result => solver.solve(session, budget),
            Question::Count => solver.count(session, budget),
            Question::Sequel => solver.solve_after(session, budget),
        }?;
        Ok(Report {
            result: verdict,
            line,
            best,
            plies,
            solutions: (self == Question::Count).then_some(solutions),
            nodes,
            seconds: clock.elapsed().as_secs_f64(),
            facts,
            position: session.position(),
            seed: session.seed(),
        })
    }
}

pub(super) fn command(games: &Games) -> Command {
    let about = "Proves the result for the side to move, within 60 s unless told otherwise";
    let command = args::command("solve", about, "solve klondike --draw 3 --seeds 0..100")
        .arg(switch("count", "Counts a one-player game's solutions"))
        .args(batch::flags())
        .args(budget::flags());
    start::add(command, games, |command, game| {
        options::add(command, game, &[Scope::Solve])
    })
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    if batch::is_asked(call) {
        return batch::run(call);
    }
    let start = Start::open(call)?;
    let (question, options) = pose(call, &start);
    let spinner = progress::spinner("solving");
    let mut solver = start.game.solver(&context(options, start.seed(call)))?;
    let cancel = interrupt::listen();
    let budget = budget::or_seconds(budget::for_one(call), DEFAULT_SECONDS);
    let report = question.answer(
        &mut *solver,
        &*start.session,
        &budget.with_cancel(cancel.clone()),
    )?;
    drop(spinner);
    call.out
        .report(&report, || describe(&report, &*start.session))?;
    Ok(interrupt::exit(&cancel))
}

/// A problem's own terms hold unless the flags replace them.
fn pose(call: &Call<'_>, start: &Start<'_>) -> (Question, Options) {
    let (question, given) = (Question::asked(call), start.options.clone());
    let Some(loaded) = start
        .loaded
        .as_ref()
        .filter(|loaded| loaded.record.is_problem())
    else {
        return (question, given);
    };
    let with_terms = loaded.record.terms().clone().with_all(&given);
    let has_own_terms = !given.within(start.game.options(), Scope::Solve).is_empty();
    match (start.session.plies(), question) {
        (0, _) => (question, with_terms),
        (_, Question::Result) if !has_own_terms => (Question::Sequel, with_terms),
        _ => (question, given),
    }
}

fn describe(report: &Report, session: &dyn AnySession) -> String {
    let mover = session
        .status()
        .turn()
        .map(|side| format!(" for {}", session.side_name(side)));
    let distance = report
        .plies
        .map(|plies| format!(", {} from the end", words::count(plies, "move")));
    let mut lines = vec![format!(
        "Result: {}{}{}",
        report.result,
        mover.unwrap_or_default(),
        distance.unwrap_or_default()
    )];
    lines.extend(report.solutions.map(|count| match count {
        Some(count) => format!("Solutions: {count}"),
        None => "Solutions: not all counted".to_owned(),
    }));
    let best = report
        .best
        .as_ref()
        .and_then(|mv| session.show_move(mv).ok());
    lines.extend(best.map(|mv| format!("Move: {mv}")));
    if !report.line.is_empty() {
        let moves = words::line(session, &report.line);
        lines.push(words::wrapped(
            ["Line:".to_owned()].into_iter().chain(moves),
            " ",
        ));
    }
    lines.extend(
        report
            .facts
            .iter()
            .map(|(name, it)| format!("{}: {it}", words::capitalised(name))),
    );
    lines.push(format!(
        "{} in {:.3} s",
        words::count(report.nodes, "node"),
        report.seconds
    ));
    lines.join("\n")
}
