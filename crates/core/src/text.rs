//! Text from outside, made safe to print.

use std::borrow::Cow;

const EXCERPT_CHARS: usize = 40;

/// Text that a terminal shows and does not obey. Line ends and tabs stay; every other control
/// character, and every override of the writing direction, becomes `�`.
///
/// ```
/// assert_eq!(parlour_core::text::printable("a\u{1b}[2Jb"), "a�[2Jb");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let lines = text.replace("\r\n", "\n").replace('\r', "\n");
    Cow::Owned(lines.replace(is_unprintable, "\u{FFFD}"))
}

/// [`printable`] text on one line, with single spaces between its words.
pub fn one_line(text: &str) -> String {
    printable(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The start of some input, short and [`printable`], to quote in an error.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((cut, _)) => one_line(&text[..cut]) + "…",
        None => one_line(text),
    }
}

fn is_unprintable(c: char) -> bool {
    let steers_direction = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let outside_xml = matches!(c, '\u{FFFE}' | '\u{FFFF}');
    (c.is_control() && c != '\n' && c != '\t') || steers_direction || outside_xml
}
