//! The options of the game.

use parlour_core::Options;
use parlour_core::text::excerpt;
use serde::{Deserialize, Serialize};

use crate::Invalid;

/// The game's one option: the size of the board. The default is 8×8.
///
/// ```
/// use parlour_bounce::{Invalid, Rules};
///
/// assert_eq!(Rules::new().with_size(6)?.size(), 6);
/// assert!(matches!(Rules::new().with_size(7), Err(Invalid::Size(_))));
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Rules {
    size: u8,
}

#[derive(Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct Unchecked {
    size: u8,
}

impl Rules {
    /// The standard game, on 8×8.
    pub const fn new() -> Rules {
        Rules { size: 8 }
    }

    /// These rules on a board of `size` squares a side.
    ///
    /// # Errors
    /// The size is odd, or not from 4 to 16.
    pub fn with_size(self, size: usize) -> Result<Rules, Invalid> {
        match size {
            4..=16 if size.is_multiple_of(2) => Ok(Rules { size: size as u8 }),
            _ => Err(Invalid::Size(size.to_string())),
        }
    }

    /// The squares along a side of the board.
    #[inline]
    pub const fn size(self) -> u8 {
        self.size
    }

    /// These rules, overridden by those that `options` set.
    pub(crate) fn with_options(self, options: &Options) -> parlour_core::Result<Rules> {
        let read =
            |text: &str| self.with_size(text.parse().map_err(|_| Invalid::Size(excerpt(text)))?);
        Ok(options.read("size", read)?.unwrap_or(self))
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::new()
    }
}

impl TryFrom<Unchecked> for Rules {
    type Error = Invalid;

    fn try_from(rules: Unchecked) -> Result<Rules, Invalid> {
        Rules::new().with_size(rules.size.into())
    }
}
