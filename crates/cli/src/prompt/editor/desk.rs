//! The conversation in the editor: drawing, saving and leaving.

use std::ops::ControlFlow;

use parlour::editor::{Command, Editor, Event};
use parlour::trainer::{Fault, Store};
use parlour::{Budget, Manuscript, Result};
use serde_json::json;

use super::commands::{HELP, parse};
use crate::args::{Call, budget};
use crate::console::Console;
use crate::typed::split_command;
use crate::unsaved::{Rescue, Work};
use crate::{interrupt, progress, words};

struct Desk<'a> {
    call: &'a Call<'a>,
    console: &'a mut Console,
    store: &'a mut Store,
    editor: Editor,
    game: &'static str,
    budget: Budget,
}

/// Lets a person work on a puzzle until they leave.
pub(crate) fn edit(
    call: &Call<'_>,
    console: &mut Console,
    store: &mut Store,
    editor: Editor,
) -> Result<()> {
    let budget = budget::for_one(call);
    let game = call.games.get(&editor.manuscript().puzzle.game)?.name();
    call.refuse_unread()?;
    console.say("Set up the position, then play each line. Type help for the commands.")?;
    let mut desk = Desk { call, console, store, editor, game, budget };
    desk.draw()?;
    desk.protected(Desk::converse)?;
    let id = desk.editor.manuscript().original.as_ref().map(|(id, _)| id);
    call.out.report(&json!({ "id": id }), String::new)
}

impl Desk<'_> {
    fn converse(&mut self) -> Result<ControlFlow<()>> {
        let Some(line) = self.console.ask("edit> ")? else {
            return self.leave();
        };
        let (word, rest) = split_command(&line);
        let done = match (word.as_str(), rest.to_lowercase().as_str()) {
            ("quit" | "exit", "") => return self.leave(),
            ("", _) => Ok(()),
            ("help" | "?", _) => self.help(),
            ("board", _) => self.draw(),
            ("lines", _) => self.list(),
            ("moves", _) => self.editor.session().and_then(|session| {
                self.console.say(words::wrapped(words::legal_moves(&*session), "  "))
            }),
            ("save", how) => self.save(how == "anyway"),
            _ => self.obey(&line),
        };
        self.console.tolerate(done).map(|_| ControlFlow::Continue(()))
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let (mut last, mut is_line_ended) = (None, false);
        for command in parse(&self.editor, line)? {
            is_line_ended = matches!(command, Command::EndLine(..));
            last = self.editor.handle(command)?.pop();
        }
        self.protect();
        if let Some(search) = self.editor.take_search() {
            let _spinner = progress::spinner(search.doing());
            let answer = search.run(&self.budget.clone().with_cancel(interrupt::listen()));
            last = self.editor.handle(Command::Answer(answer))?.pop();
        }
        match last {
            Some(Event::LinesChanged) if is_line_ended => {
                self.list().and(self.console.say("Back at the start."))
            }
            Some(Event::LinesChanged) => self.list(),
            Some(Event::Verified(audit)) => {
                let assumed = audit.assumed.iter().map(|goal| format!("assumed goal: {goal}"));
                let sound = audit.findings.is_empty().then(|| "The puzzle is sound.".to_owned());
                assumed.chain(audit.summary()).chain(sound).try_for_each(|it| self.console.say(it))
            }
            Some(_) => self.draw(),
            None => Ok(()),
        }
    }

    fn help(&self) -> Result<()> {
        self.console.say(words::glossary(HELP))?;
        match self.editor.view().pieces {
            [] => Ok(()),
            pieces => self.console.say(format_args!("The pieces are: {}.", pieces.join(", "))),
        }
    }

    fn draw(&self) -> Result<()> {
        let picture = self.console.out.picture(&self.editor.view().board.diagram);
        self.console.say(format_args!("\n{picture}\n"))
    }

    fn list(&self) -> Result<()> {
        self.console.say(words::lines(&self.editor))
    }

    fn save(&mut self, overrule: bool) -> Result<()> {
        let saved = self.store.save(&mut self.editor, overrule).map_err(|error| {
            let advice = format!("{error}, so nothing was saved. `save anyway` saves yours and keeps theirs as a draft");
            match error.cause_as() {
                Some(Fault::Changed(..)) => error.worded(advice),
                _ => error,
            }
        })?;
        let work = self.editor.manuscript();
        if let Some(theirs) = saved.overruled {
            let mut theirs = Manuscript::new(theirs);
            theirs.original.clone_from(&work.original);
            self.rescue(&theirs).keep();
        }
        let merged = saved.merged.join(" and ");
        let notes = [
            saved.removed.map(|id| format!("Someone else has removed puzzle {id} meanwhile.")),
            (!merged.is_empty()).then(|| {
                format!("Someone else has changed its {merged} meanwhile. Both changes are kept.")
            }),
            (!work.line.is_empty()).then(|| {
                "The line that you are playing is left out until you mark it right or wrong."
                    .to_owned()
            }),
            work.puzzle.solution().is_none().then(|| {
                "No line is marked right yet, so the solver will judge every move.".to_owned()
            }),
        ];
        notes.iter().flatten().try_for_each(|it| self.console.say(it))?;
        self.console.say(format_args!("Saved as puzzle {}.", saved.id))
    }

    fn rescue(&self, work: &Manuscript) -> Rescue {
        Rescue::new(self.call, self.game, work.to_ron(), "puzzle edit --draft")
    }
}

impl Work for Desk<'_> {
    const NOUN: &'static str = "puzzle";

    fn console(&mut self) -> &mut Console {
        self.console
    }

    fn unsaved(&self) -> Option<Rescue> {
        (!self.editor.is_saved()).then(|| self.rescue(self.editor.manuscript()))
    }

    fn save_to_leave(&mut self) -> Result<()> {
        self.save(false)
    }
}
