//! Making out what a person typed at a prompt.

use std::path::PathBuf;

use parlour::text::excerpt;
use parlour::trainer::PuzzleId;
use parlour::{Error, Result};

/// A line's first word in lower case, and the rest as it was typed.
pub(crate) fn split_command(line: &str) -> (String, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (word.to_lowercase(), rest.trim())
}

/// A file's name, perhaps in quotes or under `~/`.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let unquoted = ['"', '\''].iter().find_map(|&it| text.strip_prefix(it)?.strip_suffix(it));
    let text = unquoted.unwrap_or(text);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

pub(crate) fn puzzle_id(text: &str) -> Result<PuzzleId> {
    let bad = |_| Error::new(format!("\"{}\" is not a puzzle's id", excerpt(text)));
    text.parse().map(PuzzleId).map_err(bad)
}
