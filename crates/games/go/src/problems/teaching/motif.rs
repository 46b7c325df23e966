//! One instance of a theme.

pub(super) struct Motif {
    pub(super) theme: &'static str,
    /// What happens on the board, in words.
    pub(super) sentence: String,
}

impl Motif {
    pub(super) fn new(theme: &'static str, sentence: String) -> Motif {
        Motif { theme, sentence }
    }
}

/// A count with its noun, such as "three stones".
pub(super) fn counted(count: usize, noun: &str) -> String {
    const WORDS: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let number = WORDS.get(count).map_or(count.to_string(), |&word| word.to_owned());
    format!("{number} {noun}{}", if count == 1 { "" } else { "s" })
}
