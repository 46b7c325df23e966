//! The rules of a sitting: whose turn it is, and what each command does.

use parlour_core::{Budget, Error, Result, Side};
use parlour_diagram::{Board, Touch};
use parlour_kit::{Context, Ending, Save};

use super::messages::{Command, Event, Moved, Phase};
use super::searches::{self, Found};
use super::seats::Seats;
use crate::any::{AnyAnalyser, AnySession, Games};
use crate::phrases;
use crate::search::{Answer, Pending, Search};

/// A game in play, with its players.
///
/// It never blocks: at the start and after each command, the host runs any
/// [search](Play::take_search) and hands back the answer.
pub struct Play {
    pub(super) games: Games,
    context: Context,
    pub(super) session: Box<dyn AnySession>,
    pub(super) seats: Seats,
    /// What was last saved or loaded, or else the start.
    pub(super) saved: Save,
    /// The board with the places touched so far, in the middle of a gesture.
    pub(super) touched: Option<Board>,
    pub(super) pending: Pending<Result<Found>>,
    is_paused: bool,
    is_marking: bool,
    /// Where a game between computers is taken to be endless.
    last_ply: usize,
    events: Vec<Event>,
}

impl Play {
    /// A sitting at the session's cursor. `players` names who plays each side, first mover first;
    /// [people](super::HUMAN) play the rest. The context seeds the computers.
    ///
    /// # Errors
    /// The game or a player is unknown, or there are [too many](super::TooManyPlayers).
    pub fn new(
        games: Games,
        session: Box<dyn AnySession>,
        players: &[impl AsRef<str>],
        context: Context,
    ) -> Result<Play> {
        let mut play = Play {
            seats: Seats::new(games.get(session.game())?, players, &context)?,
            saved: session.to_save(),
            touched: None,
            pending: Pending::new(),
            is_paused: false,
            is_marking: false,
            last_ply: 0,
            events: Vec::new(),
            games,
            context,
            session,
        };
        play.resume();
        play.set_computers_going();
        Ok(play)
    }

    /// The game as it stands, hidden cards included.
    pub fn session(&self) -> &dyn AnySession {
        &*self.session
    }

    /// Whether a person plays any side.
    pub fn has_person(&self) -> bool {
        self.seats.has_person()
    }

    /// What the game is waiting for.
    pub fn phase(&self) -> Phase {
        match self.session.status().turn() {
            Some(side) if self.seats.computer(side).is_none() => Phase::Person,
            Some(_) if self.is_paused => Phase::Paused,
            Some(_) => Phase::Computer,
            None if self.is_marking => Phase::Marking,
            None if self.is_unsettled() => Phase::Computer,
            None => Phase::Over,
        }
    }

    /// The search for the host to run, if one is wanted. The memory of its budget is for the
    /// whole sitting, whose players share it.
    pub fn take_search(&mut self) -> Option<Search> {
        self.pending.take_search()
    }

    /// The game's analyser, for the host to rank moves or [review](crate::review::Reviewer) the
    /// game with, and its share of the sitting's budget.
    ///
    /// # Errors
    /// The game has none.
    pub fn analyser(&mut self, budget: &Budget) -> Result<(Box<dyn AnyAnalyser>, Budget)> {
        let game = self.games.get(self.session.game())?;
        self.seats.dismiss_adviser();
        let memory = budget.memory() / self.seats.memory_shares();
        Ok((game.analyser(&self.context)?, budget.clone().with_memory(memory)))
    }

    /// Obeys a command.
    ///
    /// # Errors
    /// It cannot be obeyed now, or a search failed. The game is then as it was. A refused move
    /// keeps the game's typed cause.
    pub fn handle(&mut self, command: Command) -> Result<Vec<Event>> {
        let was_over = self.phase() == Phase::Over;
        let obeyed = self.obey(command);
        self.set_computers_going();
        if !was_over && self.phase() == Phase::Over {
            self.events.push(Event::Ended(phrases::status(self.session())));
        }
        let events = std::mem::take(&mut self.events);
        obeyed.map(|()| events)
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Play(mv) => self.person_moves(|_| Ok(mv))?,
            Command::Type(text) => self.person_moves(|session| session.read_move(&text))?,
            Command::Gesture(places) => self.person_moves(|it| it.read_gesture(&places))?,
            Command::Touch(point) if self.is_marking => self.toggle_dead(&point)?,
            Command::Touch(place) => self.touch(&place)?,
            Command::Undo => self.step(|session| session.undo(), "there is nothing to undo")?,
            Command::Redo => self.step(|session| session.redo(), "there is nothing to redo")?,
            Command::GoToPly(ply) => {
                self.session.go_to_ply(ply)?;
                self.after_stepping(true);
            }
            Command::Hint(name) => self.ask_for_hint(name.as_deref())?,
            Command::Solve => self.ask_to_solve()?,
            Command::Resign => self.resign()?,
            Command::ToggleDead(point) => self.toggle_dead(&point)?,
            Command::Score => {
                self.require_marking()?;
                self.is_marking = false;
            }
            Command::Seat(names) => {
                let game = self.games.get(self.session.game())?;
                self.seats = Seats::new(game, &names, &self.context)?;
                self.leave_position();
                self.resume();
            }
            Command::Stop => self.stop()?,
            Command::Resume => self.resume(),
            Command::Answer(answer) => self.take_answer(answer)?,
        }
        Ok(())
    }

    fn person_moves(&mut self, read: impl FnOnce(&dyn AnySession) -> Result<String>) -> Result<()> {
        self.require_person()?;
        self.make_move(&read(self.session())?)?;
        self.resume();
        Ok(())
    }

    fn touch(&mut self, place: &str) -> Result<()> {
        self.require_person()?;
        let board = self.touched.get_or_insert_with(|| self.session.board(false));
        match board.touch(place) {
            Touch::Selected | Touch::Cleared => Ok(()),
            Touch::Move(mv) => self.obey(Command::Play(mv)),
            Touch::Refused(places) => self.obey(Command::Gesture(places)),
        }
    }

    /// Plays a move, and then any finish that nobody would want to make by hand.
    fn make_move(&mut self, mv: &str) -> Result<()> {
        self.play_one(mv)?;
        let finish = self.session.obvious_finish().unwrap_or_default();
        self.events.extend((!finish.is_empty()).then_some(Event::Finishing));
        finish.iter().try_for_each(|mv| self.play_one(mv))
    }

    fn play_one(&mut self, mv: &str) -> Result<()> {
        let moved = Moved {
            side: self.mover()?,
            announcement: phrases::announcement(self.session(), self.session.plies(), mv)?,
            gesture: self.session.board(false).gesture(mv).cloned(),
            mv: mv.to_owned(),
        };
        self.session.play(mv)?;
        self.leave_position();
        self.events.push(Event::Moved(moved));
        Ok(())
    }

    /// Steps until a person is to move, or once if only computers play.
    fn step(&mut self, step: fn(&mut dyn AnySession) -> bool, refusal: &'static str) -> Result<()> {
        if !step(&mut *self.session) {
            return Err(Error::new(refusal));
        }
        let is_stop = |side| self.seats.computer(side).is_none() || !self.seats.has_person();
        while !self.session.status().turn().is_some_and(is_stop) && step(&mut *self.session) {}
        self.after_stepping(!self.has_person());
        Ok(())
    }

    fn after_stepping(&mut self, is_paused: bool) {
        self.leave_position();
        self.is_paused = is_paused;
        self.events.push(Event::Stepped);
    }

    /// Drops all that belonged to the position before.
    fn leave_position(&mut self) {
        self.pending.forget();
        (self.touched, self.is_marking) = (None, false);
    }

    fn resign(&mut self) -> Result<()> {
        let mover = self.mover()?;
        let is_opponents_turn = self.has_person() && self.seats.computer(mover).is_some();
        let loser = if is_opponents_turn { mover.opponent() } else { mover };
        self.session.end(Ending::Resigned(loser))?;
        self.leave_position();
        Ok(())
    }

    fn propose_dead(&mut self, dead: Vec<String>) -> Result<()> {
        self.session.end(Ending::Settled(dead))?;
        self.is_marking = self.has_person();
        self.events.push(Event::Marked(self.dead()));
        Ok(())
    }

    fn toggle_dead(&mut self, point: &str) -> Result<()> {
        self.require_marking()?;
        self.session.toggle_dead(point)?;
        self.events.push(Event::Marked(self.dead()));
        Ok(())
    }

    pub(super) fn dead(&self) -> Vec<String> {
        let settlement = self.session.settlement();
        settlement.map(|it| it.dead).unwrap_or_default()
    }

    /// Whether the moves have ended a game whose dead stones are not yet marked.
    fn is_unsettled(&self) -> bool {
        self.session.ending().is_none() && self.session.settlement().is_some()
    }

    fn stop(&mut self) -> Result<()> {
        self.pending.forget();
        if self.is_unsettled() {
            return self.propose_dead(Vec::new());
        }
        if self.phase() == Phase::Computer {
            self.is_paused = true;
            self.events.push(Event::Paused);
        }
        Ok(())
    }

    fn resume(&mut self) {
        self.is_paused = false;
        self.last_ply = self.session.plies().saturating_add(self.session.ply_limit() as usize);
    }

    /// Asks for the search that the game waits for, if it waits for one.
    fn set_computers_going(&mut self) {
        if self.phase() != Phase::Computer || self.pending.doing().is_some() {
            return;
        }
        let (turn, seed) = (self.session.status().turn(), self.context.seed);
        match turn.and_then(|side| self.seats.computer(side)).cloned() {
            Some(_) if !self.has_person() && self.session.plies() >= self.last_ply => {
                self.is_paused = true;
                self.events.push(Event::Endless);
            }
            Some(computer) => self.ask("thinking", move |session, budget| {
                searches::choose(&computer, session, budget)
            }),
            None => {
                self.seats.dismiss_adviser();
                self.ask("looking for dead stones", move |session, budget| {
                    Ok(Found::Dead(session.propose_dead(seed, budget)))
                });
            }
        }
    }

    fn ask_for_hint(&mut self, name: Option<&str>) -> Result<()> {
        self.mover()?;
        let game = self.games.get(self.session.game())?;
        let adviser = self.seats.adviser(game, name, &self.context)?;
        self.ask("thinking", move |session, budget| searches::hint(&adviser, session, budget));
        Ok(())
    }

    fn ask_to_solve(&mut self) -> Result<()> {
        self.mover()?;
        let mut solver = self.games.get(self.session.game())?.solver(&self.context)?;
        self.seats.dismiss_adviser();
        self.ask("solving", move |session, budget| searches::solve(&mut *solver, session, budget));
        Ok(())
    }

    fn ask(
        &mut self,
        doing: &'static str,
        job: impl FnOnce(&dyn AnySession, &Budget) -> Result<Found> + Send + 'static,
    ) {
        let (session, shares) = (self.session.fork(), self.seats.memory_shares());
        self.pending.ask(doing, move |budget| {
            job(&*session, &budget.clone().with_memory(budget.memory() / shares))
        });
    }

    fn take_answer(&mut self, answer: Answer) -> Result<()> {
        let was_cancelled = answer.was_cancelled();
        let Some(found) = self.pending.accept(answer) else {
            return Ok(());
        };
        let taken = found.and_then(|found| self.take(found, was_cancelled));
        // A search that failed would fail again.
        taken.or_else(|error| self.stop().and(Err(error)))
    }

    fn take(&mut self, found: Found, was_cancelled: bool) -> Result<()> {
        match found {
            Found::Move(_) if was_cancelled => self.stop()?,
            Found::Move(Some(mv)) => self.make_move(&mv)?,
            Found::Move(None) => {
                let side = self.mover()?;
                self.session.end(Ending::Resigned(side))?;
                self.events.push(Event::Stuck(side));
            }
            Found::Hint(hint) => self.events.push(Event::Hint(hint)),
            Found::Solved(solved) => self.events.push(Event::Solved(solved)),
            Found::Dead(dead) => self.propose_dead(dead)?,
        }
        Ok(())
    }

    fn mover(&self) -> Result<Side> {
        let turn = self.session.status().turn();
        turn.ok_or_else(|| Error::new("the game is over"))
    }

    fn require_person(&self) -> Result<()> {
        self.mover()?;
        match self.phase() {
            Phase::Computer => Err(Error::new("it is the computer's turn")),
            _ => Ok(()),
        }
    }

    fn require_marking(&self) -> Result<()> {
        let refusal = || Error::new("dead stones are marked only when a game has just ended");
        self.is_marking.then_some(()).ok_or_else(refusal)
    }
}
