//! The tutor's rules by name, and their words.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::{Move, PointSet};

/// A rule of the [`TutorPlayer`](super::TutorPlayer). They are listed, and compare, in order of priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TutorRule {
    /// Save stones in atari by capturing a neighbour.
    CaptureAttacker,
    /// Save stones in atari by joining them to others.
    ConnectFromAtari,
    /// Run out of atari, unless that runs into a ladder.
    ExtendFromAtari,
    /// Take the point of the opponent's double atari.
    PreventDoubleAtari,
    /// Strengthen stones that a series of ataris would catch.
    AvoidLadder,
    /// Protect a cutting point.
    Connect,
    /// Divide a group's only eye space.
    MakeTwoEyes,
    /// Capture stones in atari.
    Capture,
    /// Capture a stone in a ko.
    TakeKo,
    /// Give up one stone to capture several.
    Snapback,
    /// Put two chains in atari at once.
    DoubleAtari,
    /// Give an atari from which there is no escape.
    Ladder,
    /// Shut stones in without touching them.
    Net,
    /// Separate two enemy chains.
    Cut,
    /// Keep an enemy group to one eye.
    VitalPoint,
    /// Take a liberty of a chain that has fewer than its neighbour.
    WinRace,
    /// Strengthen a lone stone that the opponent has touched.
    AnswerContact,
    /// Take an empty corner.
    EmptyCorner,
    /// Approach a lone enemy stone in a corner.
    ApproachCorner,
    /// Add a second stone to a corner.
    EncloseCorner,
    /// Take an open stretch of a side.
    ExtendAlongSide,
    /// Play where the most open ground changes hands.
    ClaimGround,
    /// Move a border in contact with the opponent.
    PushBorder,
    /// Fill a point that is nobody's territory.
    FillNeutral,
    /// Pass, as no other rule applies.
    Pass,
}

/// The rule behind a move of the tutor. It prints in a beginner's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lesson {
    rule: TutorRule,
    mv: Move,
    stones: PointSet,
}

impl Lesson {
    pub(super) fn new(rule: TutorRule, mv: Move, stones: PointSet) -> Lesson {
        Lesson { rule, mv, stones }
    }

    /// The rule that applies.
    pub fn rule(&self) -> TutorRule {
        self.rule
    }

    /// The move.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// The stones that the move saves, attacks or builds on, if any.
    pub fn stones(&self) -> PointSet {
        self.stones
    }

    /// "stone at C3", "two stones at C3" or "stones at C3 and E4".
    fn subject(&self) -> String {
        const NUMBERS: [&str; 8] =
            ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
        let places: Vec<_> =
            self.stones.components().filter_map(|chain| chain.first()).map(String::from).collect();
        match (places.as_slice(), self.stones.len()) {
            ([], _) => String::new(),
            ([place], 1) => format!("stone at {place}"),
            ([place], count @ 2..=9) => format!("{} stones at {place}", NUMBERS[count - 2]),
            ([place], count) => format!("{count} stones at {place}"),
            ([first @ .., last], _) => format!("stones at {} and {last}", first.join(", ")),
        }
    }
}

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (at, stones) = (self.mv, self.subject());
        let (are, have, them) =
            if self.stones.len() == 1 { ("is", "has", "it") } else { ("are", "have", "them") };
        f.write_str(&match self.rule {
            TutorRule::CaptureAttacker => {
                format!("your {stones} {are} in atari: capture an attacker at {at}")
            }
            TutorRule::ConnectFromAtari => format!("your {stones} {are} in atari: connect at {at}"),
            TutorRule::ExtendFromAtari => format!("your {stones} {are} in atari: extend at {at}"),
            TutorRule::AvoidLadder => {
                format!("your {stones} could be chased down by ataris: defend at {at}")
            }
            TutorRule::PreventDoubleAtari => {
                format!("{at} would be a double atari on your {stones}: take it first")
            }
            TutorRule::Connect => format!("your {stones} could be cut apart: connect at {at}"),
            TutorRule::MakeTwoEyes => {
                format!("your {stones} need two eyes to live: divide the space at {at}")
            }
            TutorRule::Capture => {
                format!("the enemy {stones} {are} in atari: capture {them} at {at}")
            }
            TutorRule::TakeKo => format!("take the ko at {at}: it cannot be taken back at once"),
            TutorRule::Snapback => {
                format!("give up a stone at {at}: if it is taken, you take the {stones}")
            }
            TutorRule::DoubleAtari => {
                format!("{at} puts the enemy {stones} in atari at once: one will fall")
            }
            TutorRule::Ladder => format!("give atari at {at}: the enemy {stones} cannot run away"),
            TutorRule::Net => {
                format!("{at} casts a net: every way out for the enemy {stones} is closed")
            }
            TutorRule::Cut => format!("cut at {at}: the enemy {stones} must then live apart"),
            TutorRule::VitalPoint => {
                format!("{at} is the vital point: it leaves the enemy {stones} one eye")
            }
            TutorRule::WinRace => {
                format!("the enemy {stones} {have} few liberties: take one at {at}")
            }
            TutorRule::AnswerContact => {
                format!("your {stones} has been touched: strengthen it at {at}")
            }
            TutorRule::EmptyCorner => {
                format!("corners are the cheapest territory: take this one at {at}")
            }
            TutorRule::ApproachCorner => {
                format!("the enemy {stones} is alone in its corner: approach at {at}")
            }
            TutorRule::EncloseCorner => {
                format!("your {stones} is alone in its corner: enclose it at {at}")
            }
            TutorRule::ExtendAlongSide => {
                format!("after the corners come the sides: there is room at {at}")
            }
            TutorRule::ClaimGround => format!("{at} stakes out the most open ground"),
            TutorRule::PushBorder => format!("the border is still open: move it your way at {at}"),
            TutorRule::FillNeutral => {
                format!("no territory is left to make: fill the open point at {at}")
            }
            TutorRule::Pass => "no move gains anything: pass".to_owned(),
        })
    }
}
