//! Puzzles: one kind for every game.

mod attempt;
mod draft;
mod generator;
mod judge;
mod pack;

use serde::{Deserialize, Serialize};

pub use attempt::{Answer, Attempt, Progress};
pub use draft::Draft;
pub use generator::{Generator, check_level, generate};
pub use judge::{Finding, verify};
pub use pack::Pack;

use crate::{Present, Record, Scene};
use parlour_core::text::excerpt;
use parlour_core::{Error, Notation, Options, Place, Result, Side};
use parlour_diagram::Sheet;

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
    /// How hard it is, from 1. Generators grade from 1 to 4.
    #[serde(default = "first_level")]
    pub level: u8,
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
    /// The lines of play. Where several share their first moves, the earlier gives the reply.
    #[serde(default)]
    pub lines: Vec<Line>,
}

/// One line of play in a [`Puzzle`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Line {
    /// Both sides' moves from the start.
    pub moves: Vec<String>,
    /// Whether it reaches the goal.
    pub right: bool,
    /// What the learner reads at its end.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub comment: String,
}

fn first_level() -> u8 {
    1
}

impl Line {
    /// A line that reaches the goal.
    pub fn right(moves: Vec<String>, comment: impl Into<String>) -> Line {
        Line {
            moves,
            right: true,
            comment: comment.into(),
        }
    }

    /// A line that fails.
    pub fn wrong(moves: Vec<String>, comment: impl Into<String>) -> Line {
        Line {
            moves,
            right: false,
            comment: comment.into(),
        }
    }
}

impl Puzzle {
    /// A puzzle of level 1 for the side to move, with no words or lines yet.
    pub fn new<G: Notation>(start: &G) -> Puzzle {
        Puzzle {
            game: G::NAME.to_owned(),
            title: String::new(),
            author: String::new(),
            level: first_level(),
            options: start.options(),
            position: start.to_text(),
            side: parlour_core::side_name::<G>(start.side()).to_owned(),
            goal: String::new(),
            terms: Options::new(),
            comment: String::new(),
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
            return Err(Error::new(format!(
                "this is a puzzle of {game}, not of {}",
                G::NAME
            )));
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
        let replay = |(index, line): (usize, &Line)| {
            let place = || Place::Part(format!("line of play {}", index + 1));
            if line.moves.is_empty() {
                return Err(Error::new("it has no moves").at(place()));
            }
            start
                .clone()
                .play_line(&line.moves)
                .map_err(|error| error.at(place()))
        };
        self.lines.iter().enumerate().map(replay).collect()
    }

    /// Tests that the puzzle can be played: every part is read, and every line replayed.
    ///
    /// # Errors
    /// The first fault, with its place.
    pub fn check<G: Notation>(&self) -> Result<()> {
        if self.level == 0 {
            return Err(Error::new("levels start at 1, not 0"));
        }
        let start = self.start::<G>()?;
        if start.status().is_over() {
            return Err(Error::new("the game is already over at the start"));
        }
        self.terms.check_names(G::OPTIONS)?;
        self.learner(&start)?;
        self.line_moves(&start).map(drop)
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
        let lines = self.line_moves(&record.start)?.into_iter().zip(&self.lines);
        for (moves, _) in lines.filter(|(_, line)| line.right) {
            if !record.correct.contains(&moves[0]) {
                record.correct.push(moves[0]);
            }
            if record.moves.is_empty() {
                moves
                    .into_iter()
                    .try_for_each(|mv| record.play(mv))
                    .map_err(Error::new)?;
            }
        }
        Ok(record)
    }

    /// Adds the puzzle to a printable sheet, with its goal under it and its solution apart.
    ///
    /// # Errors
    /// The puzzle does not pass its [check](Puzzle::check).
    pub fn add_to<G: Present>(&self, sheet: &mut Sheet) -> Result<()> {
        self.check::<G>()?;
        let start = self.start::<G>()?;
        // On paper no card can be turned, so all are shown.
        let diagram = start
            .diagram(&Scene {
                open: true,
                ..Scene::new(&start, &[])
            })
            .cropped();
        let answer = self
            .solution()
            .map(|line| format!("{}. {}", line.moves.join(" "), line.comment));
        let caption = format!("Level {}. {}", self.level, self.goal);
        sheet.add(
            diagram,
            &self.title,
            caption.trim(),
            answer.unwrap_or_default().trim(),
        );
        Ok(())
    }

    /// The first line that is marked right.
    pub fn solution(&self) -> Option<&Line> {
        self.lines.iter().find(|line| line.right)
    }
}
