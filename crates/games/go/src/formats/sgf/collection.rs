//! The records of a file, among other text and after damage.

use std::ops::{ControlFlow, Range};

use parlour_core::{Error, Result};

use super::book::Book;
use super::encoding::File;
use super::header::Header;
use super::lexer::{Lexer, Lines, skip_space};
use super::scan::{next_root, next_tree};

/// One record of a file, as it was read.
pub(super) struct Found<T> {
    pub(super) result: Result<T>,
    /// Where it stands in the file's text.
    pub(super) span: Range<usize>,
    /// What it inherits, if it is a variation of a book.
    pub(super) cover: Option<Header>,
    pub(super) has_text_around: bool,
    /// Says that some of its bytes could not be decoded.
    pub(super) warning: Option<String>,
}

/// Reads each record with `read`, which is also given what the record inherits.
pub(super) fn for_each_record<T>(
    file: &File<'_>,
    mut read: impl FnMut(&mut Lexer<'_>, Option<&Header>) -> Result<T>,
    mut sink: impl FnMut(Found<T>) -> ControlFlow<()>,
) -> Result<()> {
    let text = file.text();
    let mut start = next_tree(text, 0).ok_or_else(|| no_sgf(text))?;
    let mut has_text_before = skip_space(text, 0) < start;
    let mut lines = Lines::new(text);
    // A record that is cut short swallows the next ones. Once that has happened, each record is
    // held to the text before the next root, which also keeps the time linear.
    let mut fence = None;
    while start < text.len() {
        if fence.is_some_and(|fence| fence <= start) {
            fence = Some(next_root(text.as_bytes(), start + 1).unwrap_or(text.len()));
        }
        let mut lexer = Lexer::new(&text[..fence.unwrap_or(text.len())], start, lines);
        if let Some(book) = Book::read(lexer.clone()) {
            let next = next_tree(text, book.end).unwrap_or(text.len());
            let mut has_text_around = has_text_before || skip_space(text, book.end) < next;
            for (span, cover) in book.entries() {
                let mut lexer = Lexer::new(&text[..span.end], span.start, lines);
                let result = read(&mut lexer, Some(&cover));
                let found = Found {
                    result,
                    warning: file.warning(&mut lexer, &span),
                    span,
                    cover: Some(cover),
                    has_text_around: std::mem::take(&mut has_text_around),
                };
                lines = lexer.lines;
                if sink(found).is_break() {
                    return Ok(());
                }
            }
            (start, has_text_before) = (next, false);
            continue;
        }
        let result = read(&mut lexer, None);
        lexer.skip_rest();
        let span = start..lexer.at;
        if (result.is_err() || lexer.is_unclosed)
            && let Some(root) = next_root(&text.as_bytes()[..span.end], start + 1)
        {
            fence = Some(root);
            continue;
        }
        start = next_tree(text, span.end).unwrap_or(text.len());
        let found = Found {
            result,
            warning: file.warning(&mut lexer, &span),
            has_text_around: std::mem::take(&mut has_text_before)
                || skip_space(text, span.end) < start,
            span,
            cover: None,
        };
        lines = lexer.lines;
        if sink(found).is_break() {
            break;
        }
    }
    Ok(())
}

fn no_sgf(text: &str) -> Error {
    Error::new(match text.contains("(\0;") {
        true => "this is UTF-16 with no byte-order mark: name its encoding, utf-16le or utf-16be",
        false => "there is no SGF record here: one starts with (;",
    })
}
