//! A learner's sitting with the trainer.

use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use parlour::trainer::sitting::{Command, Event, Sitting};
use parlour::trainer::{PuzzleId, Selection, Store};
use parlour::{Answer, Context, Result, Search, exercise};
use serde_json::{Value, json};

use crate::kept::{Label, Recipe, Training};
use crate::models::drill::{exercise_event, exercise_view};
use crate::models::model::Model;
use crate::request::read;
use crate::shelf::lock;

pub(super) struct Learning {
    store: Arc<Mutex<Store>>,
    sitting: Sitting,
    /// Why the last command brought no puzzle, if it brought none.
    nothing_left: Option<String>,
}

impl Learning {
    pub(super) fn new(
        store: Arc<Mutex<Store>>,
        training: &Training,
        context: Context,
    ) -> Result<Learning> {
        let sitting = {
            let store = lock(&store);
            Sitting::new(&store, store.profile(&training.profile)?, &training.game, context)?
        };
        let mut learning = Learning { store, sitting, nothing_left: None };
        let mut selection = Selection::default();
        (selection.level, selection.collection, selection.theme) =
            (training.level, training.collection.clone(), training.theme.clone());
        learning.handle(Command::Select(selection), false)?;
        let first = training.puzzle.map_or(Command::Next, |id| Command::Open(PuzzleId(id)));
        learning.handle(first, false)?;
        Ok(learning)
    }

    fn handle(&mut self, command: Command, is_turned: bool) -> Result<Value> {
        let events = self.sitting.handle(&mut lock(&self.store), command, SystemTime::now())?;
        self.nothing_left = events.iter().find_map(|event| match event {
            Event::NothingLeft(words) => Some(words.clone()),
            _ => None,
        });
        let shown = |event: &Event| match event {
            Event::Exercise(event) => exercise_event(event, is_turned),
            event => json!(event),
        };
        Ok(events.iter().map(shown).collect())
    }
}

impl Model for Learning {
    fn obey(&mut self, command: Value, is_turned: bool) -> Result<Value> {
        self.handle(read(command)?, is_turned)
    }

    fn answer(&mut self, answer: Answer, is_turned: bool) -> Result<Value> {
        self.handle(Command::Exercise(exercise::Command::Answer(answer)), is_turned)
    }

    fn take_search(&mut self) -> Option<Search> {
        self.sitting.take_search()
    }

    fn view(&self, is_turned: bool) -> Value {
        let mut view = self.sitting.view(SystemTime::now());
        let exercise = view.exercise.take();
        let mut value = json!(view);
        value["nothing_left"] = json!(self.nothing_left);
        value["doing"] = json!(exercise.as_ref().and_then(|it| it.doing));
        value["exercise"] = json!(exercise.map(|it| exercise_view(it, is_turned)));
        value
    }

    fn keep(&self) -> (Label, Recipe) {
        let view = self.sitting.view(SystemTime::now());
        let label = Label {
            game: view.game.to_owned(),
            title: view.profile.clone(),
            detail: String::new(),
            is_work: false,
        };
        let training = Training {
            game: view.game.to_owned(),
            profile: view.profile,
            level: view.selection.level,
            collection: view.selection.collection,
            theme: view.selection.theme,
            puzzle: view.listing.map(|listing| listing.id.0),
        };
        (label, Recipe::Training(training))
    }
}
