//! The interface of file formats.

use std::ops::ControlFlow;

use parlour_core::{Error, Options, Result};

use crate::present::Present;
use crate::puzzle::Puzzle;
use crate::record::Record;
use crate::tree::GameTree;

/// Text in some format, and what had to be left out of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The text. Texts of one format can be joined into a collection.
    pub text: String,
    /// What the text does not hold, each in a few words.
    pub dropped: Vec<String>,
}

impl From<String> for Written {
    fn from(text: String) -> Written {
        Written { text, dropped: Vec::new() }
    }
}

/// A file with one record replaced, and what had to be left out of that record.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replaced {
    /// The whole file. The other records are as they were.
    pub bytes: Vec<u8>,
    /// What the new record does not hold, each in a few words.
    pub dropped: Vec<String>,
}

impl From<Written> for Replaced {
    fn from(written: Written) -> Replaced {
        Replaced { bytes: written.text.into_bytes(), dropped: written.dropped }
    }
}

/// Receives the items of a file one at a time, good or bad, and may stop the reading.
pub type Sink<'a, T> = &'a mut dyn FnMut(Result<T>) -> ControlFlow<()>;

/// A file format for a game.
///
/// Readers take bytes, since a format may name its own encoding. They call the sink once for
/// each record, with the line of a bad one; the caller adds its number. Only a fault of the
/// whole file is returned.
pub trait Format<G: Present>: Send + Sync {
    /// Its name in a sentence: `SGF`.
    fn name(&self) -> &'static str;

    /// Its file ending, in lower case: `sgf`.
    fn extension(&self) -> &'static str;

    /// Whether a file that starts with this text looks like this format.
    fn recognises(&self, head: &str) -> bool;

    /// Reads and replays each record. The rule options given override the file's.
    ///
    /// # Errors
    /// The file is past a limit, or holds no record.
    fn read(&self, bytes: &[u8], options: &Options, sink: Sink<'_, Record<G>>) -> Result<()>;

    /// Every record of a file. [`read`](Format::read) streams them instead, and goes on after a
    /// bad one.
    ///
    /// # Errors
    /// The first fault, with its line.
    fn read_all(&self, bytes: &[u8], options: &Options) -> Result<Vec<Record<G>>> {
        let mut records = Vec::new();
        self.read(bytes, options, &mut |record| {
            let is_sound = record.is_ok();
            records.push(record);
            if is_sound { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        records.into_iter().collect()
    }

    /// Writes one record.
    ///
    /// # Errors
    /// The format cannot hold it.
    fn write(&self, _record: &Record<G>) -> Result<Written> {
        Err(Error::new(format!("{} can be read but not written", self.name())))
    }

    /// Reads the whole of the record with this `number`, counted from 1. The default has only
    /// what a [`Record`] holds.
    ///
    /// # Errors
    /// There is no such record, or it is bad.
    fn read_tree(&self, bytes: &[u8], number: usize, options: &Options) -> Result<GameTree<G>> {
        nth_record(number, |sink| self.read(bytes, options, sink))?.to_tree()
    }

    /// Writes a whole game. The default writes its main line, and names what else there was.
    ///
    /// # Errors
    /// The format cannot hold it.
    fn write_tree(&self, tree: &GameTree<G>) -> Result<Written> {
        let record = Record::from_tree(tree);
        let mut written = self.write(&record)?;
        written.dropped.extend(record.omitted.iter().map(|&kind| kind.to_owned()));
        Ok(written)
    }

    /// A file with `tree` in place of the record with this `number`, and all else as it was. The
    /// default serves a format that holds one record.
    ///
    /// # Errors
    /// There is no such record, or the format cannot hold the game.
    fn replace(&self, bytes: &[u8], number: usize, tree: &GameTree<G>) -> Result<Replaced> {
        match self.read_all(bytes, &Options::new())?.len() {
            1 if number == 1 => self.write_tree(tree).map(Replaced::from),
            count if !(1..=count).contains(&number) => Err(no_record(number, count)),
            _ => Err(Error::new(format!("one record of {} cannot be replaced alone", self.name()))),
        }
    }

    /// Reads each record as a puzzle, or as `None` if it is a whole game.
    ///
    /// # Errors
    /// The file is past a limit, or holds no record, or the format has no puzzles.
    fn read_puzzles(&self, _bytes: &[u8], _sink: Sink<'_, Option<Puzzle>>) -> Result<()> {
        Err(Error::new(format!("{} holds no puzzles", self.name())))
    }

    /// Writes one puzzle.
    ///
    /// # Errors
    /// The puzzle is unsound, or the format has no puzzles.
    fn write_puzzle(&self, _puzzle: &Puzzle) -> Result<Written> {
        Err(Error::new(format!("{} holds no puzzles", self.name())))
    }

    /// Writes each record again as clean UTF-8, with its comments, variations and unknown
    /// properties. The default keeps only what a [`Record`] holds.
    ///
    /// # Errors
    /// The file is past a limit, or holds no record.
    fn rewrite(&self, bytes: &[u8], sink: Sink<'_, Written>) -> Result<()> {
        self.read(bytes, &Options::new(), &mut |record| {
            sink(record.and_then(|record| {
                let mut written = self.write(&record)?;
                written.dropped.extend(record.omitted.iter().map(|&kind| kind.to_owned()));
                Ok(written)
            }))
        })
    }
}

/// The item with this `number`, counted from 1, of those that `read` gives its sink.
///
/// # Errors
/// That of the file or of the item, or there is none.
pub fn nth_record<T>(number: usize, read: impl FnOnce(Sink<'_, T>) -> Result<()>) -> Result<T> {
    let (mut count, mut found) = (0, None);
    read(&mut |item| {
        count += 1;
        if count != number {
            return ControlFlow::Continue(());
        }
        found = Some(item);
        ControlFlow::Break(())
    })?;
    found.unwrap_or_else(|| Err(no_record(number, count)))
}

/// The error for asking a file of `count` records for another.
pub fn no_record(number: usize, count: usize) -> Error {
    Error::new(format!("there is no record {number}: the file has {count}"))
}
