//! The options of every scope, and the rules among them.

use parlour_core::{OptionSpec, Options, Result, Scope};
use serde::{Deserialize, Serialize};

pub(crate) const DRAW_RULES: &str = "draw-rules";
pub(crate) const BALLOT: &str = "ballot";
pub(crate) const NOTATION: &str = "notation";
pub(crate) const WITHIN: &str = "within";
pub(crate) const GOAL: &str = "goal";

pub(crate) const OPTIONS: &[OptionSpec] = &[
    OptionSpec::new(DRAW_RULES, Scope::Rule, "Draw by repetition and by the 40-move rule")
        .choices(&["on", "off"])
        .default("on"),
    OptionSpec::new(BALLOT, Scope::Start, "Begin with a three-move opening drawn by lot").switch(),
    OptionSpec::new(NOTATION, Scope::Display, "Name squares by number or as in chess")
        .choices(&["numeric", "algebraic"])
        .default("numeric"),
    OptionSpec::new(WITHIN, Scope::Solve, "Ask for a won ending within this many plies"),
    OptionSpec::new(GOAL, Scope::Generate, "The kind of puzzle").choices(&["shot", "ending"]),
];

/// The rule options. By default the draw rules apply.
///
/// ```
/// use parlour_checkers::{Checkers, Rules};
///
/// let endless = Checkers::new(Rules::new().with_draw_rules(false));
/// assert!(!endless.rules().draw_rules());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    draw_rules: bool,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::new()
    }
}

impl Rules {
    pub(crate) const NO_DRAWS: Rules = Rules { draw_rules: false };

    /// The default rules.
    pub const fn new() -> Rules {
        Rules { draw_rules: true }
    }

    /// Sets whether a game ends at once in each kind of [`Draw`](crate::Draw).
    #[must_use]
    pub const fn with_draw_rules(self, draw_rules: bool) -> Rules {
        Rules { draw_rules }
    }

    /// Whether a game ends at once in each kind of [`Draw`](crate::Draw).
    #[inline(always)]
    pub const fn draw_rules(self) -> bool {
        self.draw_rules
    }

    /// These rules, overridden by those that `options` set.
    pub(crate) fn with_options(self, options: &Options) -> Result<Rules> {
        Ok(options.switch(DRAW_RULES)?.map_or(self, |on| self.with_draw_rules(on)))
    }

    pub(crate) fn to_options(self) -> Options {
        if self.draw_rules { Options::new() } else { Options::new().with(DRAW_RULES, "off") }
    }
}
