//! `parlour convert`.

use std::path::PathBuf;

use clap::Command;
use parlour::any::Games;
use parlour::{Error, Result};
use serde::Serialize;

use crate::args::{self, Call, path, positional};
use crate::console::Console;
use crate::exit::Exit;
use crate::files::{Target, read_input, warn, writers};
use crate::output::complain;
use crate::{progress, start};

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    dropped: &'a [String],
    errors: Vec<String>,
}

pub(super) fn command(_: &Games) -> Command {
    let about = "Converts between RON, PDN, SGF, SVG and HTML, by file ending";
    args::command("convert", about, "convert game.sgf game.ron")
        .arg(path(positional("IN", "The file to read; - for stdin")))
        .arg(path(positional("OUT", "The file to write")))
        .args([start::index(), args::encoding(), args::force(), args::paper()])
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let (input, output): (PathBuf, PathBuf) = (call.required("IN")?, call.required("OUT")?);
    let (name, bytes) = read_input(call, &input)?;
    let (file, index) = (output.to_string_lossy(), call.value("index"));
    let games = writers(call, &output);
    let spinner = progress::spinner("converting");
    let document = games.open(&name, &bytes)?;
    let conversion = document.convert(&file, index)?;
    drop(spinner);
    document.warning().inspect(|it| warn(&name, it));
    conversion.faults.iter().for_each(complain);
    let mut target = Target::new(call, &mut Console::new(call.out), &output)?;
    call.refuse_unread()?;
    target.deliver(&conversion)?;
    let errors = conversion.faults.iter().map(Error::to_string).collect();
    call.out.report(&Report { file: &file, dropped: &conversion.dropped, errors }, String::new)?;
    Ok(Exit::after_faults(conversion.faults.len()))
}
