//! Black and White.

use std::str::FromStr;

use parlour_core::{Error, colours_of_sides};
use serde::{Deserialize, Serialize};

use crate::rules::parse_error::ParseError;

/// The colour of a stone, or of the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Colour {
    /// [`Side::First`](parlour_core::Side::First).
    Black,
    /// [`Side::Second`](parlour_core::Side::Second).
    White,
}

colours_of_sides!(Colour { Black, White });

impl Colour {
    /// `B` or `W`.
    pub(crate) const fn initial(self) -> char {
        match self {
            Colour::Black => 'B',
            Colour::White => 'W',
        }
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Colour, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "b" | "black" => Ok(Colour::Black),
            "w" | "white" => Ok(Colour::White),
            _ => Err(Error::new(ParseError::Colour(text.into()))),
        }
    }
}
