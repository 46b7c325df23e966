//! The Smart Game Format: games and problems as people exchange them.
//!
//! No tree is built. Records stream from [`lexer`] through [`replay`] or [`rewrite`], so memory
//! grows with a record's depth, not with its size. What SGF has no property for, such as a
//! puzzle's level, goes in the private property `XP`, a `name:value` to a line.

mod answers;
mod collection;
mod encoding;
mod header;
mod lexer;
mod marks;
mod node;
mod puzzle;
mod replay;
mod rewrite;
mod value;
mod write;

use parlour_core::{Options, Result};
use parlour_kit::{Format, Puzzle, Record, Sink, Written};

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

impl Format<Go> for Sgf {
    fn name(&self) -> &'static str {
        "SGF"
    }

    fn extension(&self) -> &'static str {
        "sgf"
    }

    fn recognises(&self, head: &str) -> bool {
        collection::looks_like_sgf(head)
    }

    fn read(&self, bytes: &[u8], options: &Options, sink: Sink<'_, Record<Go>>) -> Result<()> {
        Rules::new().with_options(options)?;
        let read = |lexer: &mut lexer::Lexer<'_>| Ok(replay::read(lexer, options, false)?.record);
        collection::for_each_tree(bytes, read, |record, _| sink(record))
    }

    fn write(&self, record: &Record<Go>) -> Result<Written> {
        write::record(record)
    }

    fn read_puzzles(&self, bytes: &[u8], sink: Sink<'_, Option<Puzzle>>) -> Result<()> {
        collection::for_each_tree(bytes, puzzle::read, |puzzle, _| sink(puzzle))
    }

    fn write_puzzle(&self, puzzle: &Puzzle) -> Result<Written> {
        puzzle::write(puzzle)
    }

    fn rewrite(&self, bytes: &[u8], sink: Sink<'_, Written>) -> Result<()> {
        collection::for_each_tree(bytes, rewrite::tree, |written, has_text_around| {
            sink(written.map(|mut written| {
                written
                    .dropped
                    .extend(has_text_around.then(|| "text outside the record".into()));
                written
            }))
        })
    }
}
