//! The model's host: it runs the searches, shows the events and keeps the game.

use parlour::any::{AnyAnalyser, AnyGame};
use parlour::play::{Command, Play};
use parlour::{Budget, Result, Search};

use super::file::GameFile;
use super::screen::{MOVE_PAUSE, Screen};
use crate::args::Call;
use crate::console::Console;
use crate::unsaved::{Rescue, Work};
use crate::{analysis, interrupt, progress};

pub(super) struct Table<'a> {
    pub(super) call: &'a Call<'a>,
    pub(super) console: &'a mut Console,
    pub(super) game: &'a dyn AnyGame,
    pub(super) play: Play,
    pub(super) screen: Screen,
    pub(super) file: GameFile,
    pub(super) budget: Budget,
    /// The flags that make the game look as it does.
    pub(super) flags: Vec<String>,
}

impl Table<'_> {
    pub(super) fn send(&mut self, command: Command) -> Result<()> {
        let events = self.play.handle(command)?;
        self.screen.show(&self.play, &events)
    }

    /// Runs a search until it ends or the person presses Ctrl-C.
    pub(super) fn run(&mut self, search: Search) -> Result<()> {
        let cancel = interrupt::listen();
        if !self.play.has_person() {
            self.console.pause(MOVE_PAUSE, &cancel);
        }
        let spinner = progress::spinner(search.doing());
        let answer = search.run(&self.budget.clone().with_cancel(cancel));
        drop(spinner);
        self.send(Command::Answer(answer))
    }

    pub(super) fn analyse(&mut self, top: usize) -> Result<()> {
        let (mut analyser, budget) = self.analyser()?;
        let session = self.play.session();
        let ranking = analysis::rank(&mut *analyser, session, top, &budget)?;
        self.console.say(analysis::ranking_text(&ranking, session))
    }

    pub(super) fn review(&mut self) -> Result<()> {
        let (analyser, budget) = self.analyser()?;
        let session = self.play.session();
        let report = analysis::review(analyser, session, &budget)?;
        self.console.say(analysis::review_text(&report, session)?)
    }

    fn analyser(&mut self) -> Result<(Box<dyn AnyAnalyser>, Budget)> {
        let budget = self.budget.clone().with_cancel(interrupt::listen());
        let lent = self.play.analyser(&budget)?;
        analysis::admit_peeking(self.console.out, self.game).map(|()| lent)
    }

    /// Whether there is anyone to read commands from.
    pub(super) fn is_attended(&self) -> bool {
        self.play.has_person() || self.console.is_terminal()
    }

    pub(super) fn save(&mut self, typed: &str) -> Result<()> {
        self.file.save(self.call, self.console, &mut self.play, typed)
    }
}

impl Work for Table<'_> {
    const NOUN: &'static str = "game";

    fn console(&mut self) -> &mut Console {
        self.console
    }

    fn unsaved(&self) -> Option<Rescue> {
        let ron = self.play.is_unsaved().then(|| self.play.to_save().to_ron())?;
        let rescue = Rescue::new(self.call, self.game.name(), ron, "resume");
        Some(rescue.with_flags(self.flags.clone()))
    }

    fn save_to_leave(&mut self) -> Result<()> {
        let typed = self.console.ask("File: ")?;
        typed.map_or(Ok(()), |typed| self.save(&typed))
    }
}
