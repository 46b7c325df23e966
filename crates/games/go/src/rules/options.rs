//! The rule options.

use parlour_core::text::excerpt;
use parlour_core::{OptionSpec, Options, Result, Scope};
use serde::{Deserialize, Serialize};

use crate::rules::invalid::Invalid;

pub(crate) const OPTIONS: &[OptionSpec] = &[
    OptionSpec::new("size", Scope::Start, "Lines of the board, from 2 to 25")
        .value("N|WxH")
        .default("19"),
    OptionSpec::new("handicap", Scope::Start, "Black stones on the standard points, from 2 to 9")
        .default("0"),
    OptionSpec::new("ko", Scope::Rule, "Which repetitions are forbidden")
        .choices(&["simple", "positional", "situational"])
        .default("simple"),
    OptionSpec::new("suicide", Scope::Rule, "Allow the suicide of two stones or more").switch(),
    OptionSpec::new(
        "scoring",
        Scope::Rule,
        "Count territory and prisoners, or territory and stones",
    )
    .choices(&["territory", "area"])
    .default("territory"),
    OptionSpec::new("komi", Scope::Rule, "Points added to White's score").value("K").default("6.5"),
    OptionSpec::new(
        "compensation",
        Scope::Rule,
        "Points that White gets for handicap stones, besides the komi",
    )
    .default("0"),
    OptionSpec::new(
        "seki-eyes",
        Scope::Rule,
        "Whether eyes in a seki score; by default, only under area scoring",
    )
    .choices(&["on", "off"]),
    OptionSpec::new("goal", Scope::Solve, "What the side to move is to do; inferred if not given")
        .choices(&["capture", "escape", "connect", "cut", "kill", "live"]),
    OptionSpec::new(
        "target",
        Scope::Solve,
        "A stone of each chain at stake; inferred if not given",
    )
    .value("POINTS"),
    OptionSpec::new("region", Scope::Solve, "Where moves are tried; inferred if not given")
        .value("A1:H6"),
    OptionSpec::new("goal", Scope::Generate, "What the learner is to do")
        .choices(&["capture", "escape", "kill", "live"]),
];

const KO_RULES: [(&str, KoRule); 3] = [
    ("simple", KoRule::Simple),
    ("positional", KoRule::Positional),
    ("situational", KoRule::Situational),
];

const SCORINGS: [(&str, Scoring); 2] = [("territory", Scoring::Territory), ("area", Scoring::Area)];

/// More than the largest board is worth.
const LARGEST_KOMI: f64 = 1000.0;

/// Which repetitions are forbidden. A pass never is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum KoRule {
    /// A ko may not be retaken at once.
    #[default]
    Simple,
    /// No move may bring back an earlier arrangement of the stones.
    Positional,
    /// No move may bring back an earlier arrangement with the same side to move.
    Situational,
}

/// What is counted at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Scoring {
    /// Territory and prisoners.
    #[default]
    Territory,
    /// Territory and living stones.
    Area,
}

/// The rules of one game. By default: simple ko, no suicide, territory scoring and a komi of 6.5.
///
/// ```
/// use parlour_go::{KoRule, Rules, Scoring};
///
/// let rules = Rules::new().with_ko(KoRule::Positional).with_scoring(Scoring::Area).with_komi(7.5)?;
/// assert_eq!(rules.komi(), 7.5);
/// # Ok::<(), parlour_go::Invalid>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    ko: KoRule,
    scoring: Scoring,
    komi: Komi,
    suicide: bool,
    compensation: u8,
    /// Set only where it is not what the scoring implies.
    seki_eyes: Option<bool>,
}

/// Hundredths of a point, so that scores compare exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
struct Komi(i32);

impl Rules {
    /// The default rules.
    #[inline]
    pub const fn new() -> Rules {
        Rules {
            ko: KoRule::Simple,
            scoring: Scoring::Territory,
            komi: Komi::USUAL,
            suicide: false,
            compensation: 0,
            seki_eyes: None,
        }
    }

    /// These rules with another ko rule.
    #[inline]
    #[must_use]
    pub const fn with_ko(self, ko: KoRule) -> Rules {
        Rules { ko, ..self }
    }

    /// These rules with another way of counting.
    #[must_use]
    pub const fn with_scoring(self, scoring: Scoring) -> Rules {
        let rules = Rules { scoring, ..self };
        match self.seki_eyes {
            Some(count) => rules.with_seki_eyes(count),
            None => rules,
        }
    }

    /// These rules, allowing or forbidding the suicide of two stones or more.
    #[inline]
    #[must_use]
    pub const fn with_suicide(self, suicide: bool) -> Rules {
        Rules { suicide, ..self }
    }

    /// These rules with so many points for White, besides the komi, to offset handicap stones.
    #[must_use]
    pub const fn with_compensation(self, compensation: u8) -> Rules {
        Rules { compensation, ..self }
    }

    /// These rules, counting the eyes in a seki as territory or not. Set the scoring first.
    #[must_use]
    pub const fn with_seki_eyes(self, count: bool) -> Rules {
        let is_implied = count == matches!(self.scoring, Scoring::Area);
        Rules { seki_eyes: if is_implied { None } else { Some(count) }, ..self }
    }

    /// These rules with another komi, rounded to a hundredth of a point.
    ///
    /// # Errors
    /// It is not a number from -1000 to 1000.
    pub fn with_komi(self, komi: f64) -> Result<Rules, Invalid> {
        Ok(Rules { komi: komi.try_into()?, ..self })
    }

    /// Which repetitions are forbidden.
    #[inline]
    pub const fn ko(self) -> KoRule {
        self.ko
    }

    /// What is counted at the end.
    #[inline]
    pub const fn scoring(self) -> Scoring {
        self.scoring
    }

    /// The points added to White's score.
    pub fn komi(self) -> f64 {
        self.komi.into()
    }

    /// Whether a move may take the last liberty of its own chain of two stones or more.
    #[inline]
    pub const fn allows_suicide(self) -> bool {
        self.suicide
    }

    /// The points that White gets for handicap stones, besides the komi.
    pub const fn compensation(self) -> u8 {
        self.compensation
    }

    /// Whether the eyes in a seki are territory. Unless it is set, they are under area scoring only.
    pub fn counts_seki_eyes(self) -> bool {
        self.seki_eyes.unwrap_or(self.scoring == Scoring::Area)
    }

    /// The komi and the compensation.
    pub(crate) fn white_bonus(self) -> f64 {
        self.komi() + f64::from(self.compensation)
    }

    /// Whether Black wins with this lead before White's bonus. White wins a tie.
    #[inline]
    pub(crate) fn black_wins_with(self, lead: i64) -> bool {
        (lead - i64::from(self.compensation)) * 100 > i64::from(self.komi.0)
    }

    /// These rules, overridden by those that `options` set.
    pub(crate) fn with_options(self, options: &Options) -> Result<Rules> {
        let read_komi = |text: &str| {
            let komi = text.parse::<f64>().ok().and_then(|komi| Komi::try_from(komi).ok());
            komi.ok_or_else(|| format!("\"{}\" is not a number from -1000 to 1000", excerpt(text)))
        };
        let rules = Rules {
            ko: options.choice("ko", &KO_RULES)?.unwrap_or(self.ko),
            komi: options.read("komi", read_komi)?.unwrap_or(self.komi),
            suicide: options.switch("suicide")?.unwrap_or(self.suicide),
            compensation: options.number("compensation", 0..=u8::MAX)?.unwrap_or(self.compensation),
            ..self
        };
        let rules =
            rules.with_scoring(options.choice("scoring", &SCORINGS)?.unwrap_or(self.scoring));
        Ok(options.switch("seki-eyes")?.map_or(rules, |count| rules.with_seki_eyes(count)))
    }

    /// The options in which these rules differ from the default.
    pub(crate) fn to_options(self) -> Options {
        let mut options = Options::new();
        if let Some((name, _)) = KO_RULES[1..].iter().find(|(_, rule)| *rule == self.ko) {
            options.set("ko", name);
        }
        if let Some((name, _)) = SCORINGS[1..].iter().find(|(_, rule)| *rule == self.scoring) {
            options.set("scoring", name);
        }
        if self.komi != Komi::default() {
            options.set("komi", self.komi());
        }
        if self.suicide {
            options.set("suicide", "on");
        }
        if self.compensation > 0 {
            options.set("compensation", self.compensation);
        }
        if let Some(count) = self.seki_eyes {
            options.set("seki-eyes", if count { "on" } else { "off" });
        }
        options
    }
}

impl Komi {
    const USUAL: Komi = Komi(650);
}

impl Default for Komi {
    #[inline]
    fn default() -> Komi {
        Komi::USUAL
    }
}

impl TryFrom<f64> for Komi {
    type Error = Invalid;

    fn try_from(points: f64) -> Result<Komi, Invalid> {
        let hundredths = (points * 100.0).round() as i32;
        if points.abs() <= LARGEST_KOMI { Ok(Komi(hundredths)) } else { Err(Invalid::Komi) }
    }
}

impl From<Komi> for f64 {
    fn from(komi: Komi) -> f64 {
        f64::from(komi.0) / 100.0
    }
}
