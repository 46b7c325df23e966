//! A game in progress, with undo and redo.

use crate::{Ending, Present, Record, Scene, Settlement};
use parlour_core::{Error, Game, Options, Outcome, Result, Side, Status};
use parlour_diagram::Diagram;

/// Why a [`Session`] refuses a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal<Illegal> {
    /// The rules forbid it.
    #[error(transparent)]
    Illegal(Illegal),
    /// The players have ended the game.
    #[error("the game has ended")]
    Ended,
}

#[derive(Clone, Debug)]
enum Event<M> {
    Move(M),
    End(Ending),
}

/// A game from its start: the moves so far, those taken back, and how the players ended it.
///
/// [`Save`](crate::Save) stores one.
///
/// ```
/// use parlour_kit::{Ending, Session};
/// use parlour_core::{Outcome, Side};
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kit/nim.rs")); }
/// # use nim::*;
///
/// let mut session = Session::<Nim>::new(nim(10));
/// session.play(2)?;
/// assert!(session.undo() && session.redo());
/// session.end(Ending::Resigned(Side::Second))?;
/// assert_eq!(session.status().outcome(), Some(Outcome::Won(Side::First)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Session<G: Game> {
    start: G,
    game: G,
    moves: Vec<G::Move>,
    ending: Option<(Ending, Outcome)>,
    undone: Vec<Event<G::Move>>,
    tags: Vec<(String, String)>,
}

impl<G: Present> Session<G> {
    /// A session with no moves yet.
    pub fn new(start: G) -> Session<G> {
        Session {
            game: start.clone(),
            start,
            moves: Vec::new(),
            ending: None,
            undone: Vec::new(),
            tags: Vec::new(),
        }
    }

    /// The session after the first `ply` moves of a record, with the rest ready to
    /// [redo](Session::redo). It starts from the last position that the record set up by then.
    ///
    /// # Errors
    /// The record has fewer moves, or one of them is illegal.
    pub fn from_record(record: &Record<G>, ply: usize) -> Result<Session<G>> {
        let count = record.moves.len();
        if ply > count {
            return Err(Error::new(format!(
                "there is no move {ply}: the record has {count}"
            )));
        }
        let set_up = record
            .setups
            .iter()
            .rev()
            .find(|(before, _)| *before <= ply);
        let (first, start) = set_up.map_or((0, &record.start), |(before, game)| (*before, game));
        let next_set_up = record
            .setups
            .iter()
            .map(|(before, _)| *before)
            .find(|&at| at > ply);
        let mut session = Session::new(start.clone());
        session.tags.clone_from(&record.tags);
        for &mv in record
            .moves
            .iter()
            .take(next_set_up.unwrap_or(count))
            .skip(first)
        {
            session.play(mv).map_err(Error::new)?;
        }
        let later = session.moves.split_off(ply - first);
        session
            .undone
            .extend(later.into_iter().rev().map(Event::Move));
        session.replay();
        if ply == count
            && let Some(ending) = &record.ending
        {
            session.end(ending.clone())?;
        }
        Ok(session)
    }

    /// The session as a record, to write in some [`Format`](crate::Format).
    pub fn to_record(&self) -> Record<G> {
        Record {
            moves: self.moves.clone(),
            end: self.game.clone(),
            ending: self.ending().cloned(),
            tags: self.tags.clone(),
            ..Record::new(self.start.clone())
        }
    }

    /// The first position.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// The position now.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The moves from the start to now.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// How the players ended the game, if they did.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref().map(|(ending, _)| ending)
    }

    /// Whose turn it is, or the result, which an [ending](Session::ending) decides if there is one.
    pub fn status(&self) -> Status {
        self.ending
            .as_ref()
            .map_or_else(|| self.game.status(), |&(_, result)| Status::Over(result))
    }

    /// Names and values that are saved with the game, as in [`Record::tags`].
    pub fn tags(&self) -> &[(String, String)] {
        &self.tags
    }

    /// Replaces the [tags](Session::tags).
    pub fn set_tags(&mut self, tags: Vec<(String, String)>) {
        self.tags = tags;
    }

    /// Plays a move, and forgets those that were taken back.
    ///
    /// # Errors
    /// The move is illegal, or the players have ended the game.
    pub fn play(&mut self, mv: G::Move) -> Result<(), Refusal<G::Illegal>> {
        if self.ending.is_some() {
            return Err(Refusal::Ended);
        }
        self.game.play(mv).map_err(Refusal::Illegal)?;
        self.moves.push(mv);
        self.undone.clear();
        Ok(())
    }

    /// Ends the game by the players' word, in place of any earlier ending.
    ///
    /// # Errors
    /// The ending names a side or a dead piece that does not exist.
    pub fn end(&mut self, ending: Ending) -> Result<()> {
        let is_seated = |side: Side| side.index() < G::SIDES.len();
        let outcome = match &ending {
            Ending::Resigned(side) | Ending::Declared(Outcome::Won(side)) if !is_seated(*side) => {
                return Err(Error::new("this game has only one side"));
            }
            Ending::Resigned(side) if is_seated(side.opponent()) => Outcome::Won(side.opponent()),
            Ending::Resigned(_) => Outcome::Lost,
            Ending::Declared(outcome) => *outcome,
            Ending::Settled(dead) => {
                self.game
                    .settle(dead)?
                    .ok_or_else(nothing_to_settle)?
                    .outcome
            }
        };
        self.ending = Some((ending, outcome));
        self.undone.clear();
        Ok(())
    }

    /// Marks the group at a point dead, or alive if it was marked dead, and ends the game so.
    ///
    /// # Errors
    /// The game is not over or has no dead pieces to settle, or there is no piece at the point.
    pub fn toggle_dead(&mut self, point: &str) -> Result<()> {
        let mut dead = self.settlement().ok_or_else(nothing_to_settle)?.dead;
        let group = self
            .game
            .settle(&[point.to_owned()])?
            .ok_or_else(nothing_to_settle)?
            .dead;
        if group.iter().all(|point| dead.contains(point)) {
            dead.retain(|point| !group.contains(point));
        } else {
            dead.extend(group);
        }
        self.end(Ending::Settled(dead))
    }

    /// The score of a finished game that has one, with any agreed dead pieces taken off.
    pub fn settlement(&self) -> Option<Settlement> {
        match self.ending() {
            Some(Ending::Settled(dead)) => self.game.settle(dead).ok()?,
            None if self.game.status().is_over() => self.game.settle(&[]).ok()?,
            _ => None,
        }
    }

    /// Takes back the ending or else the last move, and tells whether there was either.
    pub fn undo(&mut self) -> bool {
        if let Some((ending, _)) = self.ending.take() {
            self.undone.push(Event::End(ending));
        } else if let Some(mv) = self.moves.pop() {
            self.undone.push(Event::Move(mv));
            self.replay();
        } else {
            return false;
        }
        true
    }

    /// Takes back everything, at the cost of one [`undo`](Session::undo).
    pub fn rewind(&mut self) {
        self.undone
            .extend(self.ending.take().map(|(ending, _)| Event::End(ending)));
        self.undone
            .extend(self.moves.drain(..).rev().map(Event::Move));
        self.replay();
    }

    /// Does again what was last taken back, and tells whether there was anything.
    pub fn redo(&mut self) -> bool {
        let mut undone = std::mem::take(&mut self.undone);
        let redone = match undone.pop() {
            Some(Event::Move(mv)) => self.play(mv).is_ok(),
            Some(Event::End(ending)) => self.end(ending).is_ok(),
            None => false,
        };
        self.undone = undone;
        redone
    }

    /// The move that [`redo`](Session::redo) would play.
    pub fn next_move(&self) -> Option<G::Move> {
        match self.undone.last()? {
            Event::Move(mv) => Some(*mv),
            Event::End(_) => None,
        }
    }

    /// A picture of the position, with the last move and any dead pieces marked. `options` are
    /// the [display options](parlour_core::Scope::Display), and `open` shows hidden cards.
    pub fn diagram(&self, options: &Options, open: bool) -> Diagram {
        let dead = self
            .settlement()
            .map(|settlement| settlement.dead)
            .unwrap_or_default();
        self.game.diagram(&Scene {
            open,
            options,
            dead: &dead,
            ..Scene::new(&self.start, &self.moves)
        })
    }

    fn replay(&mut self) {
        self.game = self.start.clone();
        self.moves
            .iter()
            .for_each(|&mv| self.game.play_unchecked(mv));
    }
}

fn nothing_to_settle() -> Error {
    Error::new("this game has no dead pieces to settle")
}
