//! The trainer's prompt: a view of a [`Sitting`].

use std::time::SystemTime;

use parlour::any::AnyGame;
use parlour::exercise::{self, Exercise};
use parlour::text::one_line;
use parlour::trainer::sitting::{Command, Event, Sitting};
use parlour::trainer::{Course, Entry, Fault, Listing, Profile, Selection, Store, Tally};
use parlour::{Budget, Error, Progress, Result};
use serde_json::json;

use super::exercise::{draw, pose, tell};
use crate::args::{Call, budget, context, options};
use crate::console::Console;
use crate::record_card::{self, RecordCard};
use crate::typed::{puzzle_id, split_command};
use crate::{interrupt, progress, selection, words};

const HELP: &[(&str, &str)] = &[
    ("next", "takes the next puzzle; between puzzles, Enter does too"),
    ("list, open ID", "lists the puzzles, or takes one"),
    ("collection, theme", "lists them"),
    ("collection, theme NAME", "trains on that one; `all` goes back"),
    ("run", "starts a timed run of ten"),
    ("progress", "shows your rating, record and weak themes"),
    ("MOVE", "plays it; `rules` shows how to type one"),
    ("moves, board", "lists the legal moves, or shows the position"),
    ("hint", "gives the idea, then the place, then the move"),
    ("retry", "starts the puzzle again"),
    ("solution", "shows the answer; the puzzle counts as missed"),
    ("quit", "leaves; your progress is always kept"),
];

struct Trainer<'a> {
    console: &'a mut Console,
    game: &'a dyn AnyGame,
    store: Store,
    sitting: Sitting,
    budget: Budget,
}

pub(crate) fn train(call: &Call<'_>, console: &mut Console, game: &dyn AnyGame) -> Result<()> {
    let context = context(options::given(call, game), call.seed_or_fresh());
    let (budget, selection) = (budget::for_one(call), selection::given(call));
    let (name, is_run) = (call.value::<String>("profile"), call.flag("run"));
    call.refuse_unread()?;
    let mut store = call.store()?;
    let profile = match name {
        Some(name) => Some(find_or_add(console, &mut store, &name)?),
        None => ask_profile(console, &mut store)?,
    };
    let Some(profile) = profile else {
        return Ok(());
    };
    let sitting = Sitting::new(&store, profile, game.name(), context)?;
    let mut trainer = Trainer { console, game, store, sitting, budget };
    trainer.send(Command::Select(selection))?;
    trainer.console.say(trainer.standing())?;
    match is_run {
        true => trainer.send(Command::StartRun)?,
        false => {
            trainer.console.say("Press Enter for the next puzzle, or type list, help or quit.")?
        }
    }
    trainer.converse()?;
    let view = trainer.sitting.view(SystemTime::now());
    let (solved, missed, standing) = (view.solved, view.missed, view.standing);
    let tally = json!({
        "profile": view.profile, "solved": solved, "missed": missed,
        "level": standing.level, "rating": standing.rating,
    });
    call.out.report(&tally, || {
        format!("Tally: {solved} solved, {missed} missed. {}", trainer.standing())
    })
}

fn ask_profile(console: &mut Console, store: &mut Store) -> Result<Option<Profile>> {
    let profiles = store.profiles()?;
    if !profiles.is_empty() {
        let names: Vec<_> = profiles.iter().map(Profile::name).collect();
        console.say(words::prose(&format!("Profiles: {}", names.join(", "))))?;
    }
    while let Some(name) = console.ask("Who is training? A new name makes a profile> ")? {
        if name.eq_ignore_ascii_case("quit") {
            break;
        }
        if let Some(profile) = console.tolerate(find_or_add(console, store, &name))? {
            return Ok(Some(profile));
        }
    }
    Ok(None)
}

fn find_or_add(console: &Console, store: &mut Store, name: &str) -> Result<Profile> {
    match store.profile(name) {
        Err(error) if matches!(error.cause_as(), Some(Fault::NoProfile(_))) => {
            let profile = store.add_profile(name)?;
            console.say(format_args!("Added {}.", profile.name())).map(|()| profile)
        }
        found => found,
    }
}

impl Trainer<'_> {
    fn converse(&mut self) -> Result<()> {
        loop {
            let going = self.going().map(|it| words::prompt(&*it.session()));
            let Some(line) = self.console.ask(going.as_deref().unwrap_or("train> "))? else {
                return Ok(());
            };
            if ["quit", "exit"].contains(&split_command(&line).0.as_str()) {
                return Ok(());
            }
            let done = self.obey(&line);
            self.console.tolerate(done)?;
        }
    }

    fn going(&self) -> Option<&Exercise> {
        self.sitting.exercise().filter(|it| it.progress() == Progress::Going)
    }

    fn in_hand(&self) -> Result<&Exercise> {
        let none = || Error::new("no puzzle is open: press Enter for the next, or type help");
        self.sitting.exercise().ok_or_else(none)
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let ((word, rest), is_going) = (split_command(line), self.going().is_some());
        let mut selection = Selection::default();
        let said = match (word.as_str(), rest) {
            ("", _) if is_going => return Ok(()),
            ("" | "next" | "skip", _) => return self.send(Command::Next),
            ("open", id) => return self.send(Command::Open(puzzle_id(id)?)),
            ("run", "") => return self.send(Command::StartRun),
            ("help" | "?", _) => words::glossary(HELP),
            ("rules", _) => self.game.rules().trim_end().to_owned(),
            ("list", _) => self.list()?,
            ("progress", _) => {
                RecordCard::of(&self.store, self.sitting.profile(), self.game)?.to_text()
            }
            ("collection" | "collections", "") => listed(&self.course()?.collections()),
            ("theme" | "themes", "") => listed(&self.course()?.themes()),
            ("collection" | "theme" | "all", name) => {
                selection.collection = (word == "collection").then(|| name.to_owned());
                selection.theme = (word == "theme").then(|| name.to_owned());
                self.send(Command::Select(selection))?;
                return self.send(Command::Next);
            }
            ("board", "") => return draw(self.console, &self.in_hand()?.view().board.diagram),
            ("moves", "") => words::wrapped(words::legal_moves(&*self.in_hand()?.session()), "  "),
            _ if !is_going && let Ok(id) = puzzle_id(line) => return self.send(Command::Open(id)),
            _ => return self.work(line),
        };
        self.console.say(said)
    }

    fn work(&mut self, line: &str) -> Result<()> {
        let is_going = self.in_hand()?.progress() == Progress::Going;
        self.send(Command::Exercise(match line.to_lowercase().as_str() {
            "retry" | "undo" => exercise::Command::Retry,
            "solution" => exercise::Command::Reveal,
            _ if !is_going => {
                return Err(Error::new("this try is over: type retry, solution or next"));
            }
            "hint" => exercise::Command::Hint,
            _ => exercise::Command::Type(line.to_owned()),
        }))?;
        if self.going().is_some() {
            Ok(())
        } else if self.sitting.view(SystemTime::now()).run.is_some() {
            self.send(Command::Next)
        } else if self.in_hand()?.progress() == Progress::Solved {
            self.close("Press Enter for the next puzzle.")
        } else if line.eq_ignore_ascii_case("solution") {
            self.close("Type retry or next.")
        } else {
            self.console.say("Type retry, solution or next.")
        }
    }

    /// Once the answer is known, its themes give nothing away.
    fn close(&self, advice: &str) -> Result<()> {
        let listing = self.sitting.view(SystemTime::now()).listing.unwrap_or_default();
        words::themes(&listing.themes).map_or(Ok(()), |it| self.console.say(it))?;
        self.console.say(advice)
    }

    /// Gives the sitting a command, runs the searches that it asks for, and tells what happens.
    fn send(&mut self, mut command: Command) -> Result<()> {
        loop {
            let events = self.sitting.handle(&mut self.store, command, SystemTime::now())?;
            for (index, event) in events.iter().enumerate() {
                self.tell(event, events.get(index + 1))?;
            }
            let Some(search) = self.sitting.take_search() else {
                return Ok(());
            };
            let _spinner = progress::spinner(search.doing());
            let answer = search.run(&self.budget.clone().with_cancel(interrupt::listen()));
            command = Command::Exercise(exercise::Command::Answer(answer));
        }
    }

    fn tell(&self, event: &Event, next: Option<&Event>) -> Result<()> {
        let view = || self.sitting.view(SystemTime::now());
        self.console.say(match event {
            Event::Exercise(exercise::Event::Posed) => {
                let view = view();
                if let Some(run) = view.run {
                    let (number, so_far) = (run.number, record_card::run(run.run));
                    self.console.say(format_args!("\nRun, puzzle {number}. So far: {so_far}."))?;
                }
                return pose(self.console, view.listing.unwrap_or_default().id, self.in_hand()?);
            }
            Event::Exercise(event) => {
                let is_move_next =
                    matches!(next, Some(Event::Exercise(exercise::Event::Moved { .. })));
                return tell(self.console, event, is_move_next);
            }
            Event::LevelReached(level) => format!("You have reached level {level}!"),
            Event::Recorded { rating_change, .. } => {
                let view = view();
                let rating = match rating_change {
                    0 => String::new(),
                    change => format!(" Rating: {} ({change:+}).", view.standing.rating),
                };
                format!("Tally: {} solved, {} missed.{rating}", view.solved, view.missed)
            }
            Event::NothingLeft(why) => format!("{why} Type list to pick one."),
            Event::RunEnded { run, best } => {
                let compared = match best {
                    Some(best) if run.beats(best) => " That is your best.".to_owned(),
                    Some(best) => format!(" Your best is {}.", record_card::run(*best)),
                    None => String::new(),
                };
                format!("The run is over: {}.{compared}", record_card::run(*run))
            }
            _ => return Ok(()),
        })
    }

    fn course(&self) -> Result<Course> {
        self.store.course(self.sitting.profile(), self.game.name())
    }

    fn list(&self) -> Result<String> {
        let now = SystemTime::now();
        let (course, selection) = (self.course()?, self.sitting.view(now).selection);
        let row = |entry: &Entry| {
            let Listing { id, level, rating, title, .. } = &entry.listing;
            format!(
                "{id:>5}  level {level}  {rating:>4}  {:6}  {}",
                entry.state(now),
                one_line(title)
            )
        };
        let entries = course.entries().iter().filter(|it| selection.holds(&it.listing));
        Ok(entries.map(row).collect::<Vec<_>>().join("\n"))
    }

    fn standing(&self) -> String {
        let view = self.sitting.view(SystemTime::now());
        record_card::standing(&view.profile, self.game.title(), view.standing)
    }
}

fn listed(tallies: &[Tally]) -> String {
    match tallies {
        [] => "There are none.".to_owned(),
        _ => record_card::tallies(tallies),
    }
}
