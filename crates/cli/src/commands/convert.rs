//! `parlour convert`.

use std::path::{Path, PathBuf};

use clap::Command;
use parlour::any::{Conversion, Games};
use parlour::text::printable;
use parlour::{Error, Result, fs};
use serde::Serialize;

use crate::args::{self, Call, path, positional, read_input, start};
use crate::output::{complain, note};
use crate::{Exit, progress};

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    dropped: &'a [String],
    errors: Vec<String>,
}

pub(super) fn command(_: &Games) -> Command {
    let about = "Converts between RON, PDN, SGF and SVG, by file ending";
    args::command("convert", about, "convert game.sgf game.ron")
        .arg(path(positional("IN", "The file to read; - for stdin")))
        .arg(path(positional("OUT", "The file to write")))
        .arg(start::index())
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let (input, output): (PathBuf, PathBuf) = (call.required("IN")?, call.required("OUT")?);
    let (name, bytes) = read_input(&input)?;
    let (file, index) = (output.to_string_lossy(), call.value("index"));
    let spinner = progress::spinner("converting");
    let conversion = call.games.open(&name, &bytes)?.convert(&file, index)?;
    drop(spinner);
    conversion.faults.iter().for_each(complain);
    let is_whole = index.is_none() && conversion.dropped.is_empty() && conversion.faults.is_empty();
    if !is_whole && is_same_file(&input, &output) {
        let refusal = "converting it in place would lose part of it: name another file";
        return Err(Error::new(refusal).at(fs::place(&output)));
    }
    deliver(&conversion, &output)?;
    let errors = conversion.faults.iter().map(Error::to_string).collect();
    call.out.report(
        &Report {
            file: &file,
            dropped: &conversion.dropped,
            errors,
        },
        String::new,
    )?;
    Ok(Exit::after_faults(conversion.faults.len()))
}

/// Writes a conversion's file, and says what it leaves out.
pub(super) fn deliver(conversion: &Conversion, path: &Path) -> Result<()> {
    fs::write(path, &conversion.text)?;
    if !conversion.dropped.is_empty() {
        let dropped = conversion.dropped.join("; ");
        note(printable(&format!(
            "warning: dropped from {}: {dropped}",
            path.display()
        )));
    }
    Ok(())
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize()
        .is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
