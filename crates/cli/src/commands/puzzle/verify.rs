//! `parlour puzzle verify`.

use std::ops::ControlFlow;
use std::path::Path;

use parlour::any::AnyGame;
use parlour::text::one_line;
use parlour::trainer::Listing;
use parlour::{Finding, Options, Puzzle, Result};
use serde::Serialize;

use super::select::select;
use crate::args::{Call, budget, context};
use crate::exit::Exit;
use crate::files::read_input;
use crate::output::{complain, note};
use crate::{progress, selection, words};

pub(super) const ABOUT: &str =
    "Checks puzzles against the solver; exits 1 for a fault, and 3 if some are only unproved";

/// The time for each position, unless `--time` or `--nodes` is given.
const DEFAULT_SECONDS: u64 = 10;

#[derive(Serialize)]
struct Report<'a> {
    id: Option<i64>,
    title: &'a str,
    result: &'static str,
    assumed: Option<String>,
    findings: Vec<String>,
}

/// A puzzle to verify, with its id if it is stored and its name in a report.
struct Subject {
    id: Option<i64>,
    label: String,
    puzzle: Puzzle,
}

pub(crate) fn verify(call: &Call<'_>, which: &[String]) -> Result<Exit> {
    let (subjects, mut faulty) = gather(call, which)?;
    let budget = budget::or_seconds(budget::for_one(call), DEFAULT_SECONDS);
    call.refuse_unread()?;
    let context = context(Options::new(), 0);
    let bar = progress::counter(Some(subjects.len() as u64), "puzzles");
    let (mut sound, mut unproved) = (0, 0);
    for Subject { id, label, puzzle } in &subjects {
        let verified = call.games.get(&puzzle.game)?.audit(puzzle, &context, &budget);
        let (result, count) = match &verified {
            Ok(audit) if audit.findings.is_empty() => ("sound", &mut sound),
            Ok(audit) if !audit.findings.iter().any(Finding::is_fault) => {
                ("unproved", &mut unproved)
            }
            _ => ("faulty", &mut faulty),
        };
        *count += 1;
        let (findings, assumed) = match verified {
            Ok(audit) => (audit.summary(), audit.assumed),
            Err(error) => (vec![error.to_string()], None),
        };
        let report = Report { id: *id, title: &puzzle.title, result, assumed, findings };
        let describe = || {
            let assumed = report.assumed.iter().map(|goal| format!("assumed goal: {goal}"));
            let findings: String =
                assumed.chain(report.findings.clone()).map(|it| format!("\n  {it}")).collect();
            format!("{}: {result}{findings}", one_line(&format!("{label} {}", puzzle.title)))
        };
        bar.suspend(|| call.out.report(&report, describe))?;
        bar.inc(1);
    }
    drop(bar);
    let total = words::count(sound + faulty + unproved, "puzzle");
    note(format_args!("{total}: {sound} sound, {faulty} faulty, {unproved} unproved"));
    Ok(if faulty == 0 && unproved > 0 { Exit::Unproved } else { Exit::after_faults(faulty) })
}

fn stored(call: &Call<'_>, which: &[String]) -> Result<Vec<Subject>> {
    let store = call.store()?;
    let subject = |Listing { id, .. }: Listing| {
        Ok(Subject { id: Some(id.0), label: id.to_string(), puzzle: store.puzzle(id)? })
    };
    select(call, &store, which)?.into_iter().map(subject).collect()
}

/// The puzzles that the words mean, and the number of records that could not be read.
fn gather(call: &Call<'_>, which: &[String]) -> Result<(Vec<Subject>, usize)> {
    let (mut subjects, mut unread) = (Vec::new(), 0);
    if which.is_empty() {
        subjects = stored(call, which)?;
    }
    for word in which {
        if word.trim().parse::<i64>().is_ok() || call.games.get(word).is_ok() {
            subjects.extend(stored(call, std::slice::from_ref(word))?);
            continue;
        }
        let selection = selection::given(call);
        let is_wanted = |puzzle: &Puzzle| {
            let assess = |game: &dyn AnyGame| game.assess(puzzle);
            let found = call.games.get(&puzzle.game).and_then(assess);
            let mut listing = Listing::default();
            (listing.level, listing.collection) = (puzzle.level, puzzle.collection.clone());
            listing.themes = found.map(|it| it.themes).unwrap_or_default();
            selection.holds(&listing)
        };
        let ((name, bytes), mut number) = (read_input(call, Path::new(word))?, 0);
        call.games.open(&name, &bytes)?.puzzles(&mut |puzzle| {
            number += 1;
            let label = format!("{name}, record {number}");
            match puzzle {
                Ok(Some(puzzle)) if !is_wanted(&puzzle) => {}
                Ok(Some(puzzle)) => subjects.push(Subject { id: None, label, puzzle }),
                Ok(None) => note(one_line(&format!("{label}: skipped, since it is a whole game"))),
                Err(error) => {
                    complain(&error);
                    unread += 1;
                }
            }
            ControlFlow::Continue(())
        })?;
    }
    Ok((subjects, unread))
}
