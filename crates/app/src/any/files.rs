//! What reading and writing files needs of a game. Users reach it through [`Document`](super::Document).

use super::game::{ErasedGame, rules};
use super::record::opened;
use super::{AnyGame, AnyRecord, AnySession, Erasable};
use parlour_core::{Options, Place, Result};
use parlour_diagram::Sheet;
use parlour_kit::{Problem, Puzzle, Record, Replaced, Sink, Written, nth_record};

/// A game's [formats](parlour_kit::Format), each known by its file ending.
pub(super) trait Files: AnyGame {
    /// The name and file ending of each.
    fn formats(&self) -> Vec<(&'static str, &'static str)>;

    /// The file ending of the format that a file starting with this text looks like.
    fn recognise(&self, head: &str) -> Option<&'static str>;

    /// Replays a puzzle as a problem. The rule options given override its own.
    fn read_puzzle(&self, puzzle: &Puzzle, options: &Options) -> Result<Box<dyn AnyRecord>>;

    fn read(
        &self,
        extension: &str,
        bytes: &[u8],
        options: &Options,
        sink: Sink<'_, Box<dyn AnyRecord>>,
    ) -> Result<()>;

    fn read_puzzles(
        &self,
        extension: &str,
        bytes: &[u8],
        sink: Sink<'_, Option<Puzzle>>,
    ) -> Result<()>;

    /// One record with its tree.
    fn read_whole(
        &self,
        extension: &str,
        bytes: &[u8],
        number: usize,
        options: &Options,
    ) -> Result<Box<dyn AnyRecord>>;

    fn replace(
        &self,
        extension: &str,
        bytes: &[u8],
        number: usize,
        session: &dyn AnySession,
    ) -> Result<Replaced>;

    fn rewrite(&self, extension: &str, bytes: &[u8], sink: Sink<'_, Written>) -> Result<()>;

    fn write_puzzle(&self, extension: &str, puzzle: &Puzzle) -> Result<Written>;

    fn add_to_sheet(&self, puzzle: &Puzzle, sheet: &mut Sheet) -> Result<()>;
}

impl<G: Erasable> Files for ErasedGame<G> {
    fn formats(&self) -> Vec<(&'static str, &'static str)> {
        self.0.formats().map(|format| (format.name(), format.extension())).collect()
    }

    fn recognise(&self, head: &str) -> Option<&'static str> {
        self.0.formats().find(|format| format.recognises(head)).map(|it| it.extension())
    }

    fn read_puzzle(&self, puzzle: &Puzzle, options: &Options) -> Result<Box<dyn AnyRecord>> {
        let mut puzzle = puzzle.clone();
        puzzle.options = puzzle.options.with_all(&rules::<G>(options));
        Ok(self.erase(puzzle.to_record()?, None))
    }

    fn read(
        &self,
        extension: &str,
        bytes: &[u8],
        options: &Options,
        sink: Sink<'_, Box<dyn AnyRecord>>,
    ) -> Result<()> {
        let mut erase = |record: Result<_>| sink(record.map(|record| self.erase(record, None)));
        self.0.format(extension)?.read(bytes, &rules::<G>(options), &mut erase)
    }

    fn read_puzzles(
        &self,
        extension: &str,
        bytes: &[u8],
        sink: Sink<'_, Option<Puzzle>>,
    ) -> Result<()> {
        self.0.format(extension)?.read_puzzles(bytes, sink)
    }

    fn read_whole(
        &self,
        extension: &str,
        bytes: &[u8],
        number: usize,
        options: &Options,
    ) -> Result<Box<dyn AnyRecord>> {
        let (format, options) = (self.0.format(extension)?, rules::<G>(options));
        let placed = |record: Result<Record<G>>| record.map_err(|it| it.at(Place::Record(number)));
        let record = nth_record(number, |sink| {
            format.read(bytes, &options, &mut |record| sink(placed(record)))
        })?;
        let tree = format.read_tree(bytes, number, &options);
        let tree = tree.map_err(|error| error.at(Place::Record(number)))?;
        Ok(self.erase(record, Some(opened(tree))))
    }

    fn replace(
        &self,
        extension: &str,
        bytes: &[u8],
        number: usize,
        session: &dyn AnySession,
    ) -> Result<Replaced> {
        self.0.format(extension)?.replace(bytes, number, &session.typed::<G>()?.to_tree())
    }

    fn rewrite(&self, extension: &str, bytes: &[u8], sink: Sink<'_, Written>) -> Result<()> {
        self.0.format(extension)?.rewrite(bytes, sink)
    }

    fn write_puzzle(&self, extension: &str, puzzle: &Puzzle) -> Result<Written> {
        self.0.format(extension)?.write_puzzle(puzzle)
    }

    fn add_to_sheet(&self, puzzle: &Puzzle, sheet: &mut Sheet) -> Result<()> {
        let problem = Problem::<G>::new(puzzle)?;
        let mut puzzle = puzzle.clone();
        if let Some(line) = puzzle.lines.iter_mut().find(|line| line.right)
            && line.comment.is_empty()
        {
            line.comment = self.0.coach().explain(&problem).into();
        }
        puzzle.print_on::<G>(sheet)
    }
}
