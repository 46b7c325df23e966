//! What a problem asks: a goal, a target and a region, as types and as options.

use std::fmt;

use parlour_core::{Options, Result};
use serde::{Deserialize, Serialize};

use crate::{Colour, Go, Point, PointSet};

/// What the side to move is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// Capture any one of the opponent's target chains.
    Capture,
    /// Save every one of its own target chains.
    Escape,
    /// Join its own target chains into one.
    Connect,
    /// Keep the opponent's target chains apart.
    Cut,
    /// Leave none of the opponent's target stones alive.
    Kill,
    /// Keep some of its own target stones alive. Seki is life.
    Live,
}

impl Goal {
    pub(crate) const NAMED: [(&str, Goal); 6] = [
        ("capture", Goal::Capture),
        ("escape", Goal::Escape),
        ("connect", Goal::Connect),
        ("cut", Goal::Cut),
        ("kill", Goal::Kill),
        ("live", Goal::Live),
    ];

    /// The goal as a task, for a target with a stone at `stone`.
    pub(crate) fn worded(self, stone: Point) -> String {
        match self {
            Goal::Capture => format!("capture the stones at {stone}"),
            Goal::Escape => format!("save the stones at {stone}"),
            Goal::Connect => format!("connect the stones at {stone}"),
            Goal::Cut => format!("cut off the stones at {stone}"),
            Goal::Kill => format!("kill the group at {stone}"),
            Goal::Live => format!("live with the group at {stone}"),
        }
    }

    /// The owner of the target, when this is the goal of `mover`.
    pub fn defender(self, mover: Colour) -> Colour {
        match self {
            Goal::Escape | Goal::Connect | Goal::Live => mover,
            Goal::Capture | Goal::Cut | Goal::Kill => mover.opponent(),
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Goal::NAMED[*self as usize].0)
    }
}

/// The question that a result answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assumptions {
    /// What the side to move at the start is to do.
    pub goal: Goal,
    /// The stones at stake.
    pub target: PointSet,
    /// Where stones may be played and captured. Those outside it are taken to be safe.
    pub region: PointSet,
}

impl Assumptions {
    /// The options `goal`, `target` and `region` that ask this question.
    pub fn to_options(&self) -> Options {
        let options = Options::new().with("goal", self.goal).with("target", runs(self.target));
        options.with("region", runs(self.region))
    }
}

/// Why a position poses no problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unposed {
    /// A point of the target holds no stone.
    #[error("the target {0} holds no stone")]
    NoStone(Point),
    /// A stone of the target is not of the colour that the goal, or the rest of it, calls for.
    #[error("the target {point} should be a stone of {defender}'s")]
    WrongColour {
        /// The stone.
        point: Point,
        /// The colour that it should have.
        defender: Colour,
    },
    /// The goal is to connect or cut, and the target is already one chain.
    #[error("to connect or cut, the target needs stones of at least two chains")]
    OneChain,
    /// A point of the region is off the board.
    #[error("the region reaches {0}, which is off the board")]
    OffBoard(Point),
    /// No stones fit the goal, or none are in any danger.
    #[error("no stones seem to be at stake; name a target")]
    NothingAtStake,
}

/// What the caller said of the question.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Given {
    pub(crate) goal: Option<Goal>,
    pub(crate) target: Option<PointSet>,
    pub(crate) region: Option<PointSet>,
}

impl From<Assumptions> for Given {
    fn from(question: Assumptions) -> Given {
        Given {
            goal: Some(question.goal),
            target: Some(question.target),
            region: Some(question.region),
        }
    }
}

impl Given {
    pub(crate) fn from_options(options: &Options) -> Result<Given> {
        Ok(Given {
            goal: options.choice("goal", &Goal::NAMED)?,
            target: options.read("target", read_points)?,
            region: options.read("region", read_points)?,
        })
    }

    pub(crate) fn check(&self, game: &Go) -> Result<(), Unposed> {
        if let Some(point) = (self.region.unwrap_or_default() - game.size().points()).first() {
            return Err(Unposed::OffBoard(point));
        }
        let Some(target) = self.target else {
            return Ok(());
        };
        let mut defender = self.goal.map(|goal| goal.defender(game.to_move()));
        for point in target.iter() {
            let colour = game.stone_at(point).ok_or(Unposed::NoStone(point))?;
            let defender = *defender.get_or_insert(colour);
            if colour != defender {
                return Err(Unposed::WrongColour { point, defender });
            }
        }
        let chains =
            defender.map_or(0, |colour| target.flood(game.stones(colour)).components().count());
        match (self.goal, chains) {
            (_, 0) => Err(Unposed::NothingAtStake),
            (Some(Goal::Connect | Goal::Cut), 1) => Err(Unposed::OneChain),
            _ => Ok(()),
        }
    }
}

/// Reads points and rectangles, such as `A1:H3,C4`.
fn read_points(text: &str) -> Result<PointSet> {
    let mut words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let first = read_rectangle(words.next().unwrap_or_default())?;
    words.try_fold(first, |all, word| Ok(all | read_rectangle(word)?))
}

fn read_rectangle(word: &str) -> Result<PointSet> {
    let (one, other) = word.split_once(':').unwrap_or((word, word));
    Ok(PointSet::rectangle(one.parse()?, other.parse()?))
}

/// Writes points as rectangles, each as wide and then as tall as it can be.
pub(crate) fn runs(mut points: PointSet) -> String {
    let mut words = Vec::new();
    while let Some(first) = points.first() {
        let along = std::iter::successors(Some(first), |point| point.offset(1, 0));
        let mut row: Vec<_> = along.take_while(|&point| points.contains(point)).collect();
        let (width, mut last) = (row.len(), first);
        while row.len() == width && row.iter().all(|&point| points.contains(point)) {
            row.iter().for_each(|&point| points.remove(point));
            last = row[width - 1];
            row = row.iter().filter_map(|point| point.offset(0, 1)).collect();
        }
        words.push(if first == last { first.to_string() } else { format!("{first}:{last}") });
    }
    words.join(",")
}
