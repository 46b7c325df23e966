//! `parlour convert`.

use std::path::PathBuf;

use clap::Command;
use parlour::any::Games;
use parlour::{Error, Result};
use serde::Serialize;

use crate::args::{self, Call, path, positional};
use crate::console::Console;
use crate::exit::Exit;
use crate::files::{Target, read_input};
use crate::output::complain;
use crate::{progress, start};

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
        .args([start::index(), args::encoding(), args::force()])
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let (input, output): (PathBuf, PathBuf) = (call.required("IN")?, call.required("OUT")?);
    let (name, bytes) = read_input(call, &input)?;
    let (file, index) = (output.to_string_lossy(), call.value("index"));
    let spinner = progress::spinner("converting");
    let conversion = call.games.open(&name, &bytes)?.convert(&file, index)?;
    drop(spinner);
    conversion.faults.iter().for_each(complain);
    Target::new(call, &mut Console::new(call.out), &output)?.deliver(&conversion)?;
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
