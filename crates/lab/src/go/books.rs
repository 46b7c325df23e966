//! Published problems with their right first moves, from SGF files or a table.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use parlour_core::{Error, Options, Place, Result, mix};
use parlour_go::{Go, Point, Sgf};
use parlour_kit::{Format, fs};
use walkdir::WalkDir;

/// One problem in so many is held out of the networks' training.
const HELD_OUT: u64 = 6;

pub(super) struct Problem {
    /// Its book, or the folder of its file.
    pub(super) source: String,
    pub(super) game: Go,
    pub(super) answers: Vec<Point>,
    /// The solver's options that its file gives.
    pub(super) terms: Options,
}

impl Problem {
    /// A hash of the position that is the same in every run.
    pub(super) fn key(&self) -> u64 {
        let text = self.game.to_string();
        text.bytes().fold(0, |key, byte| mix(key ^ u64::from(byte)))
    }

    /// It is told by the stones around the answer, in a way that no turning of the board or change
    /// of colour alters. So a problem that several books print is on one side of the split.
    pub(super) fn is_held_out(&self) -> bool {
        let (game, answer) = (&self.game, self.answers[0]);
        let term = |point: Point| {
            let [a, b] =
                [point.column().abs_diff(answer.column()), point.row().abs_diff(answer.row())];
            let content = game.stone_at(point).map_or(0, |it| 1 + u8::from(it == game.to_move()));
            let square = u64::from(a).pow(2) + u64::from(b).pow(2);
            if square <= 5 { mix(square * 3 + u64::from(content)) } else { 0 }
        };
        let sum = game.size().points().iter().map(term).fold(0, u64::wrapping_add);
        mix(sum).is_multiple_of(HELD_OUT)
    }
}

/// The problems at these paths, in an order that is shuffled but always the same.
///
/// A path is an SGF file, a folder of them, or a `.tsv` table with a heading and the columns
/// source, position, right moves, and any target.
pub(super) fn load(paths: &[PathBuf]) -> Result<Vec<Problem>> {
    let mut problems = Vec::new();
    for path in paths {
        let known = problems.len();
        for entry in WalkDir::new(path).sort_by_file_name() {
            let file = entry.map_err(Error::new)?.into_path();
            let ending = file.extension().unwrap_or_default().to_ascii_lowercase();
            if ending == "sgf" {
                read_sgf(&file, &mut problems)?;
            } else if ending == "tsv" && file == *path {
                read_table(&file, &mut problems).map_err(|error| error.at(fs::place(&file)))?;
            }
        }
        if problems.len() == known {
            return Err(Error::new("no problem with a right move is here").at(fs::place(path)));
        }
    }
    problems.sort_by_cached_key(Problem::key);
    problems.dedup_by_key(|problem| problem.key());
    Ok(problems)
}

/// A bad record is named and passed over, since every large collection has a few.
fn warn(file: &Path, error: Error) {
    eprintln!("passed over {}", error.at(fs::place(file)));
}

fn read_sgf(file: &Path, problems: &mut Vec<Problem>) -> Result<()> {
    let folder = file.parent().and_then(Path::file_name).unwrap_or_default();
    let warn = |error| warn(file, error);
    let read = Sgf.read(&fs::read(file)?, &Options::new(), &mut |record| {
        if let Ok(record) = record.map_err(warn) {
            let answers: Vec<_> = record.correct.iter().filter_map(|mv| mv.point()).collect();
            if !answers.is_empty() {
                let source = folder.to_string_lossy().into_owned();
                problems.push(Problem { source, game: record.start, answers, terms: record.terms });
            }
        }
        ControlFlow::Continue(())
    });
    read.unwrap_or_else(warn);
    Ok(())
}

fn read_table(file: &Path, problems: &mut Vec<Problem>) -> Result<()> {
    let text = std::fs::read_to_string(file)?;
    for (index, line) in text.lines().enumerate().skip(1) {
        if !line.trim().is_empty() {
            let row = read_row(line).map_err(|error| warn(file, error.at(Place::Line(index + 1))));
            problems.extend(row.ok());
        }
    }
    Ok(())
}

fn read_row(line: &str) -> Result<Problem> {
    let cells: Vec<_> = line.split('\t').map(str::trim).collect();
    let [source, position, answers, target @ ..] = &cells[..] else {
        return Err(Error::new(
            "a row needs a source, a position and the right moves, with tabs between",
        ));
    };
    let target = target.iter().take(1).filter(|target| !target.is_empty());
    Ok(Problem {
        source: (*source).to_owned(),
        game: position.parse()?,
        answers: answers.split(',').map(|it| it.trim().parse()).collect::<Result<_>>()?,
        terms: target.fold(Options::new(), |terms, target| terms.with("target", target)),
    })
}
