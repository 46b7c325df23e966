//! The games, and the plain values that pass between the languages.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use directories::ProjectDirs;
use parlour::any::Games;
use parlour::fs::DiskCache;
use parlour::{Context, OptionSpec, Options};
use pyo3::prelude::*;
use serde::Serialize;

use crate::errors::Result;

pub(crate) static GAMES: LazyLock<Games> = LazyLock::new(parlour::games);

/// Options as Python gives them.
pub(crate) type Settings = BTreeMap<String, String>;

pub(crate) fn options(settings: &Settings) -> Options {
    let set = |options: Options, (name, value): (&String, _)| options.with(name, value);
    settings.iter().fold(Options::new(), set)
}

/// A context with the cache that the command line uses.
pub(crate) fn context(settings: &Settings, seed: u64) -> Context {
    let usual = || Some(ProjectDirs::from("", "", "parlour")?.cache_dir().to_owned());
    let moved = env::var_os("PARLOUR_CACHE").filter(|folder| !folder.is_empty());
    let mut context = Context::new(options(settings), seed);
    if let Some(folder) = moved.map(PathBuf::from).or_else(usual) {
        context.cache = Some(Arc::new(DiskCache::new(folder)));
    }
    context
}

/// A value as dictionaries, lists, numbers and strings.
pub(crate) fn plain(py: Python<'_>, value: &impl Serialize) -> Result<Py<PyAny>> {
    let object = pythonize::pythonize(py, value).map_err(PyErr::from)?;
    Ok(object.unbind())
}

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    title: &'static str,
    rules: &'static str,
    sides: &'static [&'static str],
    players: Vec<(&'static str, &'static str)>,
    options: &'static [OptionSpec],
}

#[pyfunction]
pub(crate) fn games(py: Python<'_>) -> Result<Py<PyAny>> {
    let entries = GAMES.iter().map(|game| Entry {
        name: game.name(),
        title: game.title(),
        rules: game.rules(),
        sides: game.sides(),
        players: game.players(),
        options: game.options(),
    });
    plain(py, &entries.collect::<Vec<_>>())
}
