//! Glicko-2 ratings, in which a first try is a game between a learner and a puzzle.

use parlour_kit::rating_of_level;
use serde::Serialize;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

/// Glickman's values for a newcomer.
const NEW_DEVIATION: f64 = 350.0;
const NEW_VOLATILITY: f64 = 0.06;

/// An estimate is better than nothing, so a puzzle starts out surer than a learner.
const ESTIMATE_DEVIATION: f64 = 200.0;

/// The strength of a learner, or the difficulty of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rating {
    /// The rating. A learner solves half of the puzzles that have their own.
    pub value: f64,
    /// Its standard deviation.
    pub deviation: f64,
    /// How fast it is thought to change.
    pub volatility: f64,
}

impl Rating {
    /// The rating of a learner of this level who has tried nothing.
    pub fn of_newcomer(level: u8) -> Rating {
        Rating {
            value: rating_of_level(level).into(),
            deviation: NEW_DEVIATION,
            volatility: NEW_VOLATILITY,
        }
    }

    /// The rating of a puzzle that nobody has tried.
    pub fn of_estimate(estimate: u16) -> Rating {
        Rating { value: estimate.into(), deviation: ESTIMATE_DEVIATION, volatility: NEW_VOLATILITY }
    }

    /// The value as it is shown.
    pub fn rounded(self) -> u16 {
        self.value.round() as u16
    }

    /// This learner's rating and a puzzle's, after a first try at it.
    pub fn after(self, puzzle: Rating, is_solved: bool) -> (Rating, Rating) {
        let glicko = |it: Rating| Glicko2Rating::from((it.value, it.deviation, it.volatility));
        let ours = |it: Glicko2Rating| Rating {
            value: it.rating,
            deviation: it.deviation,
            volatility: it.volatility,
        };
        let outcome = if is_solved { Outcomes::WIN } else { Outcomes::LOSS };
        let (learner, puzzle) =
            glicko2(&glicko(self), &glicko(puzzle), &outcome, &Glicko2Config::new());
        (ours(learner), ours(puzzle))
    }
}
