//! Counting a finished game.

use std::fmt;

use serde::Serialize;

use crate::rules::colour::Colour;
use crate::rules::invalid::Invalid;
use crate::rules::options::{Rules, Scoring};
use crate::rules::point::Point;
use crate::rules::point_set::PointSet;
use crate::rules::position::Go;
use crate::rules::seki;

/// The count of a game, with any dead stones taken off. It prints as a sentence.
///
/// ```
/// use parlour_core::{Notation, Options};
/// use parlour_go::{Colour, Go};
///
/// let game = Go::from_text("..XO./O.XO./..XO. b", &Options::new().with("komi", 0.5))?;
/// let score = game.score(["A2".parse()?])?;
/// assert_eq!((score.points(Colour::Black), score.points(Colour::White)), (7.0, 3.5));
/// assert_eq!(score.result(), "B+3.5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Score {
    rules: Rules,
    territory: [PointSet; 2],
    /// Prisoners or living stones, as the rules have it.
    counted: [i64; 2],
    dead: PointSet,
    seki: PointSet,
}

impl Go {
    /// The score if the game ended now, with the chains at the points `dead` taken off.
    ///
    /// # Errors
    /// One of the points is off the board, or empty.
    pub fn score(&self, dead: impl IntoIterator<Item = Point>) -> Result<Score, Invalid> {
        let mut stones = PointSet::new();
        for point in dead {
            match self.stone_at(point) {
                Some(_) => stones = stones | self.chain(point),
                None if self.size().contains(point) => return Err(Invalid::NoStone(point)),
                None => return Err(Invalid::OffBoard(point)),
            }
        }
        Ok(self.score_without(stones))
    }

    pub(crate) fn score_without(&self, dead: PointSet) -> Score {
        let alive = Colour::BOTH.map(|colour| self.stones(colour) - dead);
        let open = self.empty_points() | dead;
        let [black, white] = alive.map(|stones| stones.flood(open) & open);
        let counted = Colour::BOTH.map(|colour| match self.rules().scoring() {
            Scoring::Area => alive[colour.index()].len() as i64,
            Scoring::Territory => {
                let taken_off = (self.stones(colour.opponent()) & dead).len();
                i64::from(self.prisoners(colour)) + taken_off as i64
            }
        });
        let surrounded = [black - white, white - black];
        let seki = seki::find(self.size(), alive, surrounded);
        let counts_seki = self.rules().counts_seki_eyes();
        Score {
            rules: self.rules(),
            territory: surrounded.map(|points| if counts_seki { points } else { points - seki }),
            seki,
            counted,
            dead,
        }
    }
}

impl Score {
    /// The points that only this colour's living stones border, those under dead stones too.
    /// The eyes in a seki are left out, unless the rules [count them](Rules::counts_seki_eyes).
    pub fn territory(&self, colour: Colour) -> PointSet {
        self.territory[colour.index()]
    }

    /// Every stone that was taken off as dead.
    pub fn dead(&self) -> PointSet {
        self.dead
    }

    /// The stones that live in seki, and their eyes.
    pub fn seki(&self) -> PointSet {
        self.seki
    }

    /// A colour's total. White's includes the komi and any compensation.
    pub fn points(&self, colour: Colour) -> f64 {
        let komi = if colour == Colour::White { self.rules.white_bonus() } else { 0.0 };
        hundredths(self.before_komi(colour) as f64 + komi)
    }

    /// The winner. White wins a tie.
    pub fn winner(&self) -> Colour {
        let lead = self.before_komi(Colour::Black) - self.before_komi(Colour::White);
        if self.rules.black_wins_with(lead) { Colour::Black } else { Colour::White }
    }

    /// The points by which the winner is ahead.
    pub fn margin(&self) -> f64 {
        hundredths(self.points(Colour::Black) - self.points(Colour::White)).abs()
    }

    /// The result as SGF and GTP write it: `B+3.5`, or `0` for a tie.
    pub fn result(&self) -> String {
        match self.margin() {
            0.0 => "0".to_owned(),
            margin => format!("{}+{margin}", self.winner().initial()),
        }
    }

    fn before_komi(&self, colour: Colour) -> i64 {
        self.territory(colour).len() as i64 + self.counted[colour.index()]
    }
}

fn hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if self.rules.scoring() == Scoring::Area { "stones" } else { "prisoners" };
        let count = |colour: Colour| {
            let (territory, counted) = (self.territory(colour).len(), self.counted[colour.index()]);
            format!("{colour} {} (territory {territory}, {noun} {counted}", self.points(colour))
        };
        let (winner, komi) = (self.winner(), self.rules.komi());
        write!(f, "{}), {}, komi {komi}", count(Colour::Black), count(Colour::White))?;
        if self.rules.compensation() > 0 {
            write!(f, ", for the handicap {}", self.rules.compensation())?;
        }
        f.write_str("): ")?;
        match self.margin() {
            0.0 => write!(f, "{winner} wins the tie"),
            margin => write!(f, "{winner} wins by {margin}"),
        }
    }
}
