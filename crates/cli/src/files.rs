//! Users' files: reading them, and the one rule for writing over them.

use std::io;
use std::path::{Path, PathBuf};

use parlour::any::{Conversion, Games};
use parlour::text::{Encoding, printable};
use parlour::{Error, Place, Result, fs};

use crate::args::Call;
use crate::console::Console;
use crate::output::note;

/// What errors call the file `-`.
pub(crate) const STANDARD_INPUT: &str = "standard input";

pub(crate) fn encoding(call: &Call<'_>) -> Option<Encoding> {
    call.value("encoding")
}

/// Reads a file, or standard input for `-`, under `--encoding`, and gives its name for errors.
pub(crate) fn read_input(call: &Call<'_>, path: &Path) -> Result<(String, Vec<u8>)> {
    let (name, bytes) = if path == "-" {
        let placed = |error: Error| error.at(Place::File(STANDARD_INPUT.into()));
        let bytes = fs::read_stream(io::stdin().lock()).map_err(placed)?;
        (STANDARD_INPUT.to_owned(), bytes)
    } else {
        (path.display().to_string(), fs::read(path)?)
    };
    let Some(decoded) = encoding(call).map(|encoding| encoding.decode(&bytes)) else {
        return Ok((name, bytes));
    };
    decoded.warning.iter().for_each(|it| warn(&name, it));
    Ok((name, decoded.into_marked_utf8()))
}

/// The games that write this file: under `--paper` if it is a sheet, since nothing else has paper.
pub(crate) fn writers(call: &Call<'_>, path: &Path) -> Games {
    let is_sheet = path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("svg"));
    let paper = is_sheet.then(|| call.value("paper")).flatten();
    call.games.clone().with_paper(paper.unwrap_or_default())
}

pub(crate) fn warn(file: &str, warning: &str) {
    note(printable(&format!("warning: {file}: {warning}")));
}

pub(crate) fn warn_of_dropped(file: &str, dropped: &[String]) {
    if !dropped.is_empty() {
        let dropped = dropped.join("; ");
        note(printable(&format!("warning: dropped from {file}: {dropped}")));
    }
}

/// A file that may be written.
///
/// To replace one that exists takes `--force`, or a yes at a terminal. Anywhere else the old file
/// is kept as `NAME~`.
pub(crate) struct Target {
    path: PathBuf,
    may_replace: bool,
}

impl Target {
    /// Settles whether the file may be written, which is best done before long work.
    pub(crate) fn new(call: &Call<'_>, console: &mut Console, path: &Path) -> Result<Target> {
        let mut may_replace = call.flag("force");
        fs::check_writable(path)?;
        if !may_replace && path.is_file() && console.is_terminal() {
            let name = path.to_string_lossy();
            may_replace = console.confirm(&format!("Overwrite {}?", printable(&name)))?;
            if !may_replace {
                return Err(Error::new("nothing was written").at(fs::place(path)));
            }
        }
        let path = path.to_owned();
        Ok(Target { path, may_replace })
    }

    /// The name, whose ending chooses the format.
    pub(crate) fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub(crate) fn write(&mut self, contents: impl AsRef<[u8]>) -> Result<()> {
        if !self.may_replace
            && let Some(backup) = fs::back_up(&self.path)?
        {
            let (name, backup) = (self.name(), backup.display());
            note(printable(&format!("The old {name} is kept as {backup}")));
        }
        self.may_replace = true;
        fs::write(&self.path, contents)
    }

    /// Writes a conversion, and says what it leaves out.
    pub(crate) fn deliver(&mut self, conversion: &Conversion) -> Result<()> {
        self.write(&conversion.text)?;
        warn_of_dropped(&self.name(), &conversion.dropped);
        Ok(())
    }
}
