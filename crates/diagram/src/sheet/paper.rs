//! The sizes of paper.

use std::fmt;
use std::str::FromStr;

use parlour_core::Error;
use parlour_core::text::excerpt;

/// What a [`Sheet`](crate::Sheet) is printed on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// Its width and height at 96 dots an inch, rounded down so that no page spills over.
    pub(super) fn size(self) -> (f32, f32) {
        match self {
            Paper::A4 => (793.0, 1122.0),
            Paper::Letter => (816.0, 1055.0),
        }
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Paper::A4 => "A4",
            Paper::Letter => "letter",
        })
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Paper, Error> {
        let is_named = |paper: &Paper| paper.to_string().eq_ignore_ascii_case(text.trim());
        let unknown = || Error::new(format!("\"{}\" is not a4 or letter", excerpt(text)));
        [Paper::A4, Paper::Letter].into_iter().find(is_named).ok_or_else(unknown)
    }
}
