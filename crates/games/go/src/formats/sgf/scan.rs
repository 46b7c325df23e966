//! Telling where a game tree starts, among other text.

use memchr::{memchr_iter, memchr2};

use super::lexer::{name_end, skip_space};

/// How far into a node its root properties are looked for.
const ROOT_WINDOW: usize = 400;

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
pub(super) fn next_tree(text: &str, from: usize) -> Option<usize> {
    let opens_tree = |&open: &usize| {
        let first = skip_space(text, open + 1);
        let has_node = text[first..].starts_with(';');
        let name = if has_node { skip_space(text, first + 1) } else { first };
        let name_end = name_end(text, name);
        match text.as_bytes().get(skip_space(text, name_end)) {
            // Cyberoro leaves out the first `;`.
            Some(b'[') => {
                has_node || matches!(text.as_bytes()[name..name_end], [b'A'..=b'Z', b'A'..=b'Z'])
            }
            Some(b';' | b'(' | b')') => has_node && name == name_end,
            None => has_node,
            _ => false,
        }
    };
    text[from..].match_indices('(').map(|(open, _)| from + open).find(opens_tree)
}

/// The next `(` whose first node has a property that only a root has.
pub(super) fn next_root(bytes: &[u8], from: usize) -> Option<usize> {
    let opens_root = |&open: &usize| {
        let window = &bytes[open + 1..bytes.len().min(open + ROOT_WINDOW)];
        window.trim_ascii_start().strip_prefix(b";").is_some_and(|rest| {
            let node = &rest[..memchr2(b';', b'(', rest).unwrap_or(rest.len())];
            node.windows(3).any(|name| matches!(name, b"GM[" | b"FF[" | b"SZ["))
        })
    };
    memchr_iter(b'(', bytes.get(from..)?).map(|open| from + open).find(opens_root)
}
