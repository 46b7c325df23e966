//! Printing: text for people, or one JSON object a line for scripts.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use parlour::diagram::{Diagram, Style};
use parlour::{Error, Place, Result};
use serde::Serialize;

/// Where and how a command prints.
#[derive(Clone, Copy)]
pub(crate) struct Output {
    pub(crate) is_json: bool,
    style: Style,
    has_colour: bool,
}

impl Output {
    pub(crate) fn new(is_json: bool, style: Option<Style>) -> Output {
        let by_default = if io::stdout().is_terminal() { Style::Unicode } else { Style::Plain };
        let has_colour = !is_json && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Output { is_json, style: style.unwrap_or(by_default), has_colour }
    }

    /// Prints one answer, in the form that was asked for.
    pub(crate) fn report(self, json: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        write(&self.format(json, text)?)
    }

    /// The lines that [`report`](Output::report) would print.
    pub(crate) fn format(
        self,
        json: &impl Serialize,
        text: impl FnOnce() -> String,
    ) -> Result<String> {
        let line =
            if self.is_json { serde_json::to_string(json).map_err(Error::new)? } else { text() };
        Ok(if line.is_empty() { line } else { line + "\n" })
    }

    /// Prints a line for a person. Beside JSON it goes to standard error.
    pub(crate) fn say(self, text: impl Display) -> Result<()> {
        self.say_part(&format!("{text}\n"))
    }

    /// [`say`](Output::say) with no line end.
    pub(crate) fn say_part(self, text: &str) -> Result<()> {
        if self.is_json { Ok(io::stderr().write_all(text.as_bytes())?) } else { write(text) }
    }

    /// A diagram as text, with no line end after it.
    pub(crate) fn picture(self, diagram: &Diagram) -> String {
        diagram.to_text(self.style, self.has_colour).trim_end_matches('\n').to_owned()
    }
}

/// Writes to standard output as it is.
pub(crate) fn write(text: &str) -> Result<()> {
    // This stream leaves the text alone, and switches colours on in a Windows console.
    let mut stdout = AutoStream::always(io::stdout().lock());
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    written.map_err(|cause| Error::new(cause).at(Place::Part("standard output".into())))
}

/// Prints a line on standard error, which has nowhere to report its own failure.
pub(crate) fn note(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

pub(crate) fn complain(error: &Error) {
    note(format_args!("error: {error}"));
}
