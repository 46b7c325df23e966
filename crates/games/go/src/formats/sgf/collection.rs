//! Finding the game trees of a file, among other text and after damage.

use std::ops::ControlFlow;

use memchr::{memchr_iter, memchr2};
use parlour_core::{Error, Result};
use parlour_kit::text::check_size;

use super::encoding;
use super::lexer::{Lexer, Lines, name_end, skip_space};

/// How far into a node its root properties are looked for.
const ROOT_WINDOW: usize = 400;

/// Reads each tree with `read`, and gives `sink` the result and whether other text is next to it.
pub(super) fn for_each_tree<T>(
    bytes: &[u8],
    mut read: impl FnMut(&mut Lexer<'_>) -> Result<T>,
    mut sink: impl FnMut(Result<T>, bool) -> ControlFlow<()>,
) -> Result<()> {
    check_size(bytes.len() as u64)?;
    let text = &*encoding::decode(bytes);
    let Some(mut start) = next_tree(text, 0) else {
        return Err(Error::new(
            "there is no SGF record here: one starts with (;",
        ));
    };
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
        let result = read(&mut lexer);
        lexer.skip_rest();
        let mut end = lexer.at;
        if result.is_err()
            && let Some(root) = next_root(&text.as_bytes()[..end], start + 1)
        {
            (end, fence) = (root, Some(root));
        }
        lines = lexer.lines;
        start = next_tree(text, end).unwrap_or(text.len());
        let has_text_around = std::mem::take(&mut has_text_before) || skip_space(text, end) < start;
        if sink(result, has_text_around).is_break() {
            break;
        }
    }
    Ok(())
}

/// Whether a tree starts before anything that shows the text to be RON, JSON or PDN, whose
/// comments may quote one.
pub(super) fn looks_like_sgf(head: &str) -> bool {
    next_tree(head, 0).is_some_and(|start| {
        let before = head[..start].trim_start();
        !(before.starts_with(['(', '{', '[']) && before.contains('"')
            || before.contains("version:"))
    })
}

/// The next `(` that opens a node with a property, or an empty tree. Others belong to prose.
fn next_tree(text: &str, from: usize) -> Option<usize> {
    let opens_tree = |&open: &usize| {
        let first = skip_space(text, open + 1);
        let has_node = text[first..].starts_with(';');
        let name = if has_node {
            skip_space(text, first + 1)
        } else {
            first
        };
        let name_end = name_end(text, name);
        match text.as_bytes().get(skip_space(text, name_end)) {
            Some(b'[') => has_node || matches!(&text[name..name_end], "GM" | "FF" | "SZ"),
            Some(b';' | b'(' | b')') => has_node && name == name_end,
            None => has_node,
            _ => false,
        }
    };
    text[from..]
        .match_indices('(')
        .map(|(open, _)| from + open)
        .find(opens_tree)
}

/// The next `(` whose first node has a property that only a root has.
pub(super) fn next_root(bytes: &[u8], from: usize) -> Option<usize> {
    let opens_root = |&open: &usize| {
        let window = &bytes[open + 1..bytes.len().min(open + ROOT_WINDOW)];
        window
            .trim_ascii_start()
            .strip_prefix(b";")
            .is_some_and(|rest| {
                let node = &rest[..memchr2(b';', b'(', rest).unwrap_or(rest.len())];
                node.windows(3)
                    .any(|name| matches!(name, b"GM[" | b"FF[" | b"SZ["))
            })
    };
    memchr_iter(b'(', bytes.get(from..)?)
        .map(|open| from + open)
        .find(opens_root)
}
