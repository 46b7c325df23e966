//! A puzzle: one kind for every game.

use parlour_core::text::excerpt;
use parlour_core::{Error, Notation, Options, Result, Side};
use parlour_diagram::Mark;
use serde::{Deserialize, Serialize};

use super::line::Line;
use super::line_tree::LineTree;
use super::packed_lines;
use crate::record::Record;

/// A position, a goal, and lines of play marked right or wrong.
///
/// It holds text, so that puzzles of any game can be stored and listed together.
/// [`check`](Puzzle::check) reads it under a game's rules.
///
/// ```
/// use parlour_core::Budget;
/// use parlour_kit::{Line, Puzzle, verify};
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kit/nim.rs")); }
/// # use nim::*;
///
/// let mut puzzle = Puzzle::new::<Nim>(&nim(6));
/// puzzle.lines.push(Line::right(vec!["2".into()], "That leaves four."));
/// assert_eq!(verify(&puzzle, &mut Formula, &Budget::new())?, []);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Puzzle {
    /// The game's [name](Notation::NAME).
    pub game: String,
    /// Its title.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// Who made it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub author: String,
    /// The set that it belongs to, such as a book.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub collection: String,
    /// How hard it is, from 1. Generators grade from 1 to 4.
    #[serde(default = "first_level")]
    pub level: u8,
    /// How hard it is on the scale of learners' ratings, if that is known.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "plain")]
    pub rating: Option<u16>,
    /// What it teaches, such as `snapback`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub themes: Vec<String>,
    /// The [rule options](parlour_core::Scope::Rule).
    #[serde(default, skip_serializing_if = "Options::is_empty")]
    pub options: Options,
    /// The start position.
    pub position: String,
    /// The [name](parlour_core::Game::SIDES) of the learner's side. If empty, the side to move.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub side: String,
    /// What the learner is to do, in a few words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub goal: String,
    /// The goal as [options for the solver](parlour_core::Scope::Solve). If empty, to win.
    #[serde(default, skip_serializing_if = "Options::is_empty")]
    pub terms: Options,
    /// What the learner reads first.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// The first hint: what to look for, without the move.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub idea: String,
    /// What is drawn on the start position.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
    /// The lines of play. Where several share their first moves, the earlier gives the reply.
    #[serde(default, with = "packed_lines")]
    pub lines: Vec<Line>,
}

fn first_level() -> u8 {
    1
}

/// A rating is written as a plain number, without RON's `Some`.
mod plain {
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(rating: &Option<u16>, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u16(rating.unwrap_or_default())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u16>, D::Error> {
        u16::deserialize(from).map(Some)
    }
}

impl Puzzle {
    /// A puzzle of level 1 for the side to move, with no words or lines yet.
    pub fn new<G: Notation>(start: &G) -> Puzzle {
        Puzzle {
            game: G::NAME.to_owned(),
            title: String::new(),
            author: String::new(),
            collection: String::new(),
            level: first_level(),
            rating: None,
            themes: Vec::new(),
            options: start.options(),
            position: start.to_text(),
            side: parlour_core::side_name::<G>(start.side()).to_owned(),
            goal: String::new(),
            terms: Options::new(),
            comment: String::new(),
            idea: String::new(),
            marks: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// The start position.
    ///
    /// # Errors
    /// The puzzle is of another game, or its options or position are bad.
    pub fn start<G: Notation>(&self) -> Result<G> {
        if self.game != G::NAME {
            let game = excerpt(&self.game);
            return Err(Error::new(format!("this is a puzzle of {game}, not of {}", G::NAME)));
        }
        self.options.check_names(G::OPTIONS)?;
        G::from_text(&self.position, &self.options)
    }

    /// The learner's side, given the [start](Puzzle::start).
    ///
    /// # Errors
    /// The game has no side of that name.
    pub fn learner<G: Notation>(&self, start: &G) -> Result<Side> {
        if self.side.is_empty() {
            Ok(start.side())
        } else {
            parlour_core::side_named::<G>(&self.side)
        }
    }

    /// The moves of each line, given the [start](Puzzle::start).
    ///
    /// # Errors
    /// The first bad move, with its line.
    pub fn line_moves<G: Notation>(&self, start: &G) -> Result<Vec<Vec<G::Move>>> {
        self.tree(start)?;
        let replay = |line: &Line| start.clone().play_line(&line.moves);
        self.lines.iter().map(replay).collect()
    }

    /// The lines as one tree of legal moves, given the [start](Puzzle::start). A move that many
    /// lines share is replayed once.
    ///
    /// # Errors
    /// The first bad move, with its line.
    pub fn tree<G: Notation>(&self, start: &G) -> Result<LineTree<G::Move>> {
        LineTree::new(start, &self.lines)
    }

    /// Tests that the puzzle can be played: every part is read, and every line replayed.
    ///
    /// # Errors
    /// The first fault, with its place.
    pub fn check<G: Notation>(&self) -> Result<()> {
        self.tree(&self.playable_start::<G>()?).map(drop)
    }

    /// The start, once all but the lines has been checked.
    pub(super) fn playable_start<G: Notation>(&self) -> Result<G> {
        if self.level == 0 {
            return Err(Error::new("levels start at 1, not 0"));
        }
        let start = self.start::<G>()?;
        if start.status().is_over() {
            return Err(Error::new("the game is already over at the start"));
        }
        self.terms.check_names(G::OPTIONS)?;
        self.learner(&start)?;
        Ok(start)
    }

    /// The puzzle as a problem whose main line is its [solution](Puzzle::solution).
    ///
    /// # Errors
    /// The puzzle does not pass its [check](Puzzle::check).
    pub fn to_record<G: Notation>(&self) -> Result<Record<G>> {
        self.check::<G>()?;
        let mut record = Record::new(self.start::<G>()?);
        record.is_problem = true;
        record.terms.clone_from(&self.terms);
        let tree = self.tree(&record.start)?;
        let mut answers: Vec<_> = tree[0].children.iter().map(|&it| &tree[it]).collect();
        answers.retain(|answer| answer.right_line.is_some());
        answers.sort_by_key(|answer| answer.right_line);
        record.correct = answers.iter().filter_map(|answer| answer.mv).collect();
        for text in self.solution().iter().flat_map(|line| &line.moves) {
            let mv = record.end.parse_move(text)?;
            record.play(mv).map_err(Error::new)?;
        }
        Ok(record)
    }

    /// The first line that is marked right.
    pub fn solution(&self) -> Option<&Line> {
        self.lines.iter().find(|line| line.right)
    }
}
