//! Adding the puzzles of files and folders.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use parlour_core::{Error, Result};
use parlour_kit::{Puzzle, fs};

use crate::puzzles::Identified;
use crate::{PuzzleId, Store};

/// What an [import](Store::import) did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Import {
    /// The puzzles added.
    pub added: Vec<PuzzleId>,
    /// The number of puzzles that the store already had.
    pub duplicates: usize,
    /// The files that hold whole games, each with how many were skipped.
    pub games: Vec<(PathBuf, usize)>,
    /// The files and records that could not be read.
    pub faults: Vec<Error>,
}

impl Store {
    /// Adds the puzzles of files, and of the files under folders that have a known ending.
    ///
    /// `level` overrides the level of each. A puzzle with no title takes its file's name.
    /// `progress` is called after each file. All are added in one transaction, at the end.
    ///
    /// # Errors
    /// The level is 0, or the store cannot be written. Bad files are in the result instead.
    pub fn import(
        &mut self,
        paths: &[impl AsRef<Path>],
        level: Option<u8>,
        mut progress: impl FnMut(&Path),
    ) -> Result<Import> {
        if level == Some(0) {
            return Err(Error::new("levels start at 1, not 0"));
        }
        let (mut import, mut puzzles) = (Import::default(), Vec::new());
        for file in self.find_files(paths, &mut import.faults) {
            if let Err(fault) = self.read_file(&file, level, &mut puzzles, &mut import) {
                import.faults.push(fault);
            }
            progress(&file);
        }
        self.write(|db| {
            for puzzle in &puzzles {
                match puzzle.insert(db)? {
                    Ok(id) => import.added.push(id),
                    Err(_) => import.duplicates += 1,
                }
            }
            Ok(import)
        })
    }

    fn find_files(&self, paths: &[impl AsRef<Path>], faults: &mut Vec<Error>) -> Vec<PathBuf> {
        let endings: Vec<_> = self
            .games
            .iter()
            .flat_map(|game| game.extensions())
            .chain(["ron"])
            .collect();
        let is_wanted = |path: &PathBuf| {
            let ending = path.extension().unwrap_or_default();
            let is_hidden = path
                .file_name()
                .is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
            !is_hidden
                && (path.is_dir()
                    || endings
                        .iter()
                        .any(|known| ending.eq_ignore_ascii_case(known)))
        };
        let mut pending: Vec<_> = paths
            .iter()
            .rev()
            .map(|path| path.as_ref().to_owned())
            .collect();
        let (mut files, mut visited) = (Vec::new(), HashSet::new());
        while let Some(path) = pending.pop() {
            if !path.is_dir() {
                files.push(path);
            } else if visited.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                match sorted_entries(&path) {
                    Ok(entries) => pending.extend(entries.into_iter().rev().filter(is_wanted)),
                    Err(cause) => faults.push(Error::new(cause).at(fs::place(&path))),
                }
            }
        }
        files
    }

    fn read_file(
        &self,
        file: &Path,
        level: Option<u8>,
        puzzles: &mut Vec<Identified>,
        import: &mut Import,
    ) -> Result<()> {
        let bytes = fs::read(file)?;
        let mut records = Vec::new();
        let read = self
            .games
            .open(&file.to_string_lossy(), &bytes)?
            .puzzles(&mut |record| {
                records.push(record);
                ControlFlow::Continue(())
            });
        let (stem, is_alone) = (
            file.file_stem().unwrap_or_default().display(),
            records.len() == 1,
        );
        let complete = |mut puzzle: Puzzle, number: usize| {
            puzzle.level = level.unwrap_or(puzzle.level);
            if puzzle.title.is_empty() {
                puzzle.title = if is_alone {
                    stem.to_string()
                } else {
                    format!("{stem} {number}")
                };
            }
            self.identify(puzzle)
        };
        let mut games = 0;
        for (record, number) in records.into_iter().zip(1..) {
            match record.and_then(|it| it.map(|puzzle| complete(puzzle, number)).transpose()) {
                Ok(Some(puzzle)) => puzzles.push(puzzle),
                Ok(None) => games += 1,
                Err(fault) => import.faults.push(fault),
            }
        }
        import
            .games
            .extend((games > 0).then(|| (file.to_owned(), games)));
        read
    }
}

fn sorted_entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let entries = folder.read_dir()?.map(|entry| Ok(entry?.path()));
    let mut entries = entries.collect::<std::io::Result<Vec<_>>>()?;
    entries.sort();
    Ok(entries)
}
