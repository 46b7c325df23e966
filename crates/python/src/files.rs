//! Games in files. Each function gives its warnings last.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use parlour::any::AnyRecord;
use parlour::text::Encoding;
use parlour::{Error, Options, fs};
use pyo3::prelude::*;

use crate::catalogue::{GAMES, Settings, options};
use crate::errors::Result;
use crate::session::Session;

pub(crate) type Warnings = Vec<String>;

/// A game, and its terms if it is a problem.
type Opened = (Session, Option<Settings>);

#[pyfunction]
pub(crate) fn read(
    py: Python<'_>,
    path: PathBuf,
    encoding: Option<&str>,
) -> Result<(Vec<u8>, Warnings)> {
    let encoding = encoding.map(str::parse::<Encoding>).transpose()?;
    let bytes = py.detach(|| fs::read(path))?;
    Ok(match encoding.map(|encoding| encoding.decode(&bytes)) {
        Some(decoded) => {
            let warnings = Vec::from_iter(decoded.warning.clone());
            (decoded.into_marked_utf8(), warnings)
        }
        None => (bytes, Vec::new()),
    })
}

fn open(record: &dyn AnyRecord, options: &Options) -> parlour::Result<Opened> {
    let terms = record.terms().iter();
    let terms = terms.map(|(name, value)| (name.to_owned(), value.to_owned()));
    let session = Session(record.to_session(None, options)?);
    Ok((session, record.is_problem().then(|| terms.collect())))
}

#[pyfunction]
pub(crate) fn load(
    py: Python<'_>,
    name: &str,
    data: &[u8],
    number: usize,
    settings: Settings,
) -> Result<(Opened, Warnings)> {
    py.detach(|| {
        let (document, options) = (GAMES.open(name, data)?, options(&settings));
        let record = document.record(number, &options)?;
        let mut warnings = record.warnings().to_vec();
        warnings.extend(document.warning().map(str::to_owned));
        Ok((open(&*record, &options)?, warnings))
    })
}

/// Every record's main line. A bad record is an error, or else a warning.
#[pyfunction]
pub(crate) fn load_all(
    py: Python<'_>,
    name: &str,
    data: &[u8],
    skip_bad: bool,
    settings: Settings,
) -> Result<(Vec<Opened>, Warnings)> {
    py.detach(|| {
        let (document, options) = (GAMES.open(name, data)?, options(&settings));
        let mut warnings = Vec::from_iter(document.warning().map(str::to_owned));
        let (mut games, mut fault, mut number) = (Vec::new(), None, 0);
        document.records(&options, &mut |record| {
            number += 1;
            let opened = record.and_then(|record| {
                let placed = |warning| format!("record {number}: {warning}");
                warnings.extend(record.warnings().iter().map(placed));
                open(&*record, &options)
            });
            match opened {
                Ok(game) => games.push(game),
                Err(error) if skip_bad => {
                    warnings.push(format!("record {number} is skipped: {}", error.message()));
                }
                Err(error) => {
                    fault = Some(error);
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        })?;
        fault.map_or(Ok((games, warnings)), |error| Err(error.into()))
    })
}

/// Writes a game alone, or in place of the file's record of this number.
#[pyfunction]
pub(crate) fn save(
    session: &Session,
    path: PathBuf,
    number: Option<usize>,
    force: bool,
) -> Result<Warnings> {
    let name = path.to_string_lossy();
    let (bytes, dropped) = if let Some(number) = number {
        let old = fs::read(&path)?;
        let replaced = GAMES.open(&name, &old)?.replace(number, &*session.0)?;
        (replaced.bytes, replaced.dropped)
    } else {
        let own = GAMES.get(session.0.game())?.extensions();
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "ron" => (session.0.to_save().to_ron().into(), Vec::new()),
            "svg" => (session.0.diagram(false).to_svg().into(), Vec::new()),
            extension if own.contains(&extension) => {
                let written = session.0.write(extension);
                let written = written.map_err(|error| error.at(fs::place(&path)))?;
                (written.text.into(), written.dropped)
            }
            _ => {
                let endings = [&["ron", "svg"], &own[..]].concat().join(", .");
                let words = format!("the name must end in one of .{endings}");
                return Err(Error::new(words).at(fs::place(&path)).into());
            }
        }
    };
    write(&path, &bytes, &dropped, force)
}

pub(crate) fn write(
    path: &Path,
    bytes: &[u8],
    dropped: &[String],
    force: bool,
) -> Result<Warnings> {
    fs::check_writable(path)?;
    if !force {
        fs::back_up(path)?;
    }
    fs::write(path, bytes)?;
    let warning = (!dropped.is_empty()).then(|| format!("dropped: {}", dropped.join("; ")));
    Ok(Vec::from_iter(warning))
}
