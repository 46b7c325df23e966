//! The Smart Game Format: games and problems as people exchange them.
//!
//! Records stream from [`lexer`] through [`replay`], which builds a tree only when one is asked
//! for. Otherwise memory grows with a record's depth, not with its size.

mod answers;
mod book;
mod collection;
mod encoding;
mod header;
mod lexer;
mod node;
mod notes;
mod output;
mod private;
mod puzzle;
mod reading;
mod replay;
mod result;
mod root;
mod rule_set;
mod scan;
mod set_up;
mod value;
mod verdict;
mod write;

use std::cell::Cell;

use parlour_core::{Options, Result};
use parlour_kit::{Format, GameTree, Puzzle, Record, Replaced, Sink, Written, nth_record};

use self::collection::{Found, for_each_record};
use self::encoding::File;
use self::reading::{Keep, Reading, Request};
use crate::rules::{Go, Rules};

/// Reads and writes SGF, from FF\[1\] to FF\[4\], in any common encoding.
///
/// ```
/// use parlour_kit::Format;
/// use parlour_core::Options;
/// use parlour_go::Sgf;
///
/// let records = Sgf.read_all(b"(;SZ[9]PB[Ada];B[ee];W[cc])", &Options::new())?;
/// assert_eq!(records[0].moves, ["E5".parse()?, "C7".parse()?]);
/// assert!(Sgf.write(&records[0])?.text.contains(";B[ee];W[cc]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Sgf;

impl Sgf {
    /// A file's first record, under the `usual` rules where it states none of its own.
    pub(crate) fn read_first(bytes: &[u8], usual: Rules, options: &Options) -> Result<Record<Go>> {
        nth_record(1, |sink| {
            read_records(bytes, Request { usual, ..Request::new(Keep::Nothing, options) }, sink)
        })
    }
}

impl Format<Go> for Sgf {
    fn name(&self) -> &'static str {
        "SGF"
    }

    fn extension(&self) -> &'static str {
        "sgf"
    }

    fn recognises(&self, head: &str) -> bool {
        scan::looks_like_sgf(head)
    }

    fn read(&self, bytes: &[u8], options: &Options, sink: Sink<'_, Record<Go>>) -> Result<()> {
        read_records(bytes, Request::new(Keep::Nothing, options), sink)
    }

    fn write(&self, record: &Record<Go>) -> Result<Written> {
        write::record(record)
    }

    fn read_tree(&self, bytes: &[u8], number: usize, options: &Options) -> Result<GameTree<Go>> {
        find(&File::new(bytes)?, number, Request::new(Keep::Tree, options))?.result
    }

    fn write_tree(&self, tree: &GameTree<Go>) -> Result<Written> {
        write::tree(tree, None)
    }

    fn replace(&self, bytes: &[u8], number: usize, tree: &GameTree<Go>) -> Result<Replaced> {
        let file = File::new(bytes)?;
        let old = find(&file, number, Request::new(Keep::Nothing, &Options::new()))?;
        Ok(file.replace(old.span, write::tree(tree, old.cover.as_ref())?))
    }

    fn read_puzzles(&self, bytes: &[u8], sink: Sink<'_, Option<Puzzle>>) -> Result<()> {
        let options = Options::new();
        for_each_record(
            &File::new(bytes)?,
            |lexer, cover| {
                replay::read(lexer, cover, Request::new(Keep::Lines, &options)).map(puzzle::read)
            },
            |found| sink(found.result),
        )
    }

    fn write_puzzle(&self, puzzle: &Puzzle) -> Result<Written> {
        puzzle::write(puzzle)
    }

    fn rewrite(&self, bytes: &[u8], sink: Sink<'_, Written>) -> Result<()> {
        let options = Options::new();
        for_each_record(
            &File::new(bytes)?,
            |lexer, cover| {
                replay::read(lexer, cover, Request::new(Keep::Tree, &options)).map(into_tree)
            },
            |found| {
                let written = found.result.and_then(|tree| write::tree(&tree, None));
                sink(written.map(|mut written| {
                    let dropped = &mut written.dropped;
                    dropped.extend(found.warning.map(|_| "bytes that could not be decoded".into()));
                    dropped.extend(found.has_text_around.then(|| "text outside the record".into()));
                    written
                }))
            },
        )
    }
}

fn read_records(bytes: &[u8], request: Request<'_>, sink: Sink<'_, Record<Go>>) -> Result<()> {
    Rules::new().with_options(request.options)?;
    for_each_record(
        &File::new(bytes)?,
        |lexer, cover| Ok(replay::read(lexer, cover, request)?.record),
        |found| {
            sink(found.result.map(|mut record| {
                record.warnings.extend(found.warning);
                record
            }))
        },
    )
}

/// The record with this number. Those before it are read only to tell where they end.
fn find(file: &File<'_>, number: usize, request: Request<'_>) -> Result<Found<GameTree<Go>>> {
    let current = Cell::new(1);
    nth_record(number, |sink| {
        for_each_record(
            file,
            |lexer, cover| {
                let keep = if current.get() == number { request.keep } else { Keep::Nothing };
                replay::read(lexer, cover, Request { keep, ..request }).map(into_tree)
            },
            |found| {
                current.set(current.get() + 1);
                sink(Ok(found))
            },
        )
    })
}

/// The tree that was kept, or else one of the start alone.
fn into_tree(reading: Reading) -> GameTree<Go> {
    reading.tree.unwrap_or_else(|| GameTree::new(reading.record.start))
}
