//! `parlour solve`.

mod batch;
mod question;

use clap::Command;
use parlour::any::{AnySession, Games};
use parlour::review::losing_move;
use parlour::{Meter, Options, Result, Scope, Verdict, phrases};

use self::question::{DEFAULT_SECONDS, Question, Report};
use crate::args::{self, Call, budget, context, options, switch};
use crate::exit::Exit;
use crate::start::{self, Start};
use crate::{interrupt, progress, words};

pub(super) fn command(games: &Games) -> Command {
    let about = "Proves the result for the side to move, within 60 s unless told otherwise";
    let command = args::command("solve", about, "solve klondike --draw 3 --seeds 0..100")
        .arg(switch("count", "Counts a one-player game's solutions"))
        .args(batch::flags())
        .args(budget::flags());
    start::add(command, games, |command, game| options::add(command, game, &[Scope::Solve]))
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    if batch::is_asked(call) {
        return batch::run(call);
    }
    let start = Start::open(call)?;
    let (question, options) = pose(call, &start);
    let budget = budget::or_seconds(budget::for_one(call), DEFAULT_SECONDS);
    call.refuse_unread()?;
    let (cancel, spinner) = (interrupt::listen(), progress::spinner("solving"));
    let mut solver = start.game.solver(&context(options, start.seed(call)))?;
    solver.prefer_short_lines();
    let mut meter = Meter::new(&budget.with_cancel(cancel.clone()));
    let mut report = question.answer(&mut *solver, &*start.session, &meter.remaining())?;
    if report.result == Verdict::Loss {
        meter.charge(report.nodes);
        report.losing_move = losing_move(&*start.session, &mut *solver, &meter.remaining())?;
    }
    drop(spinner);
    let text = describe(&report, &*start.session);
    call.out.report(&report.shown(&start), || text)?;
    Ok(interrupt::exit(&cancel))
}

/// A problem's own terms hold unless the flags replace them.
fn pose(call: &Call<'_>, start: &Start<'_>) -> (Question, Options) {
    let (question, given) = (Question::asked(call), start.options.clone());
    let Some(loaded) = start.loaded.as_ref().filter(|loaded| loaded.record.is_problem()) else {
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
        .filter(|_| !phrases::is_solitaire(session))
        .map(|side| format!(" for {}", session.side_name(side)));
    let distance =
        report.plies.map(|plies| format!(", {} from the end", words::count(plies, "move")));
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
    let best = report.best.as_ref().and_then(|mv| session.show_move(mv).ok());
    lines.extend(best.map(|mv| format!("Move: {mv}")));
    if !report.line.is_empty() {
        let moves = session.show_line(&report.line).unwrap_or_else(|_| report.line.clone());
        lines.push(words::wrapped(["Line:".to_owned()].into_iter().chain(moves), " "));
    }
    lines.extend(report.losing_move.iter().filter_map(|it| it.blame(session).ok()));
    lines.extend(words::facts(&report.facts));
    lines.push(format!("{} in {:.3} s", words::count(report.nodes, "node"), report.seconds));
    lines.join("\n")
}
