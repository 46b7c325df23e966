//! Training: choosing puzzles, and recording how they go.

use std::time::SystemTime;

use parlour::any::AnyGame;
use parlour::text::one_line;
use parlour::trainer::{Entry, Fault, Grade, Profile, PuzzleId, Standing, Store};
use parlour::{Budget, Context, Error, Result};
use serde_json::json;

use super::exercise::Exercise;
use crate::args::{Call, budget, context, options};
use crate::console::Console;
use crate::typed::{puzzle_id, split_command};
use crate::words;

const HELP: &[(&str, &str)] = &[
    (
        "next",
        "takes the next puzzle; between puzzles, Enter does too",
    ),
    ("list", "lists the puzzles"),
    ("open ID", "takes one from the list"),
    ("MOVE", "plays it; `rules` shows how to type one"),
    (
        "moves, board",
        "lists the legal moves, or shows the position",
    ),
    ("hint", "gives a right move; the puzzle will come back"),
    ("retry", "starts the puzzle again"),
    ("solution", "shows the answer; the puzzle counts as missed"),
    ("quit", "leaves; your progress is always kept"),
];

/// The solver's time for a move that leaves the lines, unless `--time` or `--nodes` is given.
const ANSWER_SECONDS: u64 = 3;

/// One learner's sitting.
struct Sitting<'a> {
    console: &'a mut Console,
    game: &'a dyn AnyGame,
    store: Store,
    profile: Profile,
    standing: Standing,
    context: Context,
    budget: Budget,
    exercise: Option<Exercise>,
    seen: Vec<PuzzleId>,
    solved: u32,
    missed: u32,
}

pub(crate) fn train(call: &Call<'_>, console: &mut Console, game: &dyn AnyGame) -> Result<()> {
    let context = context(options::given(call, game), 0);
    let budget = budget::or_seconds(budget::for_one(call), ANSWER_SECONDS);
    let mut store = call.store()?;
    let profile = match call.value::<String>("profile") {
        Some(name) => Some(find_or_add(console, &mut store, &name)?),
        None => ask_profile(console, &mut store)?,
    };
    let Some(profile) = profile else {
        return Ok(());
    };
    let mut sitting = Sitting {
        standing: store.standing(&profile, game.name())?,
        context,
        budget,
        exercise: None,
        seen: Vec::new(),
        solved: 0,
        missed: 0,
        console,
        game,
        store,
        profile,
    };
    sitting.run()?;
    let Sitting {
        solved,
        missed,
        standing,
        profile,
        ..
    } = &sitting;
    let (name, level) = (profile.name(), standing.level);
    let tally = json!({ "profile": name, "solved": solved, "missed": missed, "level": level });
    call.out.report(&tally, || {
        format!(
            "Tally: {solved} solved, {missed} missed. {}",
            sitting.progress()
        )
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
            console
                .say(format_args!("Added {}.", profile.name()))
                .map(|()| profile)
        }
        found => found,
    }
}

impl Sitting<'_> {
    fn run(&mut self) -> Result<()> {
        self.console.say(self.progress())?;
        self.console
            .say("Press Enter for the next puzzle, or type list, help or quit.")?;
        loop {
            let going = self
                .exercise
                .as_ref()
                .filter(|exercise| exercise.is_going());
            let prompt = going.map_or("train> ".to_owned(), Exercise::prompt);
            let Some(line) = self.console.ask(&prompt)? else {
                return Ok(());
            };
            let (word, rest) = split_command(&line);
            let done = match (word.as_str(), going) {
                ("quit" | "exit", _) => return Ok(()),
                ("", Some(_)) => Ok(()),
                ("" | "next" | "skip", _) => self.next(),
                ("help" | "?", _) => self.console.say(words::glossary(HELP)),
                ("rules", _) => self.console.say(self.game.rules().trim_end()),
                ("list", _) => self.list(),
                ("open", _) => puzzle_id(rest).and_then(|id| self.open(id)),
                (_, None) if let Ok(id) = puzzle_id(&line) => self.open(id),
                _ => self.work(&line),
            };
            self.console.tolerate(done)?;
        }
    }

    fn next(&mut self) -> Result<()> {
        let (game, now) = (self.game.name(), SystemTime::now());
        let next = match self
            .store
            .next_puzzle(&self.profile, game, &self.seen, now)?
        {
            Some(id) => Some(id),
            None => {
                self.seen.clear();
                self.store.next_puzzle(&self.profile, game, &[], now)?
            }
        };
        let nothing = "You have solved every puzzle, and no review is due. Type list to pick one.";
        next.map_or(Ok(()), |id| self.open(id))?;
        if next.is_none() {
            self.console.say(nothing)
        } else {
            Ok(())
        }
    }

    fn open(&mut self, id: PuzzleId) -> Result<()> {
        let (puzzle, level) = (self.store.puzzle(id)?, self.standing.level);
        if puzzle.game == self.game.name() && puzzle.level > level {
            let opens = puzzle.level;
            return Err(Error::new(format!(
                "it opens at level {opens}, and you are at {level}"
            )));
        }
        self.seen.push(id);
        let attempt = self.game.attempt(&puzzle, &self.context)?;
        self.exercise
            .insert(Exercise::new(id, puzzle, attempt))
            .pose(self.console)
    }

    fn list(&self) -> Result<()> {
        let now = SystemTime::now();
        let row = |Entry {
                       listing,
                       is_open,
                       is_solved,
                       due,
                       ..
                   }: &Entry| {
            let state = match (is_open, is_solved, due) {
                (false, ..) => "locked",
                (_, true, Some(due)) if *due <= now => "review",
                (_, true, _) => "solved",
                (_, false, Some(_)) => "missed",
                (_, false, None) => "new",
            };
            let (id, level, title) = (listing.id, listing.level, one_line(&listing.title));
            format!("{id:>5}  level {level}  {state:6}  {title}")
        };
        let entries = self.store.entries(&self.profile, self.game.name())?;
        self.console
            .say(entries.iter().map(row).collect::<Vec<_>>().join("\n"))
    }

    /// Passes a line to the puzzle in hand, and records its grade if that ends the try.
    fn work(&mut self, line: &str) -> Result<()> {
        let no_puzzle = || Error::new("no puzzle is open: press Enter for the next, or type help");
        let exercise = self.exercise.as_mut().ok_or_else(no_puzzle)?;
        let Some(grade) = exercise.obey(self.console, line, &self.budget)? else {
            return Ok(());
        };
        *(if grade == Grade::Missed {
            &mut self.missed
        } else {
            &mut self.solved
        }) += 1;
        let before = self.standing.level;
        self.standing = self
            .store
            .record(&self.profile, exercise.id, grade, SystemTime::now())?;
        if self.standing.level > before {
            self.console.say(format_args!(
                "You have reached level {}!",
                self.standing.level
            ))?;
        }
        self.console.say(format_args!(
            "Tally: {} solved, {} missed.",
            self.solved, self.missed
        ))
    }

    fn progress(&self) -> String {
        let Standing {
            level,
            solved,
            puzzles,
            to_next_level,
            ..
        } = self.standing;
        let (name, game) = (self.profile.name(), self.game.title());
        let ahead = match to_next_level {
            0 => String::new(),
            more => format!("; {more} more for the next level"),
        };
        format!("{name} is at level {level} in {game}, with {solved} of {puzzles} solved{ahead}.")
    }
}
