//! Showing a game and its events as text.

use std::time::Duration;

use parlour::any::{AnyGame, AnySession};
use parlour::play::{Event, Phase, Play};
use parlour::{Result, phrases};

use crate::args::Call;
use crate::console::Console;
use crate::output::Output;
use crate::{interrupt, words};

/// The time for a person to see a move that they did not make.
pub(super) const MOVE_PAUSE: Duration = Duration::from_millis(400);

/// A loaded game's moves are shown faster if they would take longer than this.
const LONGEST_REPLAY: Duration = Duration::from_secs(15);

pub(super) const MARKING_HELP: &str =
    "Type points to mark their groups dead or alive, undo to play on, or done to score.";

pub(super) struct Screen {
    out: Output,
    /// Whether hidden cards are shown.
    is_open: bool,
}

impl Screen {
    pub(super) fn new(call: &Call<'_>) -> Screen {
        Screen { out: call.out, is_open: call.flag("open") }
    }

    /// The flag that gives another run this screen.
    pub(super) fn flag(&self) -> Option<String> {
        self.is_open.then(|| "--open".to_owned())
    }

    pub(super) fn open(
        &self,
        console: &Console,
        game: &dyn AnyGame,
        play: &Play,
        is_loaded: bool,
    ) -> Result<()> {
        let (session, title) = (play.session(), words::capitalised(game.title()));
        let seed = session.seed().map(|seed| format!(", seed {seed}"));
        let help = play.has_person().then_some(" Type a move, or help.");
        let (seed, help) = (seed.unwrap_or_default(), help.unwrap_or_default());
        self.out.say(format_args!("{title}{seed}.{help}"))?;
        if is_loaded {
            self.replay(console, session)?;
        }
        self.draw(session)?;
        if play.phase() == Phase::Over {
            self.out.say(phrases::status(session))?;
        }
        Ok(())
    }

    /// Shows the moves that led here. Ctrl-C skips the rest.
    fn replay(&self, console: &Console, session: &dyn AnySession) -> Result<()> {
        let (count, mut shown, cancel) = (session.plies(), session.fork(), interrupt::listen());
        let share = LONGEST_REPLAY / u32::try_from(count.max(1)).unwrap_or(u32::MAX);
        shown.rewind();
        for plies in 0..count {
            let Some(mv) = shown.next_move().filter(|_| !cancel.is_cancelled()) else {
                break;
            };
            self.draw(&*shown)?;
            console.pause(MOVE_PAUSE.min(share), &cancel);
            self.out.say(phrases::announcement(&*shown, plies, &mv)?)?;
            shown.redo();
        }
        Ok(())
    }

    pub(super) fn show(&self, play: &Play, events: &[Event]) -> Result<()> {
        let changes_board = |event: &Event| matches!(event, Event::Moved(_) | Event::Stepped);
        let last_change = events.iter().rposition(changes_board);
        for (index, event) in events.iter().enumerate() {
            self.tell(play, event)?;
            if last_change == Some(index) {
                self.draw(play.session())?;
            }
        }
        Ok(())
    }

    fn tell(&self, play: &Play, event: &Event) -> Result<()> {
        let (out, session) = (self.out, play.session());
        match event {
            Event::Moved(moved) => out.say(&moved.announcement),
            Event::Finishing => out.say("The rest plays itself."),
            Event::Hint(Some(hint)) => {
                out.say(words::prose(&format!("Hint: {}: {}", hint.shown, hint.reason)))
            }
            Event::Stuck(side) if !phrases::is_solitaire(session) => {
                let name = phrases::side(session, *side);
                out.say(format_args!("{name} is stuck: no move seems to help."))
            }
            Event::Hint(None) | Event::Stuck(_) => out.say("No move seems to help."),
            Event::Solved(solved) => {
                out.say(words::prose(&solved.summary))?;
                let mut facts = solved.facts.iter();
                facts.try_for_each(|(name, fact)| out.say(format_args!("  {name}: {fact}")))
            }
            Event::Paused => out.say("Paused. Press Enter to go on, or type help."),
            Event::Endless => out.say("The game is left unfinished: it seems to have no end."),
            Event::Marked(dead) => {
                self.show_dead(session, dead)?;
                let help = (play.phase() == Phase::Marking).then_some(MARKING_HELP);
                help.map_or(Ok(()), |help| out.say(help))
            }
            Event::Ended(summary) => out.say(summary),
            _ => Ok(()),
        }
    }

    /// The board, and what the record says of it.
    pub(super) fn draw(&self, session: &dyn AnySession) -> Result<()> {
        let picture = self.out.picture(&session.diagram(self.is_open));
        self.out.say(format_args!("\n{picture}\n"))?;
        match session.notes().comment.trim() {
            "" => Ok(()),
            comment => self.out.say(words::prose(comment)),
        }
    }

    pub(super) fn show_dead(&self, session: &dyn AnySession, dead: &[String]) -> Result<()> {
        if dead.is_empty() {
            return self.out.say("No stone is marked dead.");
        }
        let picture = self.out.picture(&session.diagram(self.is_open));
        let dead = words::prose(&format!("Marked dead: {}", dead.join(" ")));
        self.out.say(format_args!("\n{picture}\n\n{dead}"))
    }

    pub(super) fn list_moves(&self, play: &Play) -> Result<()> {
        let mut entries: Vec<String> = Vec::new();
        for played in play.view().history {
            // Where the game numbers moves in pairs, a reply follows its move without a number.
            match entries.last_mut().filter(|_| played.number.ends_with("...")) {
                Some(pair) => *pair = format!("{pair} {}", played.shown),
                None => entries.push(format!("{} {}", played.number, played.shown)),
            }
        }
        match entries[..] {
            [] => self.out.say("No move has been played."),
            _ => self.out.say(words::wrapped(entries, "  ")),
        }
    }
}
