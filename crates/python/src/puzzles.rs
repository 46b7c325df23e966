//! Making, reading and writing puzzles.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use parlour::{Cancel, Options, Pack, Puzzle};
use pyo3::prelude::*;
use serde::Serialize;

use crate::catalogue::{GAMES, Settings, context, plain};
use crate::errors::Result;
use crate::files::{Warnings, write};
use crate::interrupt::interruptibly;
use crate::search::Budget;

/// What Python shows of a puzzle, and all of it as a pack.
#[derive(Serialize)]
struct Fields {
    game: String,
    title: String,
    level: u8,
    themes: Vec<String>,
    position: String,
    options: Options,
    goal: String,
    terms: Options,
    line: Vec<String>,
    ron: String,
}

impl From<Puzzle> for Fields {
    fn from(puzzle: Puzzle) -> Fields {
        Fields {
            ron: Pack::new("", vec![puzzle.clone()]).to_ron(),
            line: puzzle.solution().map_or(Vec::new(), |it| it.moves.to_vec()),
            game: puzzle.game,
            title: puzzle.title,
            level: puzzle.level,
            themes: puzzle.themes,
            position: puzzle.position,
            options: puzzle.options,
            goal: puzzle.goal,
            terms: puzzle.terms,
        }
    }
}

#[pyclass(module = "parlour._native")]
pub(crate) struct Generator {
    puzzles: Mutex<Box<dyn Iterator<Item = parlour::Result<Puzzle>> + Send>>,
    cancel: Cancel,
}

#[pymethods]
impl Generator {
    #[new]
    fn new(
        game: &str,
        level: Option<u8>,
        settings: Settings,
        seed: u64,
        budget: &Budget,
    ) -> Result<Generator> {
        let (game, context) = (GAMES.get(game)?, context(&settings, seed));
        Ok(Generator {
            puzzles: Mutex::new(game.generate(level, &context, &budget.limits)?),
            cancel: budget.cancel.clone(),
        })
    }

    fn next(&mut self, py: Python<'_>) -> Result<Py<PyAny>> {
        let puzzles = self.puzzles.get_mut();
        let puzzles = puzzles.unwrap_or_else(PoisonError::into_inner);
        let puzzle = interruptibly(py, &self.cancel, || puzzles.next().transpose())?;
        plain(py, &puzzle.map(Fields::from))
    }
}

#[pyfunction]
pub(crate) fn load_puzzles(
    py: Python<'_>,
    name: &str,
    data: &[u8],
    skip_bad: bool,
) -> Result<(Py<PyAny>, Warnings)> {
    let document = GAMES.open(name, data)?;
    let mut records = Vec::new();
    document.puzzles(&mut |record| {
        records.push(record);
        ControlFlow::Continue(())
    })?;
    let mut warnings = Vec::from_iter(document.warning().map(str::to_owned));
    let mut puzzles = Vec::new();
    for (record, number) in records.into_iter().zip(1..) {
        let mut skip = |why: &str| warnings.push(format!("record {number} is skipped: {why}"));
        match record {
            Ok(Some(puzzle)) => puzzles.push(Fields::from(puzzle)),
            Ok(None) => skip("it is a whole game"),
            Err(error) if skip_bad => skip(&error.message()),
            Err(error) => return Err(error.into()),
        }
    }
    Ok((plain(py, &puzzles)?, warnings))
}

/// Joins packs into one file.
#[pyfunction]
pub(crate) fn save_puzzles(
    packs: Vec<String>,
    path: PathBuf,
    title: &str,
    force: bool,
) -> Result<Warnings> {
    let mut puzzles = Vec::new();
    for pack in &packs {
        puzzles.extend(Pack::from_ron(pack)?.puzzles);
    }
    let written = GAMES.write_puzzles(&path.to_string_lossy(), &Pack::new(title, puzzles))?;
    write(&path, written.text.as_bytes(), &written.dropped, force)
}
