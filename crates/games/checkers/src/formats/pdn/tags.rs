//! The tags that the reader and the writer act on, and the results that they name.

use parlour_core::{Outcome, Side};

pub(super) const FEN: &str = "FEN";
pub(super) const GAME_TYPE: &str = "GameType";
pub(super) const RESULT: &str = "Result";
pub(super) const SET_UP: &str = "SetUp";
pub(super) const DRAW_RULES: &str = "DrawRules";

/// What a result token or tag says. The first mover's score comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Score {
    Open,
    Decided(Outcome),
    DoubleForfeit,
}

impl Score {
    /// Each way to write a score, the standard one first.
    pub(super) const FORMS: [(&str, Score); 9] = [
        ("1-0", Score::Decided(Outcome::Won(Side::First))),
        ("2-0", Score::Decided(Outcome::Won(Side::First))),
        ("0-1", Score::Decided(Outcome::Won(Side::Second))),
        ("0-2", Score::Decided(Outcome::Won(Side::Second))),
        ("1/2-1/2", Score::Decided(Outcome::Drawn)),
        ("1-1", Score::Decided(Outcome::Drawn)),
        ("½-½", Score::Decided(Outcome::Drawn)),
        ("0-0", Score::DoubleForfeit),
        ("*", Score::Open),
    ];

    pub(super) fn of(outcome: Outcome) -> Score {
        match outcome {
            Outcome::Lost => Score::DoubleForfeit,
            _ => Score::Decided(outcome),
        }
    }

    pub(super) fn outcome(self) -> Option<Outcome> {
        match self {
            Score::Decided(outcome) => Some(outcome),
            Score::Open | Score::DoubleForfeit => None,
        }
    }

    pub(super) fn text(self) -> &'static str {
        let form = Score::FORMS.iter().find(|&&(_, score)| score == self);
        form.map_or("*", |&(text, _)| text)
    }
}

/// The value of a tag, unless it says that it is unknown.
pub(super) fn tag<'a>(tags: &'a [(String, String)], wanted: &str) -> Option<&'a str> {
    let found = tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
    found.map(|(_, value)| value.as_str()).filter(|value| !["", "?"].contains(value))
}
