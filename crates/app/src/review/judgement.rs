//! What a review finds of one move.

use std::fmt;

use parlour_core::{RankedMove, Side, Verdict};
use parlour_kit::{NodeId, Puzzle, Strength};
use serde::Serialize;

/// The least chance that a move of each grade gives away, from the worst grade.
const GRADES: [(f64, Grade); 3] =
    [(0.3, Grade::Blunder), (0.2, Grade::Mistake), (0.1, Grade::Inaccuracy)];

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// It gives away a chance of 0.1 or more.
    Inaccuracy,
    /// It gives away 0.2 or more, or misses something that is proved locally.
    Mistake,
    /// It gives away 0.3 or more, or is proved to change the result.
    Blunder,
}

impl Grade {
    /// The sign that a record gives such a move.
    pub fn strength(self) -> Strength {
        match self {
            Grade::Inaccuracy => Strength::Dubious,
            Grade::Mistake => Strength::Mistake,
            Grade::Blunder => Strength::Blunder,
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

/// How a position stands for one side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outlook {
    /// The result, if it is proved.
    pub result: Verdict,
    /// The expected score, from 0 to 1.
    pub chance: f64,
}

impl Outlook {
    pub(super) fn of(ranked: &RankedMove<String>) -> Outlook {
        Outlook { result: ranked.verdict, chance: ranked.chance }
    }

    pub(super) fn proved(result: Verdict) -> Option<Outlook> {
        result.score().map(|chance| Outlook { result, chance })
    }

    /// The same for the opponent, unless `is_same_side`.
    pub(super) fn seen_by(self, is_same_side: bool) -> Outlook {
        let reversed = Outlook { result: self.result.reversed(), chance: 1.0 - self.chance };
        if is_same_side { self } else { reversed }
    }

    pub(super) fn is_proved(self) -> bool {
        self.result != Verdict::Unknown
    }
}

impl fmt::Display for Outlook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.result {
            Verdict::Unknown => write!(f, "about {:.0}%", (100.0 * self.chance).clamp(1.0, 99.0)),
            result => write!(f, "a {result}"),
        }
    }
}

/// One move of a [`Report`](super::Report). All of it is from the side of the player who moved.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Judgement {
    /// Its number, from 1.
    pub ply: usize,
    /// The move played.
    #[serde(rename = "move")]
    pub mv: String,
    /// The best move found, which is the one played if none was better.
    pub best: String,
    /// The chance given away.
    pub loss: f64,
    /// How bad the move is, if it is bad.
    pub mark: Option<Grade>,
    /// Whether the results before and after it are both proved.
    pub proved: bool,
    /// The name of the side that moved.
    pub side: &'static str,
    /// How that side stood before the move.
    pub before: Outlook,
    /// How it stood afterwards.
    pub after: Outlook,
    /// The play expected after the best move, starting with it.
    pub line: Vec<String>,
    /// A local fight that the move is proved to lose, and another to win.
    #[serde(serialize_with = "goal_alone")]
    pub missed: Option<Puzzle>,
    /// The move's node in the game's tree.
    pub node: NodeId,
    /// The node that it was played from.
    #[serde(skip)]
    pub parent: NodeId,
    #[serde(skip)]
    pub(super) mover: Side,
}

impl Judgement {
    /// Draws the loss and the mark from the two outlooks.
    pub(super) fn grade(&mut self) {
        let (before, after) = (self.before, self.after);
        if before.is_proved() && !after.is_proved() {
            // An estimate yields to a proof.
            self.after.chance = after.chance.min(before.chance);
            if before.result == Verdict::Loss {
                self.after = before;
            }
        } else if after.chance > before.chance {
            // Even a proof can be bettered, by a draw that is claimed.
            self.before.chance = after.chance;
            if before.is_proved() || after.result == Verdict::Win {
                self.before = after;
            }
        }
        self.loss = self.before.chance - self.after.chance;
        self.proved = self.before.is_proved() && self.after.is_proved();
        self.mark = if self.proved {
            (self.loss > 0.0).then_some(Grade::Blunder)
        } else {
            let by_loss = GRADES.iter().find(|(least, _)| self.loss >= *least);
            by_loss.map(|&(_, grade)| grade).max(self.missed.as_ref().map(|_| Grade::Mistake))
        };
        let missed = self.missed.as_ref().and_then(Puzzle::solution);
        if let Some(answer) = missed.filter(|_| !self.proved) {
            self.line = answer.moves.to_vec();
        } else if self.loss == 0.0 && self.line.first() != Some(&self.mv) {
            self.line = vec![self.mv.clone()];
        }
        self.best = self.line.first().unwrap_or(&self.mv).clone();
    }

    /// What was wrong with the move, in a sentence, if it has a mark.
    pub fn remark(&self) -> Option<String> {
        let Judgement { before, after, .. } = self;
        let article = if self.mark? == Grade::Inaccuracy { "An" } else { "A" };
        let what = match &self.missed {
            Some(puzzle) if !self.proved => format!("it misses a proved chance ({})", puzzle.goal),
            _ if self.proved => format!("it turns {before} into {after}"),
            _ => format!("the chance falls from {before} to {after}"),
        };
        Some(format!("{article} {}: {what}.", self.mark?))
    }
}

fn goal_alone<S: serde::Serializer>(missed: &Option<Puzzle>, to: S) -> Result<S::Ok, S::Error> {
    missed.as_ref().map(|puzzle| &puzzle.goal).serialize(to)
}
