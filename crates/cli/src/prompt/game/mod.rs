//! A game at the prompt: who moves, and what is shown.

mod commands;
mod saving;

use std::time::Duration;

use parlour::any::{AnyAdviser, AnyGame, AnySession};
use parlour::{Budget, Context, Ending, Result, Save, Side, mix};

use super::scoring;
use crate::args::{Call, budget, context, fresh_seed};
use crate::console::Console;
use crate::exit::usage;
use crate::start::Start;
use crate::unsaved::Work;
use crate::{interrupt, progress, words};

pub(crate) const HUMAN: &str = "human";

/// The time for a person to see a move that they did not make.
const MOVE_PAUSE: Duration = Duration::from_millis(400);

/// A loaded game's moves are shown faster if they would take longer than this.
const LONGEST_REPLAY: Duration = Duration::from_secs(15);

/// A game in play, with its players.
struct Table<'a> {
    call: &'a Call<'a>,
    console: &'a mut Console,
    game: &'a dyn AnyGame,
    session: Box<dyn AnySession>,
    context: Context,
    budget: Budget,
    names: Vec<String>,
    /// The computer that plays each side, unless a person does.
    computers: Vec<Option<Box<dyn AnyAdviser>>>,
    /// Who gave the last hint, by name. It is kept, since a player may be following a plan.
    adviser: Option<(String, Box<dyn AnyAdviser>)>,
    /// What was last saved or loaded, or else the start.
    kept: Save,
    /// Whether the computers wait for the person's word.
    is_paused: bool,
}

/// Plays a game until the person leaves, and returns it as it then stands.
pub(crate) fn play(
    call: &Call<'_>,
    console: &mut Console,
    start: Start<'_>,
    names: Vec<String>,
) -> Result<Box<dyn AnySession>> {
    let seed = call
        .value("seed")
        .or(start.session.seed())
        .unwrap_or_else(fresh_seed);
    let Start {
        game,
        session,
        options,
        loaded,
    } = start;
    let recorded = loaded
        .as_ref()
        .map(|loaded| loaded.players.clone())
        .unwrap_or_default();
    let names = seat(game, if names.is_empty() { recorded } else { names })?;
    let context = context(options, mix(seed));
    let computer = |(name, side): (&String, u64)| {
        let mut context = context.clone();
        context.seed = mix(context.seed ^ side);
        (name != HUMAN)
            .then(|| game.player(name, &context))
            .transpose()
    };
    // Each computer keeps its tables between moves, and a hint needs room beside them.
    let searchers = 1 + names.iter().filter(|name| *name != HUMAN).count();
    let budget = budget::for_one(call);
    call.flag("open");
    call.flag("force");
    call.refuse_unread()?;
    let mut table = Table {
        computers: names.iter().zip(1..).map(computer).collect::<Result<_>>()?,
        kept: session.to_save(),
        budget: budget.clone().with_memory(budget.memory() / searchers),
        is_paused: false,
        adviser: None,
        call,
        console,
        game,
        session,
        context,
        names,
    };
    let played = table.open(loaded.is_some()).and_then(|()| table.run());
    played.inspect_err(|_| table.unsaved().iter().for_each(|it| it.keep()))?;
    interrupt::forget_ending();
    Ok(table.session)
}

/// One name for each side. People play those that are not named.
fn seat(game: &dyn AnyGame, mut names: Vec<String>) -> Result<Vec<String>> {
    let sides = game.sides().len();
    if names.len() > sides {
        let (players, given) = (words::count(sides, "player"), names.len());
        return Err(usage(format!(
            "{} takes {players}, not {given}",
            game.name()
        )));
    }
    names.resize(sides, HUMAN.to_owned());
    Ok(names
        .iter()
        .map(|name| name.trim().to_lowercase())
        .collect())
}

impl Table<'_> {
    fn open(&mut self, is_loaded: bool) -> Result<()> {
        let seed = self
            .session
            .seed()
            .map(|seed| format!(", seed {seed}"))
            .unwrap_or_default();
        let title = words::capitalised(self.game.title());
        let help = if self.has_human() {
            " Type a move, or help."
        } else {
            ""
        };
        self.console.say(format_args!("{title}{seed}.{help}"))?;
        if is_loaded {
            self.replay()
        } else {
            self.draw()
        }
    }

    /// Shows the game from its start. Ctrl-C skips to the end.
    fn replay(&mut self) -> Result<()> {
        let (plies, was_over) = (self.session.plies(), self.session.status().is_over());
        let pause =
            MOVE_PAUSE.min(LONGEST_REPLAY / u32::try_from(plies.max(1)).unwrap_or(u32::MAX));
        let cancel = interrupt::listen();
        self.session.rewind();
        while let Some(mv) = self
            .session
            .next_move()
            .filter(|_| self.session.plies() < plies)
        {
            if !cancel.is_cancelled() {
                self.draw()?;
                self.console.pause(pause, &cancel);
                self.announce(&mv)?;
            }
            self.session.redo();
        }
        if was_over {
            self.session.redo();
        }
        self.draw()
    }

    fn run(&mut self) -> Result<()> {
        let mut is_announced = false;
        let last_ply = self.session.plies() + self.session.ply_limit() as usize;
        loop {
            self.protect();
            match self.session.status().turn() {
                Some(side) if !self.is_human(side) && !self.is_paused => {
                    if self.has_human() || self.session.plies() < last_ply {
                        is_announced = false;
                        self.computer_moves(side)?;
                        continue;
                    }
                    self.console
                        .say("The game is left unfinished: it seems to have no end.")?;
                    self.is_paused = true;
                }
                Some(_) => is_announced = false,
                None if is_announced => {}
                None => {
                    is_announced = self.conclude()?;
                    if !is_announced {
                        continue;
                    }
                }
            }
            let is_attended = self.has_human() || self.console.is_terminal();
            if !is_attended || self.converse()?.is_break() {
                return Ok(());
            }
        }
    }

    fn computer_moves(&mut self, side: Side) -> Result<()> {
        let cancel = interrupt::listen();
        if !self.has_human() {
            self.console.pause(MOVE_PAUSE, &cancel);
        }
        let Some(computer) = &mut self.computers[side.index()] else {
            return Ok(());
        };
        let spinner = progress::spinner("thinking");
        let advice = computer.advise(
            &*self.session,
            &self.budget.clone().with_cancel(cancel.clone()),
        )?;
        drop(spinner);
        match advice {
            _ if cancel.is_cancelled() => {
                self.is_paused = true;
                self.console
                    .say("Paused. Press Enter to go on, or type help.")
            }
            Some(advice) => self.make_move(&advice.mv),
            None => {
                let name = words::side(&*self.session, side);
                self.console
                    .say(format_args!("{name} is stuck: no move seems to help."))?;
                self.session.end(Ending::Resigned(side))
            }
        }
    }

    /// Announces, plays and shows a move, and then any finish that nobody would want to type.
    fn make_move(&mut self, mv: &str) -> Result<()> {
        self.announce(mv)?;
        self.session.play(mv)?;
        self.draw()?;
        let Some(finish) = self.session.obvious_finish().filter(|it| !it.is_empty()) else {
            return Ok(());
        };
        self.console.say("The rest plays itself.")?;
        for mv in finish {
            self.announce(&mv)?;
            self.session.play(&mv)?;
        }
        self.draw()
    }

    /// Scores and announces a finished game, unless the players would rather play on.
    fn conclude(&mut self) -> Result<bool> {
        if self.session.ending().is_none() && self.session.settlement().is_some() {
            let (seed, may_mark) = (self.context.seed, self.has_human());
            if !scoring::settle(
                self.console,
                &mut *self.session,
                seed,
                &self.budget,
                may_mark,
            )? {
                self.undo()?;
                return Ok(false);
            }
        }
        self.console.say(words::status(&*self.session))?;
        Ok(true)
    }

    fn announce(&self, mv: &str) -> Result<()> {
        self.console.say(words::announcement(&*self.session, mv)?)
    }

    fn draw(&self) -> Result<()> {
        let picture = self
            .console
            .out
            .picture(&self.session.diagram(self.call.flag("open")));
        self.console.say(format_args!("\n{picture}\n"))
    }

    fn is_human(&self, side: Side) -> bool {
        self.computers.get(side.index()).is_none_or(Option::is_none)
    }

    fn has_human(&self) -> bool {
        self.computers.iter().any(Option::is_none)
    }
}
