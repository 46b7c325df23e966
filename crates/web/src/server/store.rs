//! Profiles and stored puzzles.

use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use parlour::any::Games;
use parlour::text::excerpt;
use parlour::trainer::{Entry, ImportOptions, PuzzleId, Store};
use parlour::{Context, Error, Pack, Puzzle, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::kept::Recipe;
use crate::library::{Library, Subject};
use crate::models::model::Model;
use crate::request::{read, worded};
use crate::server::drafting::Drafting;
use crate::server::training::Learning;
use crate::shelf::lock;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Request {
    Profiles,
    AddProfile(String),
    RemoveProfile(String),
    SetLevel {
        profile: String,
        game: String,
        level: u8,
    },
    Remove(Vec<PuzzleId>),
    /// The name and the size of each file that follows.
    Import(Vec<(String, usize)>),
    Export {
        ids: Vec<PuzzleId>,
        title: String,
        extension: String,
        paper: String,
    },
}

pub(super) struct Stored {
    games: Games,
    store: Arc<Mutex<Store>>,
}

impl Stored {
    pub(super) fn new(games: Games, store: Store) -> Stored {
        Stored { games, store: Arc::new(Mutex::new(store)) }
    }
}

impl Library for Stored {
    fn browse(&self, game: &str, profile: Option<&str>) -> Result<Value> {
        let (store, now) = (lock(&self.store), SystemTime::now());
        let Some(name) = profile else {
            return Ok(json!({ "entries": store.list(game)? }));
        };
        let profile = store.profile(name)?;
        let course = store.course(&profile, game)?;
        let entry = |entry: &Entry| {
            let mut listing = json!(entry.listing);
            listing["state"] = json!(entry.state(now));
            listing
        };
        Ok(json!({
            "entries": course.entries().iter().map(entry).collect::<Value>(),
            "standing": course.standing(),
            "ratings": store.rating_history(&profile, game)?,
            "weak_themes": course.weak_themes(),
            "best_run": store.best_run(&profile, game)?,
        }))
    }

    fn puzzle(&self, _: &str, id: i64) -> Result<Puzzle> {
        lock(&self.store).puzzle(PuzzleId(id))
    }

    fn has_store(&self) -> bool {
        true
    }

    fn respond(&self, request: Value, files: &[u8]) -> Result<Value> {
        let mut store = lock(&self.store);
        match read(request)? {
            Request::Profiles => Ok(store.profiles()?.iter().map(|it| it.name()).collect()),
            Request::AddProfile(name) => Ok(json!(store.add_profile(&name)?.name())),
            Request::RemoveProfile(name) => {
                let profile = store.profile(&name)?;
                store.remove_profile(&profile).map(|()| json!({}))
            }
            Request::SetLevel { profile, game, level } => {
                let profile = store.profile(&profile)?;
                Ok(json!(store.set_level(&profile, &game, level)?))
            }
            Request::Remove(ids) => store.remove(&ids).map(|()| json!({})),
            Request::Import(names) => import(&mut store, names, files),
            Request::Export { ids, title, extension, paper } => {
                let puzzles = ids.iter().map(|&id| store.export(id)).collect::<Result<_>>()?;
                let (games, name) =
                    (self.games.clone().with_paper(paper.parse()?), format!("puzzles.{extension}"));
                let written = games.write_puzzles(&name, &Pack::new(title, puzzles))?;
                written.faults.into_iter().try_for_each(Err)?;
                Ok(json!({ "name": name, "text": written.text, "dropped": written.dropped }))
            }
        }
    }

    fn open(&self, recipe: &Recipe, context: Context) -> Result<Box<dyn Model>> {
        let store = Arc::clone(&self.store);
        Ok(match recipe {
            Recipe::Training(training) => Box::new(Learning::new(store, training, context)?),
            Recipe::Draft { manuscript, is_saved } => {
                Box::new(Drafting::resume(&self.games, store, manuscript, *is_saved, context)?)
            }
            _ => return Err(Error::new("that is not kept in the store")),
        })
    }

    fn edit(&self, subject: Subject<'_>, context: Context) -> Result<Box<dyn Model>> {
        Ok(Box::new(Drafting::new(&self.games, Arc::clone(&self.store), subject, context)?))
    }
}

fn import(store: &mut Store, names: Vec<(String, usize)>, mut bytes: &[u8]) -> Result<Value> {
    let file = |(name, size): (String, usize)| {
        let cut = || Error::new(format!("\"{}\" did not arrive whole", excerpt(&name)));
        let contents = bytes.split_off(..size).ok_or_else(cut)?.to_vec();
        Ok((name, contents))
    };
    let files = names.into_iter().map(file).collect::<Result<_>>()?;
    let import = store.import_bytes(files, &ImportOptions::default())?;
    let warnings =
        import.warnings.iter().map(|(name, warning)| format!("{}: {warning}", name.display()));
    let first = import.added.first().map(|&id| store.puzzle(id)).transpose()?;
    Ok(json!({
        "added": import.added.len(),
        "game": first.map(|puzzle| puzzle.game),
        "collections": import.collections,
        "duplicates": import.duplicates,
        "games": import.games.iter().map(|(_, count)| count).sum::<usize>(),
        "faults": import.faults.iter().map(worded).chain(warnings).collect::<Value>(),
    }))
}
