//! `parlour inspect`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Command;
use parlour::any::{AnyRecord, Games};
use parlour::text::one_line;
use parlour::{Facts, Options, Result};
use serde::Serialize;

use crate::args::{self, Call, path, positional};
use crate::exit::Exit;
use crate::files::{read_input, warn};
use crate::output::{complain, write};
use crate::{progress, words};

/// Lines are printed in runs of about this many bytes.
const RUN_BYTES: usize = 1 << 14;

#[derive(Default, Serialize)]
struct Report<'a> {
    index: usize,
    game: Option<&'a str>,
    error: Option<String>,
    plies: Option<usize>,
    start: Option<String>,
    end: Option<String>,
    correct: Vec<String>,
    #[serde(flatten)]
    facts: Facts,
    warnings: &'a [String],
}

pub(super) fn command(_: &Games) -> Command {
    args::command("inspect", "Reads and replays every record in a file", "inspect games.pdn")
        .arg(path(positional("FILE", "A save, pack, PDN, SGF or Solvitaire JSON; - for stdin")))
        .arg(args::encoding())
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let (name, bytes) = read_input(call, &call.required::<PathBuf>("FILE")?)?;
    let document = call.games.open(&name, &bytes)?;
    document.warning().inspect(|it| warn(&name, it));
    let bar = progress::counter(None, "records");
    let (mut index, mut faults, mut lines) = (0, 0, String::new());
    let mut print = |record: Result<Box<dyn AnyRecord>>| {
        index += 1;
        lines += &match &record {
            Ok(record) => call.out.format(&report(index, &**record), || describe(index, &**record)),
            Err(error) => {
                let (game, error) = (document.game(), Some(error.to_string()));
                call.out.format(&Report { index, game, error, ..Report::default() }, String::new)
            }
        }?;
        if lines.len() >= RUN_BYTES || record.is_err() {
            bar.suspend(|| write(&std::mem::take(&mut lines)))?;
            bar.set_position(index as u64);
        }
        if let Err(error) = record {
            faults += 1;
            bar.suspend(|| complain(&error));
        }
        Ok(())
    };
    let mut printed: Result<()> = Ok(());
    let read = document.records(&Options::new(), &mut |record| {
        printed = print(record);
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    drop(bar);
    printed.and_then(|()| write(&lines)).and(read)?;
    Ok(Exit::after_faults(faults))
}

fn report(index: usize, record: &dyn AnyRecord) -> Report<'_> {
    Report {
        index,
        game: Some(record.game()),
        error: None,
        plies: Some(record.plies()),
        start: Some(record.start()),
        end: Some(record.end()),
        correct: record.correct(),
        facts: record.facts(),
        warnings: record.warnings(),
    }
}

fn describe(index: usize, record: &dyn AnyRecord) -> String {
    let kind = if record.is_problem() { "problem" } else { "game" };
    let moves = words::count(record.plies(), "move");
    let mut parts = vec![format!("{index}: {} {kind}, {moves}", record.game())];
    let correct = record.correct();
    parts.extend((!correct.is_empty()).then(|| format!("answer {}", correct.join(" or "))));
    parts.extend(record.facts().iter().map(|(name, fact)| format!("{name} {fact}")));
    let is_telling = |name: &str| ["Event", "Date", "Black", "White"].contains(&name);
    let tags = record.tags().iter().filter(|(name, value)| is_telling(name) && !value.is_empty());
    parts.extend(tags.map(|(name, value)| format!("{name} \"{value}\"")));
    parts.extend(record.warnings().iter().map(|warning| format!("warning: {warning}")));
    one_line(&parts.join(", "))
}
