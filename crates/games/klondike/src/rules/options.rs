//! The rule options.

use std::num::NonZeroU8;

use parlour_core::{Options, Result};
use serde::{Deserialize, Serialize};

/// How many cards are turned from the stock at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Draw {
    /// One card.
    One = 1,
    /// Three cards, of which only the last can be played.
    Three = 3,
}

/// The rules of a game. By default: draw 1, any number of passes, and worry-back.
///
/// ```
/// use std::num::NonZeroU8;
/// use parlour_klondike::{Draw, Rules};
///
/// let vegas = Rules::new().with_draw(Draw::Three).with_passes(NonZeroU8::new(3));
/// assert!(vegas.worry_back());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    draw: Draw,
    passes: Option<NonZeroU8>,
    worry_back: bool,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::new()
    }
}

impl Rules {
    /// The default rules.
    pub const fn new() -> Rules {
        Rules { draw: Draw::One, passes: None, worry_back: true }
    }

    /// Sets how many cards are turned at a time.
    #[must_use]
    pub const fn with_draw(self, draw: Draw) -> Rules {
        Rules { draw, ..self }
    }

    /// Limits the passes through the stock, or lifts the limit.
    #[must_use]
    pub const fn with_passes(self, passes: Option<NonZeroU8>) -> Rules {
        Rules { passes, ..self }
    }

    /// Sets whether a card may return from a foundation to a pile.
    #[must_use]
    pub const fn with_worry_back(self, worry_back: bool) -> Rules {
        Rules { worry_back, ..self }
    }

    /// How many cards are turned at a time.
    #[inline]
    pub const fn draw(self) -> Draw {
        self.draw
    }

    /// The limit on passes through the stock.
    #[inline]
    pub const fn passes(self) -> Option<NonZeroU8> {
        self.passes
    }

    /// Whether a card may return from a foundation to a pile.
    #[inline]
    pub const fn worry_back(self) -> bool {
        self.worry_back
    }

    /// Whether every card of the stock and the waste can be reached at any time.
    pub(crate) fn is_stock_open(self) -> bool {
        self.draw == Draw::One && self.passes.is_none()
    }

    /// These rules, overridden by those that `options` set.
    pub(crate) fn with_options(self, options: &Options) -> Result<Rules> {
        let draw = options.choice("draw", &[("1", Draw::One), ("3", Draw::Three)])?;
        Ok(Rules {
            draw: draw.unwrap_or(self.draw),
            passes: options.number("passes", NonZeroU8::MIN..=NonZeroU8::MAX)?.or(self.passes),
            worry_back: options.switch("worry-back")?.unwrap_or(self.worry_back),
        })
    }

    pub(crate) fn to_options(self) -> Options {
        let mut options = Options::new().with("draw", self.draw as u8);
        if let Some(passes) = self.passes {
            options.set("passes", passes);
        }
        if !self.worry_back {
            options.set("worry-back", "off");
        }
        options
    }
}
