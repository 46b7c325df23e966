//! A game or problem as a file holds it, and the interface of file formats.

use std::ops::ControlFlow;

use crate::Puzzle;
use parlour_core::{Error, Game, Options, Outcome, Result, Side};

/// How a game was ended by its players rather than by a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// This side gave up.
    Resigned(Side),
    /// The pieces at these points were agreed dead, and the game was
    /// [scored](crate::Present::settle) without them.
    Settled(Vec<String>),
    /// A result was recorded that the moves do not show, such as an agreed draw.
    Declared(Outcome),
}

/// The main line of one game or problem, replayed and found legal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<G: Game> {
    /// The first position, under rules that allow all the moves.
    pub start: G,
    /// The moves of the main line.
    pub moves: Vec<G::Move>,
    /// Positions that the file sets up in mid-game, in order, each with the number of moves
    /// played before it.
    pub setups: Vec<(usize, G)>,
    /// The last position.
    pub end: G,
    /// How the players ended the game, if they did.
    pub ending: Option<Ending>,
    /// Names and values in words that formats share: `Event`, `Site`, `Date`, `Round`, and a
    /// side's name (`Black`) for its player. Any other name is the format's own.
    pub tags: Vec<(String, String)>,
    /// Whether it is a problem, to be opened at its first position rather than its last.
    pub is_problem: bool,
    /// A problem's right first moves.
    pub correct: Vec<G::Move>,
    /// The [solver options](parlour_core::Scope::Solve) that the file gives, such as a marked target.
    pub terms: Options,
    /// Faults that were passed over, each with its place.
    pub warnings: Vec<String>,
    /// The kinds of thing that the file holds and this record does not, such as `comments`.
    pub omitted: Vec<&'static str>,
}

impl<G: Game> Record<G> {
    /// A record with no moves yet.
    pub fn new(start: G) -> Record<G> {
        Record {
            end: start.clone(),
            start,
            moves: Vec::new(),
            setups: Vec::new(),
            ending: None,
            tags: Vec::new(),
            is_problem: false,
            correct: Vec::new(),
            terms: Options::new(),
            warnings: Vec::new(),
            omitted: Vec::new(),
        }
    }

    /// Adds a move to the main line.
    ///
    /// # Errors
    /// The rule that the move breaks.
    pub fn play(&mut self, mv: G::Move) -> Result<(), G::Illegal> {
        self.end.play(mv)?;
        self.moves.push(mv);
        Ok(())
    }

    /// Goes on from another position.
    pub fn set_up(&mut self, position: G) {
        self.end = position.clone();
        if self.moves.is_empty() {
            self.start = position;
        } else {
            self.setups.pop_if(|(ply, _)| *ply == self.moves.len());
            self.setups.push((self.moves.len(), position));
        }
    }
}

/// Text in some format, and what had to be left out of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The text. Texts of one format can be joined into a collection.
    pub text: String,
    /// What the text does not hold, each in a few words.
    pub dropped: Vec<String>,
}

impl From<String> for Written {
    fn from(text: String) -> Written {
        Written {
            text,
            dropped: Vec::new(),
        }
    }
}

/// Receives the items of a file one at a time, good or bad, and may stop the reading.
pub type Sink<'a, T> = &'a mut dyn FnMut(Result<T>) -> ControlFlow<()>;

/// A file format for a game.
///
/// Readers take bytes, since a format may name its own encoding. They call the sink once for
/// each record, with the line of a bad one; the caller adds its number. Only a fault of the
/// whole file is returned.
pub trait Format<G: Game>: Send + Sync {
    /// Its name in a sentence: `SGF`.
    fn name(&self) -> &'static str;

    /// Its file ending, in lower case: `sgf`.
    fn extension(&self) -> &'static str;

    /// Whether a file that starts with this text looks like this format.
    fn recognises(&self, head: &str) -> bool;

    /// Reads and replays each record. The rule options given override the file's.
    ///
    /// # Errors
    /// The file is past a limit, or holds no record.
    fn read(&self, bytes: &[u8], options: &Options, sink: Sink<'_, Record<G>>) -> Result<()>;

    /// Every record of a file. [`read`](Format::read) streams them instead, and goes on after a
    /// bad one.
    ///
    /// # Errors
    /// The first fault, with its line.
    fn read_all(&self, bytes: &[u8], options: &Options) -> Result<Vec<Record<G>>> {
        let mut records = Vec::new();
        self.read(bytes, options, &mut |record| {
            let is_sound = record.is_ok();
            records.push(record);
            if is_sound {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        records.into_iter().collect()
    }

    /// Writes one record.
    ///
    /// # Errors
    /// The format cannot hold it.
    fn write(&self, _record: &Record<G>) -> Result<Written> {
        Err(Error::new(format!(
            "{} can be read but not written",
            self.name()
        )))
    }

    /// Reads each record as a puzzle, or as `None` if it is a whole game.
    ///
    /// # Errors
    /// The file is past a limit, or holds no record, or the format has no puzzles.
    fn read_puzzles(&self, _bytes: &[u8], _sink: Sink<'_, Option<Puzzle>>) -> Result<()> {
        Err(Error::new(format!("{} holds no puzzles", self.name())))
    }

    /// Writes one puzzle.
    ///
    /// # Errors
    /// The puzzle is unsound, or the format has no puzzles.
    fn write_puzzle(&self, _puzzle: &Puzzle) -> Result<Written> {
        Err(Error::new(format!("{} holds no puzzles", self.name())))
    }

    /// Writes each record again as clean UTF-8, with its comments, variations and unknown
    /// properties. The default keeps only what a [`Record`] holds.
    ///
    /// # Errors
    /// The file is past a limit, or holds no record.
    fn rewrite(&self, bytes: &[u8], sink: Sink<'_, Written>) -> Result<()> {
        self.read(bytes, &Options::new(), &mut |record| {
            sink(record.and_then(|record| {
                let mut written = self.write(&record)?;
                written
                    .dropped
                    .extend(record.omitted.iter().map(|&kind| kind.to_owned()));
                Ok(written)
            }))
        })
    }
}
