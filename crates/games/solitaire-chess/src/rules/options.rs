//! The options of the game.

use parlour_core::{Options, Result};
use serde::{Deserialize, Serialize};

use crate::Invalid;
use crate::rules::invalid::MOST_CAPTURES;

/// Whether the king can be captured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum KingRule {
    /// Like any other piece.
    #[default]
    Capturable,
    /// Never, so it must be the last piece.
    Safe,
}

/// The options. By default the king can be captured, and a piece may capture any number of times.
///
/// ```
/// use parlour_solitaire_chess::{KingRule, Rules};
///
/// assert_eq!(Rules::new().with_king(KingRule::Safe).with_captures(2)?, Rules::SOLO_CHESS);
/// # Ok::<(), parlour_solitaire_chess::Invalid>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Rules {
    king: KingRule,
    captures: Option<u8>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Rules", default, deny_unknown_fields)]
struct Unchecked {
    king: KingRule,
    captures: Option<u8>,
}

impl Rules {
    /// A safe king, and two captures a piece. On 8×8 that is chess.com's Solo Chess.
    pub const SOLO_CHESS: Rules = Rules { king: KingRule::Safe, captures: Some(2) };

    /// The default rules.
    pub const fn new() -> Rules {
        Rules { king: KingRule::Capturable, captures: None }
    }

    /// Chooses whether the king can be captured.
    #[must_use]
    pub const fn with_king(self, king: KingRule) -> Rules {
        Rules { king, ..self }
    }

    /// Lets each piece capture at most `limit` times.
    ///
    /// # Errors
    /// The limit is not from 1 to 31.
    pub const fn with_captures(self, limit: u8) -> Result<Rules, Invalid> {
        match limit {
            1..=MOST_CAPTURES => Ok(Rules { captures: Some(limit), ..self }),
            _ => Err(Invalid::CaptureLimit(limit)),
        }
    }

    /// Whether the king can be captured.
    #[inline]
    pub const fn king(self) -> KingRule {
        self.king
    }

    /// How often each piece may capture, if that is limited.
    #[inline]
    pub const fn captures(self) -> Option<u8> {
        self.captures
    }

    /// These rules, overridden by those that `options` set.
    pub(crate) fn with_options(self, options: &Options) -> Result<Rules> {
        let kings = [("capturable", KingRule::Capturable), ("safe", KingRule::Safe)];
        Ok(Rules {
            king: options.choice("king", &kings)?.unwrap_or(self.king),
            captures: options.number("captures", 1..=MOST_CAPTURES)?.or(self.captures),
        })
    }

    pub(crate) fn to_options(self) -> Options {
        let mut options = Options::new();
        if self.king == KingRule::Safe {
            options.set("king", "safe");
        }
        if let Some(limit) = self.captures {
            options.set("captures", limit);
        }
        options
    }
}

impl TryFrom<Unchecked> for Rules {
    type Error = Invalid;

    fn try_from(Unchecked { king, captures }: Unchecked) -> Result<Rules, Invalid> {
        captures.into_iter().try_fold(Rules::new().with_king(king), Rules::with_captures)
    }
}
