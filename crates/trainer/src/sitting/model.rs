//! The rules of a sitting.

use std::time::SystemTime;

use parlour_app::Search;
use parlour_app::exercise::{self, Exercise, Grade};
use parlour_core::text::excerpt;
use parlour_core::{Error, Result, mix};
use parlour_kit::{Context, Progress};

use super::messages::{Command, Event, View};
use super::timed_run::TimedRun;
use crate::listing::{Listing, PuzzleId, Selection};
use crate::progression::{Course, Entry, RUN_LENGTH, Standing, Tally};
use crate::store::{Profile, Store};

/// The puzzle in hand.
struct InHand {
    listing: Listing,
    is_varied: bool,
    exercise: Exercise,
}

/// One learner training in one game.
///
/// It is handed the store and the time with each command, so that many can share one store. It
/// never blocks: run any [search](Sitting::take_search) that it asks for, and hand the answer to
/// the [exercise](Command::Exercise).
pub struct Sitting {
    profile: Profile,
    game: &'static str,
    context: Context,
    selection: Selection,
    standing: Standing,
    in_hand: Option<InHand>,
    run: Option<TimedRun>,
    /// The puzzles taken so far, which come again only when there are no others.
    seen: Vec<PuzzleId>,
    solved: u32,
    missed: u32,
}

impl Sitting {
    /// Begins a sitting. The context gives the display options, and seeds how puzzles are varied.
    ///
    /// # Errors
    /// There is no such game, or the store cannot be read.
    pub fn new(store: &Store, profile: Profile, game: &str, context: Context) -> Result<Sitting> {
        let game = store.games.get(game)?.name();
        Ok(Sitting {
            standing: store.standing(&profile, game)?,
            selection: Selection::default(),
            in_hand: None,
            run: None,
            seen: Vec::new(),
            solved: 0,
            missed: 0,
            profile,
            game,
            context,
        })
    }

    /// Who is training.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The try at the puzzle in hand.
    pub fn exercise(&self) -> Option<&Exercise> {
        self.in_hand.as_ref().map(|it| &it.exercise)
    }

    /// The search for the host to run, if one is wanted.
    pub fn take_search(&mut self) -> Option<Search> {
        self.in_hand.as_mut()?.exercise.take_search()
    }

    /// What to draw. The learner's lists and record are in their [course](Store::course).
    pub fn view(&self, now: SystemTime) -> View {
        let listing = self.in_hand.as_ref().map(|it| match self.is_trying() {
            true => Listing { themes: Vec::new(), ..it.listing.clone() },
            false => it.listing.clone(),
        });
        View {
            profile: self.profile.name().to_owned(),
            game: self.game,
            standing: self.standing,
            selection: self.selection.clone(),
            solved: self.solved,
            missed: self.missed,
            listing,
            is_varied: self.in_hand.as_ref().is_some_and(|it| it.is_varied),
            exercise: self.exercise().map(Exercise::view),
            run: self.run.as_ref().map(|run| run.view(now)),
        }
    }

    /// Obeys a command.
    ///
    /// # Errors
    /// It cannot be done, in words for the learner, or the store fails.
    pub fn handle(
        &mut self,
        store: &mut Store,
        command: Command,
        now: SystemTime,
    ) -> Result<Vec<Event>> {
        match command {
            Command::Exercise(command) => self.work(store, command, now),
            Command::Next if self.run.is_some() => self.next_in_run(store, now),
            Command::Next => self.next(store, now),
            Command::Open(id) => {
                let is_due = self.course(store)?.entry(id).is_some_and(|it| it.is_due(now));
                self.open(store, id, |_| is_due).inspect(|_| self.run = None)
            }
            Command::Select(selection) => {
                check(&self.course(store)?, &selection)?;
                (self.selection, self.run) = (selection, None);
                Ok(Vec::new())
            }
            Command::StartRun => {
                let course = self.course(store)?;
                let puzzles = course.run(&self.selection);
                if puzzles.is_empty() {
                    return Ok(vec![self.nothing_left(&course)]);
                }
                (self.run, self.in_hand) = (Some(TimedRun::new(puzzles, now)), None);
                self.next_in_run(store, now)
            }
        }
    }

    /// A teacher, or another sitting, may have changed it since it was last read.
    fn course(&mut self, store: &Store) -> Result<Course> {
        let course = store.course(&self.profile, self.game)?;
        self.standing = course.standing();
        Ok(course)
    }

    fn is_trying(&self) -> bool {
        let progress = self.exercise().map(Exercise::progress);
        matches!(progress, Some(Progress::Opening | Progress::Going))
    }

    fn next(&mut self, store: &Store, now: SystemTime) -> Result<Vec<Event>> {
        let course = self.course(store)?;
        // A review that falls due in a long sitting has been seen, and comes back all the same.
        let in_hand = self.in_hand.as_ref().map(|it| it.listing.id);
        let is_back = |id| course.entry(id).is_some_and(|it| it.is_due(now));
        if !self.is_trying() {
            self.seen.retain(|&id| Some(id) == in_hand || !is_back(id));
        }
        let next = course.next(&self.selection, &self.seen, now).or_else(|| {
            self.seen.clear();
            course.next(&self.selection, &[], now)
        });
        match next {
            Some(id) => self.open(store, id, has_been_tried),
            None => Ok(vec![self.nothing_left(&course)]),
        }
    }

    fn next_in_run(&mut self, store: &mut Store, now: SystemTime) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        if self.is_trying() {
            events = self.record(store, Grade::Missed, now)?;
        }
        self.in_hand = None;
        match self.run.as_mut().map(TimedRun::take_next) {
            Some(Some(id)) => events.extend(self.open(store, id, has_been_tried)?),
            _ => self.run = None,
        }
        Ok(events)
    }

    fn open(
        &mut self,
        store: &Store,
        id: PuzzleId,
        is_back: impl Fn(&Entry) -> bool,
    ) -> Result<Vec<Event>> {
        let (game, stored) = (store.games.get(self.game)?, store.puzzle(id)?);
        let course = self.course(store)?;
        let other =
            || Error::new(format!("this is a puzzle of {}, not of {}", stored.game, self.game));
        let entry = course.entry(id).ok_or_else(other)?;
        if !entry.is_open {
            let (opens, level) = (stored.level, self.standing.level);
            return Err(Error::new(format!("it opens at level {opens}, and you are at {level}")));
        }
        self.seen.push(id);
        let seed = mix(self.context.seed ^ mix(id.0 as u64) ^ u64::from(self.standing.attempts));
        // A puzzle whose image is not sound is still worth setting as it is.
        let varied = is_back(entry).then(|| game.vary(&stored, seed).ok()).flatten();
        let puzzle = varied.as_ref().unwrap_or(&stored);
        let exercise = Exercise::new(game, puzzle, &self.context)?;
        let is_posed = exercise.progress() == Progress::Going;
        self.in_hand = Some(InHand {
            listing: entry.listing.clone(),
            is_varied: puzzle.position != stored.position,
            exercise,
        });
        Ok(Vec::from_iter(is_posed.then_some(Event::Exercise(exercise::Event::Posed))))
    }

    fn work(
        &mut self,
        store: &mut Store,
        command: exercise::Command,
        now: SystemTime,
    ) -> Result<Vec<Event>> {
        use exercise::Command::{Hint, Retry};
        if self.run.is_some() && matches!(command, Hint | Retry) {
            return Err(Error::new("a run has no hints and no second tries"));
        }
        let in_hand = self.in_hand.as_mut().ok_or_else(|| Error::new("no puzzle is open"))?;
        let mut events = Vec::new();
        for event in in_hand.exercise.handle(command)? {
            match event {
                exercise::Event::Graded(grade) => events.extend(self.record(store, grade, now)?),
                event => events.push(Event::Exercise(event)),
            }
        }
        Ok(events)
    }

    fn record(&mut self, store: &mut Store, grade: Grade, now: SystemTime) -> Result<Vec<Event>> {
        let Some(id) = self.in_hand.as_ref().map(|it| it.listing.id) else {
            return Ok(Vec::new());
        };
        let (before, is_solved) = (self.standing, grade != Grade::Missed);
        self.standing = store.record(&self.profile, id, grade, now)?;
        *(if is_solved { &mut self.solved } else { &mut self.missed }) += 1;
        let level = self.standing.level;
        let mut events =
            Vec::from_iter((level > before.level).then_some(Event::LevelReached(level)));
        let rating_change = i32::from(self.standing.rating) - i32::from(before.rating);
        events.push(Event::Recorded { grade, rating_change });
        if let Some(ended) = self.run.take_if(|run| run.score(is_solved)) {
            let (run, best) = (ended.view(now).run, store.best_run(&self.profile, self.game)?);
            if run.puzzles as usize == RUN_LENGTH {
                store.record_run(&self.profile, self.game, run, now)?;
            }
            events.push(Event::RunEnded { run, best });
        }
        Ok(events)
    }

    fn nothing_left(&self, course: &Course) -> Event {
        let entries = course.entries().iter();
        let selected: Vec<_> = entries.filter(|it| self.selection.holds(&it.listing)).collect();
        let here = if self.selection == Selection::default() { "" } else { " here" };
        Event::NothingLeft(match selected.iter().find(|it| !it.is_open && !it.is_solved) {
            _ if selected.is_empty() => format!("There are no puzzles{here}."),
            Some(locked) => format!(
                "The next puzzles{here} open at level {}, and you are at {}.",
                locked.listing.level, self.standing.level
            ),
            None => format!("You have solved every puzzle{here}, and no review is due."),
        })
    }
}

fn has_been_tried(entry: &Entry) -> bool {
    entry.first_grade.is_some()
}

/// Refuses a selection that holds nothing, and says what there is to choose from.
fn check(course: &Course, selection: &Selection) -> Result<()> {
    let is_empty =
        |selection: &Selection| !course.entries().iter().any(|it| selection.holds(&it.listing));
    let unknown = |kind: &str, name: &str, known: Vec<Tally>| {
        let known: Vec<_> = known.iter().map(|it| excerpt(&it.name)).collect();
        let choice = if known.is_empty() {
            String::new()
        } else {
            format!("; choose from {}", known.join(", "))
        };
        Err(Error::new(format!("there is no {kind} \"{}\"{choice}", excerpt(name))))
    };
    let only_collection =
        Selection { collection: selection.collection.clone(), ..Selection::default() };
    let only_theme = Selection { theme: selection.theme.clone(), ..Selection::default() };
    match (&selection.collection, &selection.theme) {
        (Some(name), _) if is_empty(&only_collection) => {
            unknown("collection", name, course.collections())
        }
        (_, Some(name)) if is_empty(&only_theme) => unknown("theme", name, course.themes()),
        _ => Ok(()),
    }
}
