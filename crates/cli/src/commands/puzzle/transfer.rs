//! `parlour puzzle import` and `export`.

use std::path::{Path, PathBuf};

use parlour::text::{one_line, printable};
use parlour::trainer::{ImportOptions, Store};
use parlour::{Error, Pack, Result};
use serde::Serialize;
use serde_json::json;

use super::select::select;
use crate::args::Call;
use crate::console::Console;
use crate::exit::Exit;
use crate::files::{self, Target, writers};
use crate::output::{complain, note};
use crate::{progress, words};

#[derive(Serialize)]
struct Report {
    imported: usize,
    duplicates: usize,
    games: usize,
    errors: usize,
    ids: Vec<i64>,
    collections: Vec<String>,
}

pub(crate) fn import(call: &Call<'_>, store: &mut Store, paths: &[PathBuf]) -> Result<Exit> {
    let mut options = ImportOptions::default();
    (options.level, options.collection) = (call.value("level"), call.value("collection"));
    options.encoding = files::encoding(call);
    call.refuse_unread()?;
    let bar = progress::counter(None, "files");
    let import = store.import(paths, options, |_| bar.inc(1))?;
    drop(bar);
    for (file, count) in &import.games {
        let (file, games) = (file.display(), words::count(count, "whole game"));
        note(printable(&format!("{file}: skipped {games}, since only problems are imported")));
    }
    for (file, warning) in &import.warnings {
        files::warn(&file.to_string_lossy(), warning);
    }
    import.faults.iter().for_each(complain);
    let report = Report {
        imported: import.added.len(),
        duplicates: import.duplicates,
        games: import.games.iter().map(|(_, count)| count).sum(),
        errors: import.faults.len(),
        ids: import.added.iter().map(|id| id.0).collect(),
        collections: import.collections,
    };
    call.out.report(&report, || {
        let ids = match report.ids[..] {
            [] => String::new(),
            [id] => format!(" (id {id})"),
            [first, .., last] => format!(" (ids {first} to {last})"),
        };
        let into = match &report.collections[..] {
            [] => String::new(),
            [name] => format!(" into the collection \"{}\"", one_line(name)),
            names => format!(" into {}", words::count(names.len(), "collection")),
        };
        format!(
            "Imported {}{ids}{into}. Skipped {}, {} and {}.",
            words::count(report.imported, "puzzle"),
            words::count(report.duplicates, "duplicate"),
            words::count(report.games, "whole game"),
            words::count(report.errors, "bad record"),
        )
    })?;
    Ok(Exit::after_faults(report.errors))
}

pub(crate) fn export(
    call: &Call<'_>,
    console: &mut Console,
    store: &Store,
    which: &[String],
    out: &Path,
) -> Result<()> {
    let listings = select(call, store, which)?;
    let puzzles = listings.iter().map(|listing| store.export(listing.id));
    let mut pack = Pack::new("", puzzles.collect::<Result<_>>()?);
    if let [first, others @ ..] = &listings[..]
        && others.iter().all(|it| it.collection == first.collection)
    {
        pack.title.clone_from(&first.collection);
    }
    if pack.puzzles.is_empty() {
        return Err(Error::new("there are no such puzzles to export"));
    }
    let (file, count) = (out.to_string_lossy(), pack.puzzles.len());
    let (conversion, mut target) =
        (writers(call, out).write_puzzles(&file, &pack)?, Target::new(call, console, out)?);
    call.refuse_unread()?;
    target.deliver(&conversion)?;
    call.out.report(&json!({ "exported": count, "file": file }), || {
        format!("Wrote {} to {}.", words::count(count, "puzzle"), printable(&file))
    })
}
