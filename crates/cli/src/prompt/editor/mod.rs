//! The puzzle editor: opening, saving and leaving.

mod commands;

use std::ops::ControlFlow;

use parlour::any::{AnyGame, AnySession};
use parlour::trainer::{PuzzleId, Store};
use parlour::{Draft, Options, Pack, Puzzle, Result};
use serde_json::json;

use crate::args::{Call, budget, fresh_seed};
use crate::console::Console;
use crate::typed::split_command;
use crate::unsaved::{Rescue, Work};

/// A puzzle being written.
struct Editor<'a> {
    call: &'a Call<'a>,
    console: &'a mut Console,
    store: &'a mut Store,
    game: &'a dyn AnyGame,
    id: Option<PuzzleId>,
    /// Its position is the last that the draft gave, since a draft may be impossible.
    puzzle: Puzzle,
    /// The board being set up, if the game has an editor of positions.
    draft: Option<Box<dyn Draft>>,
    /// The line being played.
    line: Option<Box<dyn AnySession>>,
    is_saved: bool,
}

/// Edits a stored puzzle.
pub(crate) fn edit(
    call: &Call<'_>,
    console: &mut Console,
    store: &mut Store,
    id: PuzzleId,
) -> Result<()> {
    let puzzle = store.puzzle(id)?;
    let game = call.games.get(&puzzle.game)?;
    let draft = game.edit(Some(&puzzle.position), &puzzle.options).ok();
    let (id, line) = (Some(id), None);
    Editor {
        call,
        console,
        store,
        game,
        id,
        puzzle,
        draft,
        line,
        is_saved: true,
    }
    .run()
}

/// Makes a puzzle from a position, or from an empty board.
pub(crate) fn compose(
    call: &Call<'_>,
    console: &mut Console,
    store: &mut Store,
    game: &dyn AnyGame,
    options: &Options,
    start: Option<&dyn AnySession>,
) -> Result<()> {
    let (mut puzzle, draft) = if let Some(start) = start {
        let puzzle = start.to_puzzle();
        let draft = game.edit(Some(&puzzle.position), &puzzle.options);
        (puzzle, draft.ok())
    } else {
        (
            game.start(options, fresh_seed())?.to_puzzle(),
            game.edit(None, options).ok(),
        )
    };
    // The learner is whoever is chosen to start.
    puzzle.side.clear();
    Editor {
        call,
        console,
        store,
        game,
        id: None,
        puzzle,
        draft,
        line: None,
        is_saved: true,
    }
    .run()
}

impl Editor<'_> {
    fn run(mut self) -> Result<()> {
        // These flags are obeyed later, by `verify`.
        budget::for_one(self.call);
        self.call.refuse_unread()?;
        self.console
            .say("Set up the position, then play each line. Type help for the commands.")?;
        self.draw()?;
        self.protected(Editor::converse)?;
        self.call
            .out
            .report(&json!({ "id": self.id.map(|id| id.0) }), String::new)
    }

    fn converse(&mut self) -> Result<ControlFlow<()>> {
        let Some(line) = self.console.ask("edit> ")? else {
            return self.leave();
        };
        let done = match split_command(&line) {
            (word, "") if word == "quit" || word == "exit" => return self.leave(),
            (word, rest) => self.obey(&word, rest, &line),
        };
        self.console
            .tolerate(done)
            .map(|_| ControlFlow::Continue(()))
    }

    fn save(&mut self) -> Result<()> {
        let starter = self.start()?.to_puzzle().side;
        if self.puzzle.side.is_empty() {
            self.puzzle.side = starter;
        }
        let id = match self.id {
            Some(id) => self.store.replace(id, &self.puzzle).map(|()| id),
            None => self.store.add(&self.puzzle),
        }?;
        (self.id, self.is_saved) = (Some(id), true);
        if self.puzzle.solution().is_none() {
            self.console
                .say("No line is marked right yet, so the solver will judge every move.")?;
        }
        self.console.say(format_args!("Saved as puzzle {id}."))
    }

    /// A session at the position that is set up, if it is a possible one.
    fn start(&self) -> Result<Box<dyn AnySession>> {
        self.draft
            .as_ref()
            .map(|draft| draft.position())
            .transpose()?;
        self.game
            .position(&self.puzzle.position, &self.puzzle.options)
    }

    fn draw(&self) -> Result<()> {
        let diagram = match (&self.line, &self.draft) {
            (Some(line), _) => line.diagram(true),
            (None, Some(draft)) => draft.diagram(),
            (None, None) => self.start()?.diagram(true),
        };
        self.console
            .say(format_args!("\n{}\n", self.console.out.picture(&diagram)))
    }
}

impl Work for Editor<'_> {
    const NOUN: &'static str = "puzzle";

    fn console(&mut self) -> &mut Console {
        self.console
    }

    fn unsaved(&self) -> Option<Rescue> {
        let ron = || Pack::new("", vec![self.puzzle.clone()]).to_ron();
        (!self.is_saved).then(|| Rescue::new(self.call, self.game.name(), ron(), "puzzle import"))
    }

    fn save_to_leave(&mut self) -> Result<()> {
        self.save()
    }
}
