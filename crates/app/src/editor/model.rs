//! The rules of editing a puzzle.

use std::time::Duration;

use parlour_core::text::excerpt;
use parlour_core::{Error, Options, Result, Scope};
use parlour_diagram::{Board, Mark, Symbol};
use parlour_kit::{Audit, Context, Draft, Edit, Line, Manuscript, Moves, Puzzle};

use super::messages::{Command, Event, Field, View};
use super::{lines, setup};
use crate::any::{AnyGame, AnySession, Games};
use crate::search::{Pending, Search};

/// The solver's time for each position, if the budget limits nothing.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// A puzzle of any game that is being written.
///
/// It never blocks, and stores nothing. To save, store [`to_puzzle`](Editor::to_puzzle) and call
/// [`saved`](Editor::saved). To keep unfinished work, write out the
/// [`manuscript`](Editor::manuscript) and [`resume`](Editor::resume) from it.
///
/// ```
/// use parlour_app::any::Games;
/// use parlour_app::editor::{Command, Editor};
/// use parlour_kit::{Context, Kit, Puzzle};
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../kit/tests/kit/nim.rs")); }
/// # use nim::*;
///
/// let games = Games::new().with(Kit::<Nim>::new());
/// let mut editor = Editor::open(games, Puzzle::new::<Nim>(&nim(6)), Context::default())?;
/// editor.handle(Command::Play("2".into()))?;
/// editor.handle(Command::EndLine(true, "That leaves four.".into()))?;
/// assert_eq!(editor.to_puzzle()?.lines[0].moves[0], "2");
/// # Ok::<(), parlour_core::Error>(())
/// ```
pub struct Editor {
    games: Games,
    context: Context,
    work: Manuscript,
    /// The work as it was last saved or opened. Rescued work has never been either.
    saved: Option<Manuscript>,
    draft: Option<Box<dyn Draft>>,
    audit: Option<Audit>,
    pending: Pending<Result<Audit>>,
}

impl Editor {
    /// Starts from an empty board, under the context's options.
    ///
    /// # Errors
    /// There is no such game, or an option is bad.
    pub fn blank(games: Games, game: &str, context: Context) -> Result<Editor> {
        let start = games.get(game)?.start(&context.options, context.seed)?;
        let mut work = Manuscript::new(start.to_puzzle());
        (work.board, work.options) = (None, context.options.clone());
        work.puzzle.side.clear();
        Editor::with(games, work.clone(), Some(work), context)
    }

    /// Starts from a puzzle, which may be just a position. The context gives the display options.
    ///
    /// # Errors
    /// There is no such game, or the position is bad.
    pub fn open(games: Games, puzzle: Puzzle, context: Context) -> Result<Editor> {
        let game = games.get(&puzzle.game)?;
        game.position(&puzzle.position, &puzzle.options)?;
        let mut work = Manuscript::new(puzzle);
        work.options = display(game, &context.options).with_all(&work.options);
        Editor::with(games, work.clone(), Some(work), context)
    }

    /// Takes up unsaved work.
    ///
    /// # Errors
    /// There is no such game, or the manuscript does not fit its rules.
    pub fn resume(games: Games, work: Manuscript, context: Context) -> Result<Editor> {
        Editor::with(games, work, None, context)
    }

    fn with(
        games: Games,
        work: Manuscript,
        saved: Option<Manuscript>,
        context: Context,
    ) -> Result<Editor> {
        let editor = Editor {
            draft: setup::replay(games.get(&work.puzzle.game)?, &work)?,
            audit: None,
            pending: Pending::new(),
            games,
            context,
            work,
            saved,
        };
        if editor.draft.is_none() || !editor.work.line.is_empty() {
            editor.session()?;
        }
        Ok(editor)
    }

    /// All the work, finished or not.
    pub fn manuscript(&self) -> &Manuscript {
        &self.work
    }

    /// Whether leaving would lose nothing.
    pub fn is_saved(&self) -> bool {
        self.saved.as_ref().is_some_and(|saved| {
            saved.puzzle == self.work.puzzle
                && (saved.edits == self.work.edits || self.start().is_ok())
                && (saved.line == self.work.line || lines::is_listed(&self.work))
        })
    }

    /// The puzzle to store. The open line is no part of it.
    ///
    /// # Errors
    /// The position is not legal, or the puzzle does not pass its [check](Puzzle::check).
    pub fn to_puzzle(&self) -> Result<Puzzle> {
        let (start, mut puzzle) = (self.start()?.to_puzzle(), self.work.puzzle.clone());
        let is_as_opened =
            |(_, it): &(i64, Puzzle)| it.position == puzzle.position && it.side.is_empty();
        if puzzle.side.is_empty() && !self.work.original.as_ref().is_some_and(is_as_opened) {
            puzzle.side = start.side;
        }
        self.game().check(&puzzle).map(|()| puzzle)
    }

    /// Notes that the store holds this puzzle under this id. It may have another editor's changes.
    pub fn saved(&mut self, id: i64, puzzle: Puzzle) {
        self.work.original = Some((id, puzzle.clone()));
        self.work.puzzle = puzzle;
        self.saved = Some(self.work.clone());
    }

    /// The game after the open line.
    ///
    /// # Errors
    /// The position is not legal.
    pub fn session(&self) -> Result<Box<dyn AnySession>> {
        let mut session = self.start()?;
        self.work.line.iter().try_for_each(|mv| session.play(mv))?;
        Ok(session)
    }

    /// The search for the host to run, if one is wanted. Its budget is for each position.
    pub fn take_search(&mut self) -> Option<Search> {
        self.pending.take_search()
    }

    /// What to draw.
    pub fn view(&self) -> View {
        let (session, Manuscript { puzzle, line, .. }) = (self.session().ok(), &self.work);
        let mut board = match (&session, &self.draft) {
            (Some(session), _) => session.board(true),
            (None, draft) => {
                Board::new(draft.as_ref().map(|it| it.diagram()).unwrap_or_default(), Vec::new())
            }
        };
        let marks =
            line.split_last().map_or_else(|| puzzle.marks.clone(), |(step, _)| step.marks.clone());
        board.diagram = board.diagram.with_marks(&marks);
        let start = self.start().ok();
        let shown = |line: &Line| {
            let mut session = start.as_ref().map(|start| start.fork());
            let show = |mv: &String| {
                let shown = session.as_ref().and_then(|it| it.show_move(mv).ok());
                session.take_if(|it| it.play(mv).is_err());
                shown.unwrap_or_else(|| mv.clone())
            };
            Line::new(line.moves.iter().map(show).collect(), line.right, line.comment.clone())
        };
        View {
            board,
            pieces: self.draft.as_ref().map_or(&[], |draft| draft.pieces()),
            sides: self.game().sides(),
            turn: session.and_then(|it| Some(it.side_name(it.status().turn()?))),
            puzzle: puzzle.clone(),
            lines: puzzle.lines.iter().map(shown).collect(),
            line: line.clone(),
            fault: self.to_puzzle().err().map(|fault| fault.to_string()),
            audit: self.audit.clone(),
            is_saved: self.is_saved(),
            doing: self.pending.doing(),
        }
    }

    /// Obeys a command, whole or not at all.
    ///
    /// # Errors
    /// It cannot be done, in words for the author.
    pub fn handle(&mut self, command: Command) -> Result<Vec<Event>> {
        let before = self.work.clone();
        let events = self.obey(command).inspect_err(|_| self.work = before.clone())?;
        if self.work.puzzle != before.puzzle {
            self.audit = None;
            self.pending.forget();
        }
        Ok(events)
    }

    fn obey(&mut self, command: Command) -> Result<Vec<Event>> {
        let work = &mut self.work;
        match command {
            Command::Text(field, text) => *text_of(&mut work.puzzle, field) = text,
            Command::Level(0) => return Err(Error::new("levels start at 1, not 0")),
            Command::Level(level) => work.puzzle.level = level,
            Command::Rating(rating) => work.puzzle.rating = rating,
            Command::Themes(themes) => work.puzzle.themes = themes,
            Command::Term(name, value) => self.set_term(&name, &value)?,
            Command::Place(piece, places) => {
                return self.set_up(places.into_iter().map(|it| Edit::Place(piece.clone(), it)));
            }
            Command::Remove(places) => return self.set_up(places.into_iter().map(Edit::Remove)),
            Command::Start(side) => {
                work.puzzle.side.clear();
                return self.set_up([Edit::Start(side)]);
            }
            Command::Position(text) => return self.set_position(&text),
            Command::Play(mv) => return Ok(vec![self.play(&mv)?]),
            Command::Type(typed) => {
                return Ok(vec![self.play(&self.session()?.read_move(&typed)?)?]);
            }
            Command::Touch(places) => {
                return Ok(vec![self.play(&self.session()?.read_gesture(&places)?)?]);
            }
            Command::Undo if work.line.is_empty() => {
                work.edits.pop().ok_or_else(|| Error::new("there is nothing to take back"))?;
                return self.set_up([]);
            }
            Command::Undo => {
                return Ok(self.open_line(self.work.line.prefix(self.work.line.len() - 1).clone()));
            }
            Command::Rewind => return Ok(self.open_line(Moves::new())),
            Command::OpenLine(index, moves) => {
                let line = lines::line_at(work, index)?.moves.prefix(moves).clone();
                let events = self.open_line(line);
                return self.session().map(|_| events);
            }
            Command::Note(comment) => lines::annotate(work, |step| step.comment = comment.into())?,
            Command::Draw(place, symbol) => return self.draw(&place, symbol),
            Command::EndLine(is_right, comment) => {
                lines::end(work, is_right, comment)?;
                return Ok(vec![Event::LinesChanged]);
            }
            Command::MarkLine(index, is_right, comment) => {
                let line = lines::line_at(work, index)?;
                line.right = is_right;
                line.comment = comment.map_or_else(|| line.comment.clone(), Into::into);
                return Ok(vec![Event::LinesChanged]);
            }
            Command::DropLine(index) => {
                lines::line_at(work, index)?;
                work.puzzle.lines.remove(index);
                return Ok(vec![Event::LinesChanged]);
            }
            Command::Verify => self.verify()?,
            Command::Answer(answer) => {
                if let Some(audit) = self.pending.accept(answer) {
                    return Ok(vec![Event::Verified(self.audit.insert(audit?).clone())]);
                }
            }
        }
        Ok(Vec::new())
    }

    fn game(&self) -> &dyn AnyGame {
        let game = self.games.get(&self.work.puzzle.game);
        game.expect("the game was found when the editor was made")
    }

    /// A session at the position that is set up, if it is a legal one.
    fn start(&self) -> Result<Box<dyn AnySession>> {
        self.draft.as_ref().map(|it| it.position()).transpose()?;
        let Manuscript { puzzle, options, .. } = &self.work;
        let options = display(self.game(), options).with_all(&puzzle.options);
        self.game().position(&puzzle.position, &options)
    }

    fn set_up(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<Vec<Event>> {
        self.work.edits.extend(edits);
        self.draft = setup::replay(self.game(), &self.work)?;
        if let Some(position) = self.draft.as_ref().and_then(|it| it.position().ok()) {
            self.work.puzzle.position = position;
        }
        Ok(self.open_line(Moves::new()))
    }

    fn set_position(&mut self, text: &str) -> Result<Vec<Event>> {
        let given = self.game().position(text, &self.work.puzzle.options)?.to_puzzle();
        self.work.options = display(self.game(), &self.work.options).with_all(&given.options);
        (self.work.board, self.work.edits) = (Some(given.position.clone()), Vec::new());
        let puzzle = &mut self.work.puzzle;
        (puzzle.position, puzzle.options) = (given.position, given.options);
        puzzle.side.clear();
        self.set_up([])
    }

    fn set_term(&mut self, name: &str, value: &str) -> Result<()> {
        let specs = self.game().options().iter().copied();
        let specs: Vec<_> = specs.filter(|spec| spec.scope == Scope::Solve).collect();
        let terms = self.work.puzzle.terms.clone().with(name, value);
        terms.check_names(&specs)?;
        let given = terms.iter().filter(|(_, value)| !value.is_empty());
        let terms = given.fold(Options::new(), |terms, (name, value)| terms.with(name, value));
        self.game().solver(&self.context.clone().with_options(terms.clone()))?;
        self.work.puzzle.terms = terms;
        Ok(())
    }

    fn open_line(&mut self, line: Moves) -> Vec<Event> {
        self.work.line = line;
        vec![Event::Redrawn]
    }

    fn play(&mut self, mv: &str) -> Result<Event> {
        let mut session = self.session()?;
        let board = session.board(true);
        session.play(mv)?;
        let mv = session.history().pop().unwrap_or_default();
        let gesture = board.gesture(&mv).cloned();
        lines::extend(&mut self.work, mv);
        Ok(Event::Moved(gesture))
    }

    fn draw(&mut self, place: &str, symbol: Option<Symbol>) -> Result<Vec<Event>> {
        let mut places = self.view().board.diagram.layout().regions.into_iter().map(|it| it.place);
        let unknown = || Error::new(format!("there is no place \"{}\"", excerpt(place)));
        let place = places.find(|it| it.eq_ignore_ascii_case(place)).ok_or_else(unknown)?;
        let change = |marks: &mut Vec<Mark>| {
            marks.retain(|mark| !mark.place.eq_ignore_ascii_case(&place));
            marks.extend(symbol.map(|symbol| Mark::new(&place, symbol)));
        };
        match self.work.line.is_empty() {
            true => change(&mut self.work.puzzle.marks),
            false => lines::annotate(&mut self.work, |step| change(&mut step.marks))?,
        }
        Ok(vec![Event::Redrawn])
    }

    fn verify(&mut self) -> Result<()> {
        let (games, context, puzzle) =
            (self.games.clone(), self.context.clone(), self.to_puzzle()?);
        self.pending.ask("solving", move |budget| {
            let budget = match budget.is_limited() {
                true => budget.clone(),
                false => budget.clone().with_time(DEFAULT_TIME),
            };
            games.get(&puzzle.game)?.audit(&puzzle, &context, &budget)
        });
        Ok(())
    }
}

fn display(game: &dyn AnyGame, options: &Options) -> Options {
    options.within(game.options(), Scope::Display)
}

fn text_of(puzzle: &mut Puzzle, field: Field) -> &mut String {
    match field {
        Field::Title => &mut puzzle.title,
        Field::Author => &mut puzzle.author,
        Field::Collection => &mut puzzle.collection,
        Field::Goal => &mut puzzle.goal,
        Field::Comment => &mut puzzle.comment,
        Field::Idea => &mut puzzle.idea,
    }
}
