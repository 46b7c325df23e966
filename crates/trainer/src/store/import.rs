//! Adding the puzzles of files and folders.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use parlour_core::{Error, Result};
use parlour_kit::text::Encoding;
use parlour_kit::{Puzzle, fs};

use super::connection::Store;
use super::puzzles::{Admitted, admit};
use super::sources::{files, folder_name};
use crate::fault::{DbError, Fault};
use crate::listing::PuzzleId;

/// What an [import](Store::import) sets, whatever the files say.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImportOptions {
    /// The level of every puzzle.
    pub level: Option<u8>,
    /// The collection of every puzzle.
    pub collection: Option<String>,
    /// The encoding of every file.
    pub encoding: Option<Encoding>,
}

/// Only a level, or nothing at all.
impl From<Option<u8>> for ImportOptions {
    fn from(level: Option<u8>) -> ImportOptions {
        ImportOptions { level, ..ImportOptions::default() }
    }
}

impl From<&ImportOptions> for ImportOptions {
    fn from(options: &ImportOptions) -> ImportOptions {
        options.clone()
    }
}

/// What an [import](Store::import) did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Import {
    /// The puzzles added.
    pub added: Vec<PuzzleId>,
    /// The collections that they are in.
    pub collections: Vec<String>,
    /// The number of puzzles that the store already had.
    pub duplicates: usize,
    /// The files that hold whole games, each with how many were skipped.
    pub games: Vec<(PathBuf, usize)>,
    /// The files and records that could not be read.
    pub faults: Vec<Error>,
    /// The files that were read in spite of a fault, each with that fault.
    pub warnings: Vec<(PathBuf, String)>,
}

impl Store {
    /// Adds the puzzles of files, and of the files under folders that have a known ending.
    ///
    /// A puzzle that names no collection joins that of the folder or file given. Files of one
    /// puzzle each, given together, join that of their folder. A puzzle with no title takes its
    /// file's name, and a title that is only a number follows the collection's name. A problem
    /// in a game's own format, with no rating and no level above 1, gets an
    /// [estimated level](crate::Listing::is_level_estimated).
    ///
    /// `progress` is called for each file. All are added in one transaction, at the end.
    ///
    /// # Errors
    /// The level is 0, or the store cannot be written. Bad files are in the result instead.
    pub fn import(
        &mut self,
        paths: &[impl AsRef<Path>],
        options: impl Into<ImportOptions>,
        mut progress: impl FnMut(&Path),
    ) -> Result<Import> {
        let options = &options.into();
        let endings = self.games.iter().flat_map(|game| game.extensions());
        let endings: Vec<_> = endings.chain(["ron"]).collect();
        let (mut import, mut puzzles) = (Import::default(), Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let folder = path.is_dir().then(|| folder_name(path));
            for file in files(path, &endings) {
                let read = file.and_then(|file| {
                    progress(&file);
                    let read = self.read_file(&file, fs::read(&file)?, options, &mut import)?;
                    let count = read.records.len();
                    let source = Source::of(&file, folder.as_deref(), count, paths.len());
                    puzzles.extend(self.admit_all(read, &source, options, &mut import));
                    Ok(())
                });
                import.faults.extend(read.err());
            }
        }
        self.add_all(&puzzles, options, import)
    }

    /// As [`import`](Store::import), for files that are given by their names and contents.
    ///
    /// # Errors
    /// The level is 0, or the store cannot be written. Bad files are in the result instead.
    pub fn import_bytes(
        &mut self,
        files: Vec<(String, Vec<u8>)>,
        options: &ImportOptions,
    ) -> Result<Import> {
        let (mut import, mut puzzles) = (Import::default(), Vec::new());
        let count = files.len();
        for (name, bytes) in files {
            let file = Path::new(&name);
            match self.read_file(file, bytes, options, &mut import) {
                Ok(read) => {
                    // These names are on no disk, so only a folder that they spell out is known.
                    let is_one_of_many = read.records.len() == 1 && count > 1;
                    let top = file.parent().and_then(|folder| folder.iter().next());
                    let folder = top.map(|top| top.to_string_lossy());
                    let folder = folder.as_deref().or(is_one_of_many.then_some("Imported"));
                    let source = Source::of(file, folder, read.records.len(), 1);
                    puzzles.extend(self.admit_all(read, &source, options, &mut import));
                }
                Err(fault) => import.faults.push(fault),
            }
        }
        self.add_all(&puzzles, options, import)
    }

    fn add_all(
        &mut self,
        puzzles: &[Admitted],
        options: &ImportOptions,
        mut import: Import,
    ) -> Result<Import> {
        if options.level == Some(0) {
            return Err(Error::new("levels start at 1, not 0"));
        }
        self.write(|db| {
            let mut collections = BTreeSet::new();
            for admitted in puzzles {
                match admitted.put(db, None) {
                    Err(DbError(Fault::Duplicate(_))) => import.duplicates += 1,
                    id => {
                        import.added.push(id?);
                        collections.insert(&admitted.puzzle.collection);
                    }
                }
            }
            import.collections = collections.into_iter().cloned().collect();
            Ok(import)
        })
    }

    fn read_file(
        &self,
        file: &Path,
        mut bytes: Vec<u8>,
        options: &ImportOptions,
        import: &mut Import,
    ) -> Result<Contents> {
        let mut warn = |warning: &str| import.warnings.push((file.to_owned(), warning.to_owned()));
        if let Some(encoding) = options.encoding {
            let decoded = encoding.decode(&bytes);
            decoded.warning.as_deref().map(&mut warn);
            bytes = decoded.into_marked_utf8();
        }
        let document = self.games.open(&file.to_string_lossy(), &bytes)?;
        document.warning().map(warn);
        let mut records = Vec::new();
        let read = document.puzzles(&mut |record| {
            records.push(record);
            ControlFlow::Continue(())
        });
        records.extend(read.err().map(Err));
        let is_pack = document.extension() == "ron";
        Ok(Contents { records, is_pack })
    }

    fn admit_all(
        &self,
        Contents { records, is_pack }: Contents,
        source: &Source<'_>,
        options: &ImportOptions,
        import: &mut Import,
    ) -> Vec<Admitted> {
        let (mut puzzles, mut games) = (Vec::new(), 0);
        for (record, number) in records.into_iter().zip(1..) {
            let admit = |puzzle: Puzzle| {
                let is_graded = is_pack || puzzle.level > 1 || puzzle.rating.is_some();
                let mut admitted = admit(&self.games, source.complete(puzzle, number, options))?;
                if !is_graded && options.level.is_none() {
                    admitted.estimate_level();
                }
                Ok(admitted)
            };
            match record.and_then(|puzzle| puzzle.map(admit).transpose()) {
                Ok(Some(puzzle)) => puzzles.push(puzzle),
                Ok(None) => games += 1,
                Err(fault) => import.faults.push(fault),
            }
        }
        import.games.extend((games > 0).then(|| (source.file.to_owned(), games)));
        puzzles
    }
}

/// What a file holds.
struct Contents {
    /// A puzzle, or `None` for a whole game.
    records: Vec<Result<Option<Puzzle>>>,
    is_pack: bool,
}

/// Where some puzzles come from, which names them if they have no names of their own.
struct Source<'a> {
    file: &'a Path,
    stem: String,
    collection: String,
    is_alone: bool,
}

impl<'a> Source<'a> {
    fn of(file: &'a Path, folder: Option<&str>, records: usize, paths: usize) -> Source<'a> {
        let stem = file.file_stem().unwrap_or_default().display().to_string();
        let collection = match (folder, file.parent()) {
            (Some(folder), _) => folder.to_owned(),
            (None, Some(folder)) if records == 1 && paths > 1 => folder_name(folder),
            _ => stem.clone(),
        };
        Source { file, stem, collection, is_alone: records == 1 }
    }

    fn complete(&self, mut puzzle: Puzzle, number: usize, options: &ImportOptions) -> Puzzle {
        puzzle.level = options.level.unwrap_or(puzzle.level);
        if options.collection.is_some() || puzzle.collection.is_empty() {
            puzzle.collection =
                options.collection.as_ref().unwrap_or(&self.collection).trim().to_owned();
        }
        if puzzle.title.is_empty() {
            puzzle.title = match self.is_alone {
                true => self.stem.clone(),
                false => format!("{} {number}", self.stem),
            };
        }
        if puzzle.title.parse::<u32>().is_ok() && puzzle.title != puzzle.collection {
            puzzle.title = format!("{} #{}", puzzle.collection, puzzle.title);
        }
        puzzle
    }
}
