//! The one way from the page to the models, for the server and for the wasm worker.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use parlour::any::{AnySession, Games};
use parlour::play::HUMAN;
use parlour::{Budget, Cancel, Context, Error, Options, Pack, Result, Rng, Save, Side};
use serde_json::{Value, json};

use crate::bundled::Bundled;
use crate::catalogue::{begin, describe, pack_in, records};
use crate::kept::{Kept, Recipe};
use crate::library::{Library, Subject};
use crate::models::drill::Drill;
use crate::models::model::{Model, session_of};
use crate::models::play::Playing;
use crate::models::review::Reviewing;
use crate::picture::{has_ends, mover_sits_at_top, thumbnail};
use crate::request::{Id, Opening, Request, split, worded};
use crate::shelf::{Shelf, lock};
use crate::sitting::Sitting;

/// Each open sitting may hold its players' tables. The others wait on the shelf.
const MOST_OPEN: usize = 6;

/// The sittings that are kept though they hold no work, so that a reload finds them.
const MOST_IDLE: usize = 100;

/// Answers the page. Every change is on the [`Shelf`] before the page hears of it.
///
/// Requests may come on many threads, and a search holds up no other request.
pub struct Desk {
    games: Games,
    context: Context,
    budget: Budget,
    shelf: Box<dyn Shelf>,
    pub(crate) library: Box<dyn Library>,
    rng: Mutex<Rng>,
    /// The most recently used is last.
    open: Mutex<Vec<Sitting>>,
    /// The reports made, by which the page knows the newer of two that cross.
    serial: AtomicU64,
    /// The flag of the search that began last.
    running: Mutex<Cancel>,
}

impl Desk {
    /// A desk with the games' bundled puzzles and no profiles. The context's seed must differ from
    /// run to run, since it deals the cards and names the sittings.
    pub fn new(
        games: Games,
        context: Context,
        budget: Budget,
        shelf: impl Shelf + 'static,
    ) -> Desk {
        Desk {
            library: Box::new(Bundled::new(games.clone())),
            rng: Mutex::new(Rng::new(context.seed)),
            shelf: Box::new(shelf),
            open: Mutex::default(),
            serial: AtomicU64::new(0),
            running: Mutex::default(),
            games,
            context,
            budget,
        }
    }

    /// The JSON that answers one message of the page.
    pub fn respond(&self, message: &[u8]) -> String {
        let reply = split(message).and_then(|(request, files)| self.dispatch(request, files));
        reply.unwrap_or_else(|error| json!({ "error": worded(&error) })).to_string()
    }

    /// Stops the search that began last, for a host that cannot take a message while one runs.
    pub fn interrupt(&self) {
        lock(&self.running).cancel();
    }

    fn dispatch(&self, request: Request, files: &[u8]) -> Result<Value> {
        let no_events = || Ok(json!([]));
        match request {
            Request::Ping => Ok(json!({})),
            Request::Hello => Ok(json!({
                "games": self.games.iter().map(|game| describe(game, &self.context)).collect::<Value>(),
                "has_store": self.library.has_store(),
                "largest_file": parlour::text::MAX_FILE_BYTES,
            })),
            Request::Preview(start) => {
                let (session, _) = begin(&self.games, &start, self.draw())?;
                Ok(thumbnail(session.diagram(false)))
            }
            Request::List => {
                let work = self.shelved().into_iter().filter(|(_, kept)| kept.label.is_work);
                let entry = |(id, kept): (String, Kept)| json!({ "id": id, "screen": kept.screen(), "label": kept.label });
                Ok(work.map(entry).collect())
            }
            Request::Records(name) => records(&self.games, &name, files),
            Request::Puzzles { game, profile } => self.library.browse(&game, profile.as_deref()),
            Request::Thumbnails { game, ids } => {
                Ok(ids.iter().map(|&id| self.thumbnail(&game, id).ok()).collect())
            }
            Request::Store(request) => self.library.respond(request, files),
            Request::Open(opening) => self.open_new(opening, files),
            Request::Look(id) => self.report(id, |_| no_events()),
            Request::Obey { id, revision, command } => {
                self.report(id, |it| it.obey(revision, command))
            }
            Request::Work(id) => self.work(id),
            Request::Stop(id) => self.with(id, |it| it.stop()).and_then(|()| self.work(id)),
            Request::Turn(id) => self.report(id, |it| {
                it.kept.is_turned ^= true;
                no_events()
            }),
            Request::Download { id, extension } => self.download(id, &extension),
            Request::Discard(id) => {
                lock(&self.open).retain(|sitting| sitting.id != id);
                self.shelf.set(&id.to_string(), None).map(|()| json!({}))
            }
        }
    }

    fn work(&self, id: Id) -> Result<Value> {
        let search = self.with(id, Sitting::take_search)?;
        let answer = search.map(|(search, cancel)| {
            lock(&self.running).clone_from(&cancel);
            search.run(&self.budget.clone().with_cancel(cancel))
        });
        let is_idle = answer.is_none();
        let mut report =
            self.report(id, |it| answer.map_or(Ok(json!([])), |answer| it.answer(answer)))?;
        report["is_idle"] = json!(is_idle);
        Ok(report)
    }

    fn report(&self, id: Id, act: impl FnOnce(&mut Sitting) -> Result<Value>) -> Result<Value> {
        self.with(id, |sitting| {
            let outcome = act(sitting);
            sitting.report(&*self.shelf, outcome, self.serial.fetch_add(1, Ordering::Relaxed))
        })
    }

    /// Acts on a sitting, which comes from the shelf unless it is open and no one has changed it there.
    fn with<T>(&self, id: Id, act: impl FnOnce(&mut Sitting) -> T) -> Result<T> {
        let mut open = lock(&self.open);
        let shelved = self.shelf.get(&id.to_string());
        let found =
            open.iter().position(|sitting| sitting.id == id).map(|index| open.remove(index));
        let mut sitting = match found.filter(|sitting| sitting.shelved == shelved) {
            Some(sitting) => sitting,
            None => {
                let gone =
                    || Error::new("there is no such game or draft: it may have been removed");
                let kept = Kept::from_json(shelved.as_ref().ok_or_else(gone)?)?;
                Sitting::new(id, self.reopen(&kept.recipe)?, kept, shelved)
            }
        };
        let result = act(&mut sitting);
        admit(&mut open, sitting);
        Ok(result)
    }

    fn reopen(&self, recipe: &Recipe) -> Result<Box<dyn Model>> {
        let games = &self.games;
        Ok(match recipe {
            Recipe::Play { save, display } => {
                let save = Save::from_ron(save)?;
                let session = session_of(games, &save, display)?;
                Box::new(Playing::new(games, session, save.players(), self.context(display))?)
            }
            Recipe::Review { save, display } => {
                let session = session_of(games, &Save::from_ron(save)?, display)?;
                Box::new(Reviewing::new(games, session, self.context(display)))
            }
            Recipe::Drill { game, pack, index } => Box::new(Drill::new(
                games,
                game,
                pack.clone(),
                *index,
                self.context(&Options::new()),
            )?),
            Recipe::Training(_) | Recipe::Draft { .. } => {
                self.library.open(recipe, self.context(&Options::new()))?
            }
        })
    }

    fn open_new(&self, opening: Opening, files: &[u8]) -> Result<Value> {
        let (model, is_turned) = self.make(opening, files)?;
        let shelved = self.shelved();
        let idle = shelved.iter().filter(|(_, kept)| !kept.label.is_work);
        idle.skip(MOST_IDLE).try_for_each(|(id, _)| self.shelf.set(id, None))?;

        let order = shelved.first().map_or(0, |(_, kept)| kept.order + 1);
        let kept = Kept::new(order, is_turned, model.keep());
        let mut sitting = Sitting::new(Id(self.draw()), model, kept, None);
        sitting.shelve(&*self.shelf)?;
        let id = sitting.id.to_string();
        admit(&mut lock(&self.open), sitting);
        Ok(json!({ "id": id }))
    }

    /// A new model, and whether its board is turned.
    fn make(&self, opening: Opening, files: &[u8]) -> Result<(Box<dyn Model>, bool)> {
        let (games, none) = (&self.games, Options::new());
        let session_at = |id| self.with(id, |it| it.model.session())?;
        let is_turned_at = |id| self.with(id, |it| it.kept.is_turned);
        let play = |(session, display), players: &[String]| -> Result<Box<dyn Model>> {
            Ok(Box::new(Playing::new(games, session, players, self.context(&display))?))
        };
        let review = |(session, display)| -> Result<Box<dyn Model>> {
            Ok(Box::new(Reviewing::new(games, session, self.context(&display))))
        };
        let drill = |game, pack: Option<Pack>, index| {
            self.reopen(&Recipe::Drill { game, pack: pack.map(|pack| pack.to_ron()), index })
        };
        let draft = |(session, display): (Box<dyn AnySession>, Options)| {
            self.library
                .edit(Subject::Position(Box::new(session.to_puzzle())), self.context(&display))
        };
        let model = match opening {
            Opening::Play { start, players } => {
                let start = begin(games, &start, self.draw())?;
                let is_turned = person_sits_at_top(&*start.0, &players);
                return Ok((play(start, &players)?, is_turned));
            }
            Opening::PlayOn { id, players } => {
                return Ok((play(session_at(id)?, &players)?, is_turned_at(id)?));
            }
            Opening::ReviewOf(id) => return Ok((review(session_at(id)?)?, is_turned_at(id)?)),
            Opening::ReviewFile { name, number } => {
                let record = games.open(&name, files)?.record(number, &none)?;
                review((record.to_session(Some(0), &none)?, none))
            }
            Opening::Bundled { game, index } => drill(game, None, index),
            Opening::PuzzleFile { name, index } => {
                drill(String::new(), Some(pack_in(games, &name, files)?), index)
            }
            Opening::Mistakes(id) => {
                let puzzles = self.with(id, |it| it.model.puzzles().to_vec())?;
                drill(String::new(), Some(Pack::new("", puzzles)), 0)
            }
            Opening::Training(training) => self.reopen(&Recipe::Training(training)),
            Opening::Run(training) => {
                let mut model = self.reopen(&Recipe::Training(training))?;
                model.obey(json!("start-run"), false).map(|_| model)
            }
            Opening::Draft(start) if start.position.is_some() => draft(begin(games, &start, 0)?),
            Opening::Draft(start) => self
                .library
                .edit(Subject::EmptyBoard { game: &start.game }, self.context(&start.options)),
            Opening::DraftOf(id) => draft(session_at(id)?),
            Opening::StoredPuzzle(id) => {
                self.library.edit(Subject::Stored(id), self.context(&none))
            }
        };
        Ok((model?, false))
    }

    fn download(&self, id: Id, extension: &str) -> Result<Value> {
        let ((session, _), recipe) =
            self.with(id, |it| it.model.session().map(|session| (session, it.model.keep().1)))??;
        let written = match (extension, recipe) {
            ("ron", Recipe::Play { save, .. }) => save.into(),
            ("ron", _) => session.to_save().to_ron().into(),
            ("svg", _) => session.diagram(false).to_svg().into(),
            _ => session.write(extension)?,
        };
        let name = format!("{}.{extension}", session.game());
        Ok(json!({ "name": name, "text": written.text, "dropped": written.dropped }))
    }

    fn thumbnail(&self, game: &str, id: i64) -> Result<Value> {
        let puzzle = self.library.puzzle(game, id)?;
        let session = self.games.get(&puzzle.game)?.position(&puzzle.position, &puzzle.options)?;
        Ok(thumbnail(session.diagram(false).with_marks(&puzzle.marks).cropped()))
    }

    /// All that can be read from the shelf, the latest first.
    fn shelved(&self) -> Vec<(String, Kept)> {
        let read =
            |name: String| Some((name.clone(), Kept::from_json(&self.shelf.get(&name)?).ok()?));
        let mut all: Vec<_> = self.shelf.names().into_iter().filter_map(read).collect();
        all.sort_by_key(|(_, kept)| Reverse(kept.order));
        all
    }

    fn context(&self, options: &Options) -> Context {
        self.context.clone().with_options(options.clone()).with_seed(self.draw())
    }

    fn draw(&self) -> u64 {
        lock(&self.rng).next_u64()
    }
}

fn admit(open: &mut Vec<Sitting>, sitting: Sitting) {
    open.push(sitting);
    open.drain(..open.len().saturating_sub(MOST_OPEN));
}

/// A person who plays the computer likes their own pieces near.
fn person_sits_at_top(start: &dyn AnySession, players: &[String]) -> bool {
    let board = start.board(false);
    let is_person = |side: Side| players.get(side.index()).is_some_and(|name| name == HUMAN);
    let Some(mover) =
        start.status().turn().filter(|_| players.len() == 2 && has_ends(&board.diagram))
    else {
        return false;
    };
    is_person(mover) != is_person(mover.opponent()) && is_person(mover) == mover_sits_at_top(&board)
}
