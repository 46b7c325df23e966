//! The rules of solving one puzzle.

use std::time::Duration;

use parlour_core::{Budget, Error, Result};
use parlour_diagram::Board;
use parlour_kit::{Comment, Context, Grounds, Progress, Puzzle, Response};

use super::hints::{Hint, HintStep, hint};
use super::messages::{Command, Event, Grade, View};
use crate::any::{AnyAttempt, AnyGame, AnySession};
use crate::phrases::announcement;
use crate::search::{Pending, Search};

/// The time for a search whose budget limits nothing.
const DEFAULT_TIME: Duration = Duration::from_secs(3);

/// What a search did to a copy of the attempt.
enum Found {
    Opened,
    Played(Result<Response<String>>),
    Way(Option<Vec<String>>),
    Refuted,
    Revealed(Option<Comment>),
}

/// The most that the learner has been told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Help {
    None,
    Hint,
    Solution,
}

/// A learner's tries at one puzzle of any game.
///
/// It never blocks. After it is made, and after each command, run any [search](Self::take_search)
/// that it asks for and hand the answer back. What the puzzle lists needs none.
///
/// ```
/// use parlour_app::any::Games;
/// use parlour_app::exercise::{Command, Event, Exercise, Grade};
/// use parlour_kit::{Context, Kit, Line, Puzzle};
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../kit/tests/kit/nim.rs")); }
/// # use nim::*;
///
/// let games = Games::new().with(Kit::<Nim>::new());
/// let mut puzzle = Puzzle::new::<Nim>(&nim(6));
/// puzzle.lines.push(Line::right(vec!["2".into()], "That leaves four."));
/// let mut exercise = Exercise::new(games.get("nim")?, &puzzle, &Context::default())?;
/// let events = exercise.handle(Command::Play("2".into()))?;
/// assert_eq!(events.last(), Some(&Event::Graded(Grade::Solved)));
/// # Ok::<(), parlour_core::Error>(())
/// ```
pub struct Exercise {
    attempt: Box<dyn AnyAttempt>,
    pending: Pending<(Box<dyn AnyAttempt>, Found)>,
    help: Help,
    hints: Vec<Hint>,
    comments: Vec<Comment>,
    verdict: Option<&'static str>,
}

impl Exercise {
    /// Sets a puzzle. The context gives the display options, and the solver's cache.
    ///
    /// # Errors
    /// The puzzle does not pass its [check](Puzzle::check), or its terms are bad.
    pub fn new(game: &dyn AnyGame, puzzle: &Puzzle, context: &Context) -> Result<Exercise> {
        let mut exercise = Exercise {
            attempt: game.attempt(puzzle, context)?,
            pending: Pending::new(),
            help: Help::None,
            hints: Vec::new(),
            comments: Vec::new(),
            verdict: None,
        };
        exercise.pose();
        Ok(exercise)
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        self.attempt.puzzle()
    }

    /// A copy of the game so far.
    pub fn session(&self) -> Box<dyn AnySession> {
        self.attempt.session()
    }

    /// How the try stands.
    pub fn progress(&self) -> Progress {
        self.attempt.progress()
    }

    /// The search for the host to run, if one is wanted.
    pub fn take_search(&mut self) -> Option<Search> {
        self.pending.take_search()
    }

    /// What to draw.
    pub fn view(&self) -> View {
        let (puzzle, session) = (self.puzzle(), self.session());
        let mut board = self.board(&*session, true);
        if self.progress() != Progress::Going || self.pending.doing().is_some() {
            board = Board::new(board.diagram, Vec::new());
        }
        View {
            board,
            title: puzzle.title.clone(),
            author: puzzle.author.clone(),
            level: puzzle.level,
            goal: puzzle.goal.clone(),
            introduction: puzzle.comment.clone(),
            learner: session.side_name(self.attempt.learner()),
            progress: self.progress(),
            comments: self.comments.clone(),
            verdict: self.verdict,
            hints: self.hints.clone(),
            doing: self.pending.doing(),
        }
    }

    /// Obeys a command.
    ///
    /// # Errors
    /// It cannot be done, in words for the learner. That never counts against them.
    pub fn handle(&mut self, command: Command) -> Result<Vec<Event>> {
        match command {
            Command::Answer(answer) => {
                let was_cancelled = answer.was_cancelled();
                let found = self.pending.accept(answer);
                found.map_or(Ok(Vec::new()), |(attempt, found)| match found {
                    Found::Played(_) if was_cancelled => {
                        Err(Error::new("the move was not judged, and is taken back"))
                    }
                    found => self.adopt(attempt, found),
                })
            }
            Command::Retry if self.pending.doing() != Some("judging") => {
                self.attempt.restart();
                Ok(self.pose())
            }
            Command::Reveal if self.pending.doing() != Some("judging") => {
                let is_listed = self.puzzle().solution().is_some();
                self.work(!is_listed, "solving", |it, budget| Found::Revealed(it.reveal(budget)))
            }
            _ if matches!(self.progress(), Progress::Solved | Progress::Failed) => {
                Err(Error::new("this try is over"))
            }
            _ if self.pending.doing().is_some() => Err(Error::new("wait for the answer first")),
            Command::Play(mv) => self.play(mv),
            Command::Type(typed) => self.play(self.session().read_move(&typed)?),
            Command::Touch(places) => self.play(self.session().read_gesture(&places)?),
            _ => {
                let is_listed = self.attempt.listed_way().is_some();
                self.work(!is_listed, "solving", |it, budget| Found::Way(it.way(budget)))
            }
        }
    }

    fn pose(&mut self) -> Vec<Event> {
        self.pending.forget();
        (self.hints, self.verdict) = (Vec::new(), None);
        let opening = (1..=self.session().plies()).map(|plies| self.attempt.comment_at(plies));
        self.comments = opening.filter(|comment| !comment.is_empty()).collect();
        if self.progress() != Progress::Opening {
            return vec![Event::Posed];
        }
        self.ask("thinking", |attempt, budget| {
            attempt.open(budget);
            Found::Opened
        });
        Vec::new()
    }

    fn play(&mut self, mv: String) -> Result<Vec<Event>> {
        self.session().play(&mv)?;
        self.work(!self.attempt.lists(&mv), "judging", move |attempt, budget| {
            Found::Played(attempt.play(&mv, budget))
        })
    }

    /// Does a job on a copy of the attempt: at once, or through the host if it searches.
    fn work(
        &mut self,
        searches: bool,
        doing: &'static str,
        job: impl FnOnce(&mut dyn AnyAttempt, &Budget) -> Found + Send + 'static,
    ) -> Result<Vec<Event>> {
        if searches {
            self.ask(doing, job);
            return Ok(Vec::new());
        }
        self.pending.forget();
        let mut attempt = self.attempt.fork();
        let found = job(&mut *attempt, &Budget::new());
        self.adopt(attempt, found)
    }

    fn ask(
        &mut self,
        doing: &'static str,
        job: impl FnOnce(&mut dyn AnyAttempt, &Budget) -> Found + Send + 'static,
    ) {
        let mut attempt = self.attempt.fork();
        self.pending.ask(doing, move |budget| {
            let found = match budget.is_limited() {
                true => job(&mut *attempt, budget),
                false => job(&mut *attempt, &budget.clone().with_time(DEFAULT_TIME)),
            };
            (attempt, found)
        });
    }

    fn adopt(&mut self, attempt: Box<dyn AnyAttempt>, found: Found) -> Result<Vec<Event>> {
        let before = std::mem::replace(&mut self.attempt, attempt);
        let counts = before.progress() == Progress::Going && self.help < Help::Solution;
        match found {
            Found::Opened => Ok(self.pose()),
            Found::Way(way) => {
                let unknown = || Error::new("no right move is known from here");
                self.give_hint(&way.filter(|way| !way.is_empty()).ok_or_else(unknown)?)
            }
            Found::Refuted => self.moves_since(before.session()),
            Found::Played(response) => {
                let mut response = response?;
                (self.hints, self.comments) = (Vec::new(), Vec::new());
                let mut events = self.moves_since(before.session())?;
                if (response.progress, response.grounds) == (Progress::Solved, Grounds::Lines) {
                    response.comment = self.or_explanation(response.comment);
                }
                self.note(&response.comment);
                if response.progress != Progress::Going {
                    events.push(self.end(response));
                    events.extend(counts.then(|| Event::Graded(self.grade())));
                }
                Ok(events)
            }
            Found::Revealed(comment) => {
                let comment = comment.ok_or_else(|| Error::new("no solution is known"))?;
                (self.hints, self.comments, self.verdict) = (Vec::new(), Vec::new(), None);
                self.help = Help::Solution;
                let mut start = before.session();
                start.rewind();
                let mut events = vec![Event::Rewound];
                events.extend(self.moves_since(start)?);
                let comment = self.or_explanation(comment);
                self.note(&comment);
                events.push(Event::Revealed(comment));
                events.extend(counts.then_some(Event::Graded(Grade::Missed)));
                Ok(events)
            }
        }
    }

    fn give_hint(&mut self, way: &[String]) -> Result<Vec<Event>> {
        let step = match (self.hints.last().map(|hint| hint.step), self.help) {
            (None, Help::None) => HintStep::Idea,
            (None | Some(HintStep::Idea), _) => HintStep::Place,
            _ => HintStep::Move,
        };
        let hint = hint(&*self.attempt, way, step)?;
        self.help = self.help.max(Help::Hint);
        self.hints.retain(|given| given.step < hint.step);
        self.hints.push(hint.clone());
        Ok(vec![Event::Hinted(hint)])
    }

    fn end(&mut self, response: Response<String>) -> Event {
        let is_solved = response.progress == Progress::Solved;
        let words = match (is_solved, response.grounds) {
            (true, Grounds::Lines) => "Solved!",
            (true, _) => "Solved, in a way of your own!",
            (false, Grounds::NoProof) if self.puzzle().solution().is_none() => {
                "That could not be shown to work."
            }
            (false, Grounds::NoProof) => "That is not the puzzle's answer.",
            (false, _) => "That does not work.",
        };
        self.verdict = Some(words);
        if self.attempt.is_unrefuted() {
            self.ask("refuting", |attempt, budget| {
                attempt.refute(budget);
                Found::Refuted
            });
        }
        Event::Ended { is_solved, grounds: response.grounds, comment: response.comment, words }
    }

    fn grade(&self) -> Grade {
        match (self.progress(), self.help) {
            (Progress::Solved, Help::None) => Grade::Solved,
            (Progress::Solved, _) => Grade::Helped,
            _ => Grade::Missed,
        }
    }

    /// The closing comment of a solution, which the game writes if the author has not.
    fn or_explanation(&self, comment: Comment) -> Comment {
        match comment.is_empty() && self.comments.is_empty() {
            true => self.attempt.explain().into(),
            false => comment,
        }
    }

    fn note(&mut self, comment: &Comment) {
        self.comments.extend((!comment.is_empty()).then(|| comment.clone()));
    }

    /// An event for each move that the attempt has made since `session`.
    fn moves_since(&mut self, mut session: Box<dyn AnySession>) -> Result<Vec<Event>> {
        let (history, mut events) = (self.session().history(), Vec::new());
        for mv in history.iter().skip(session.plies()) {
            let narration = announcement(&*session, session.plies(), mv)?;
            let gesture = session.board(true).gesture(mv).cloned();
            session.play(mv)?;
            let comment = self.attempt.comment_at(session.plies());
            self.note(&comment);
            let diagram = self.board(&*session, session.plies() == history.len()).diagram;
            let board = Box::new(Board::new(diagram, Vec::new()));
            events.push(Event::Moved { narration, gesture, comment, board });
        }
        Ok(events)
    }

    /// The crop takes in the solution, so that it can be played and the picture holds still.
    fn board(&self, session: &dyn AnySession, is_marked: bool) -> Board {
        let mut board = session.board(true);
        let marks = if is_marked { self.attempt.marks() } else { Vec::new() };
        let solution = self.puzzle().solution().map(|line| line.moves.to_vec());
        board.diagram =
            (board.diagram.with_marks(&marks)).cropped_around(&solution.unwrap_or_default());
        board
    }
}
