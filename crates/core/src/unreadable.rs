//! The causes of errors in the text that every game reads alike.

use serde::Serialize;

use crate::text::excerpt;

/// Why a move, a side or an option could not be read: the [cause](crate::Error::cause_as) of
/// such an error. A game's own notation has a `ParseError` of its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum Unreadable {
    /// The text is that of no legal move.
    #[error("\"{}\" is not a legal move", excerpt(.0))]
    Move(String),
    /// The game has no side of this name.
    #[error("there is no side \"{}\"; choose {}", excerpt(text), known.join(" or "))]
    Side {
        /// What was read.
        text: String,
        /// The game's sides.
        known: &'static [&'static str],
    },
    /// An option's value is not a number in its range.
    #[error("\"{}\" is not a number from {least} to {most}", excerpt(text))]
    Number {
        /// What was read.
        text: String,
        /// The start of the range.
        least: String,
        /// The end of the range.
        most: String,
    },
    /// An option's value is none of its choices.
    #[error("\"{}\" is not one of {}", excerpt(text), known.join(", "))]
    Choice {
        /// What was read.
        text: String,
        /// The choices.
        known: Vec<String>,
    },
    /// The game has no option of this name.
    #[error("this game has no such option; it has {}", list_or_none(known))]
    Option {
        /// The game's options.
        known: Vec<&'static str>,
    },
}

fn list_or_none(names: &[&str]) -> String {
    match names {
        [] => "none".to_owned(),
        _ => names.join(", "),
    }
}
