//! What a person may type during a game.

use std::ops::ControlFlow;

use parlour::{Ending, Error, Result, Verdict};

use super::Table;
use crate::args::budget;
use crate::typed::split_command;
use crate::unsaved::Work;
use crate::{interrupt, progress, words};

const HELP: &[(&str, &str)] = &[
    ("MOVE", "plays it; `rules` shows how to type one"),
    ("moves", "lists the legal moves"),
    ("hint [PLAYER]", "suggests a move"),
    (
        "solve",
        "tells whether the game can still be won (it peeks at hidden cards)",
    ),
    ("undo, redo", "takes your last move back, or plays it again"),
    ("board, history", "shows the position, or the moves so far"),
    (
        "save FILE",
        "saves the game; a name ending in .sgf, .pdn or .svg gives that format",
    ),
    ("rules", "explains the game"),
    ("resign", "gives up"),
    ("quit", "leaves, after offering to save"),
];

/// The time that `solve` takes at most, unless `--time` or `--nodes` is given.
const SOLVE_SECONDS: u64 = 10;

impl Table<'_> {
    /// Reads one line and obeys it. It breaks when the person has left.
    pub(super) fn converse(&mut self) -> Result<ControlFlow<()>> {
        let is_over = self.session.status().is_over();
        let prompt = match is_over {
            true => "Type save FILE, undo, or press Enter to leave> ".to_owned(),
            false => words::prompt(&*self.session),
        };
        let Some(line) = self.console.ask(&prompt)? else {
            return self.leave();
        };
        let (word, rest) = split_command(&line);
        let done = match (word.as_str(), rest) {
            ("", _) if is_over => return Ok(ControlFlow::Break(())),
            ("quit" | "exit", "") if is_over => return Ok(ControlFlow::Break(())),
            ("quit" | "exit", "") => return self.leave(),
            ("", _) => {
                self.is_paused = false;
                Ok(())
            }
            ("help" | "?", _) => self.console.say(words::glossary(HELP)),
            ("rules", "") => self.console.say(self.game.rules().trim_end()),
            ("moves", "") => self
                .console
                .say(words::wrapped(words::legal_moves(&*self.session), "  ")),
            ("board", "") => self.draw(),
            ("history", "") => self.history(),
            ("hint", player) => self.hint(if player.is_empty() { "best" } else { player }),
            ("solve" | "winnable", "") => self.peek(),
            ("undo", "") => self.undo(),
            ("redo", "") => self.redo(),
            ("save", file) => self.save(file),
            ("resign", "") => self.resign(),
            _ => self.typed_move(&line),
        };
        self.console
            .tolerate(done)
            .map(|_| ControlFlow::Continue(()))
    }

    fn typed_move(&mut self, typed: &str) -> Result<()> {
        self.require_play()?;
        let mv = self.session.read_move(typed)?;
        self.is_paused = false;
        self.make_move(&mv)
    }

    fn history(&self) -> Result<()> {
        let mut start = self.session.fork();
        start.rewind();
        let moves = words::line(&*start, &self.session.history());
        let moves = moves
            .iter()
            .zip(1..)
            .map(|(mv, number)| format!("{number}. {mv}"));
        let moves = words::wrapped(moves, "  ");
        self.console.say(if moves.is_empty() {
            "No move has been played."
        } else {
            &moves
        })
    }

    fn hint(&mut self, name: &str) -> Result<()> {
        self.require_play()?;
        let spinner = progress::spinner("thinking");
        let (_, player) = match self.adviser.take().filter(|(last, _)| last == name) {
            Some(same) => self.adviser.insert(same),
            None => self
                .adviser
                .insert((name.to_owned(), self.game.player(name, &self.context)?)),
        };
        let advice = player.advise(
            &*self.session,
            &self.budget.clone().with_cancel(interrupt::listen()),
        )?;
        drop(spinner);
        let Some(advice) = advice else {
            return self.console.say("No move seems to help.");
        };
        let mv = self.session.show_move(&advice.mv)?;
        self.console
            .say(words::prose(&format!("Hint: {mv}: {}", advice.reason)))
    }

    fn peek(&mut self) -> Result<()> {
        self.require_play()?;
        if self.game.hides() {
            self.console.say("This peeks at the hidden cards.")?;
        }
        let spinner = progress::spinner("solving");
        let mut solver = self.game.solver(&self.context)?;
        let budget = budget::or_seconds(self.budget.clone(), SOLVE_SECONDS);
        let solution = solver.solve(&*self.session, &budget.with_cancel(interrupt::listen()))?;
        drop(spinner);
        self.console.say(match solution.verdict {
            Verdict::Win => "It can still be won.",
            Verdict::Draw => "With best play it is a draw.",
            Verdict::Loss => "It can no longer be won against best play.",
            Verdict::Unknown => "The solver cannot tell in the time that it has.",
        })?;
        // These say what was assumed, where the question is narrower than who wins.
        solution
            .facts
            .iter()
            .try_for_each(|(name, it)| self.console.say(format_args!("  {name}: {it}")))
    }

    /// Goes back to the last position in which a person was to move.
    pub(super) fn undo(&mut self) -> Result<()> {
        if !self.session.undo() {
            return Err(Error::new("there is nothing to undo"));
        }
        while !self.awaits_person() && self.session.undo() {}
        self.after_stepping()
    }

    fn redo(&mut self) -> Result<()> {
        if !self.session.redo() {
            return Err(Error::new("there is nothing to redo"));
        }
        while !self.awaits_person() && self.session.redo() {}
        self.after_stepping()
    }

    fn awaits_person(&self) -> bool {
        let turn = self.session.status().turn();
        turn.is_some_and(|side| self.is_human(side) || !self.has_human())
    }

    fn after_stepping(&mut self) -> Result<()> {
        self.is_paused = !self.has_human();
        self.draw()
    }

    fn resign(&mut self) -> Result<()> {
        let mover = self.require_play()?;
        let is_opponents_turn = self.has_human() && !self.is_human(mover);
        self.session.end(Ending::Resigned(if is_opponents_turn {
            mover.opponent()
        } else {
            mover
        }))
    }

    fn require_play(&self) -> Result<parlour::Side> {
        self.session
            .status()
            .turn()
            .ok_or_else(|| Error::new("the game is over"))
    }
}
