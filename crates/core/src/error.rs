//! The error for text, options and files: a cause, and where it was met.

use std::fmt;

use serde::Serialize;

use crate::text::{excerpt, printable};

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input: its cause, and the places that lead to it.
///
/// The cause keeps its type, so an app can tell a game's refusals apart and translate them.
/// The message holds no control character, whatever the input held.
///
/// ```
/// use parlour_core::{Error, Place};
///
/// let cause = "x".parse::<u8>().unwrap_err();
/// let error = Error::new(cause).at(Place::Line(3)).at(Place::File("a.txt".into()));
/// assert_eq!(error.to_string(), "a.txt, line 3: invalid digit found in string");
/// assert!(error.cause_as::<std::num::ParseIntError>().is_some());
/// ```
#[derive(Debug)]
pub struct Error {
    cause: Box<dyn std::error::Error + Send + Sync>,
    words: Option<String>,
    places: Vec<Place>,
}

/// Where an [`Error`] was met. Numbers count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum Place {
    /// A file or folder, by name.
    File(String),
    /// A game or puzzle among those of a file.
    Record(usize),
    /// A line of text.
    Line(usize),
    /// A move of a sequence: its number, and its text.
    Move(usize, String),
    /// An option, by name.
    Option(String),
    /// Any other place, in words.
    Part(String),
}

impl Error {
    /// An error from a typed cause or a message.
    pub fn new(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
        match cause.into().downcast::<Error>() {
            Ok(error) => *error,
            Err(cause) => Error { cause, words: None, places: Vec::new() },
        }
    }

    /// Gives it words for a person, in place of the cause's own. The cause keeps its type.
    ///
    /// ```
    /// use parlour_core::Error;
    ///
    /// let error = Error::new("x".parse::<u8>().unwrap_err()).worded("type a number");
    /// assert_eq!(error.to_string(), "type a number");
    /// assert!(error.cause_as::<std::num::ParseIntError>().is_some());
    /// ```
    #[must_use]
    pub fn worded(mut self, words: impl Into<String>) -> Error {
        self.words = Some(words.into());
        self
    }

    /// What went wrong, without the places.
    pub fn message(&self) -> String {
        let words = self.words.clone();
        printable(&words.unwrap_or_else(|| self.cause.to_string())).into_owned()
    }

    /// Adds a place around those already named.
    #[must_use]
    pub fn at(mut self, place: Place) -> Error {
        self.places.insert(0, place);
        self
    }

    /// The places, outermost first.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The cause, if it is of type `E`.
    pub fn cause_as<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.cause.downcast_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, place) in self.places.iter().enumerate() {
            let separator = if index + 1 < self.places.len() { ", " } else { ": " };
            write!(f, "{place}{separator}")?;
        }
        f.write_str(&self.message())
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Error {
        Error::new(cause)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::File(name) | Place::Part(name) => f.write_str(&printable(name)),
            Place::Record(number) => write!(f, "record {number}"),
            Place::Line(number) => write!(f, "line {number}"),
            Place::Move(number, text) => write!(f, "move {number} ({})", excerpt(text)),
            Place::Option(name) => write!(f, "option {}", excerpt(name)),
        }
    }
}
