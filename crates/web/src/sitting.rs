//! A model that is open, with its search.

use parlour::{Answer, Cancel, Error, Result, Search};
use serde_json::{Value, json};

use crate::kept::Kept;
use crate::models::model::{Model, as_object};
use crate::request::{Id, worded};
use crate::shelf::Shelf;

pub(crate) struct Sitting {
    pub(crate) id: Id,
    pub(crate) model: Box<dyn Model>,
    pub(crate) kept: Kept,
    /// What the shelf holds, unless another program has changed it.
    pub(crate) shelved: Option<String>,
    /// The search that is waiting for the page to have it run.
    search: Option<Search>,
    /// The flag of the search that is waiting or running.
    cancel: Cancel,
}

impl Sitting {
    pub(crate) fn new(
        id: Id,
        mut model: Box<dyn Model>,
        kept: Kept,
        shelved: Option<String>,
    ) -> Sitting {
        Sitting { search: model.take_search(), cancel: Cancel::new(), id, model, kept, shelved }
    }

    pub(crate) fn obey(&mut self, revision: u64, command: Value) -> Result<Value> {
        if revision != self.kept.revision {
            return Err(Error::new("another tab has changed this, so here is how it stands now"));
        }
        let events = self.model.obey(command, self.kept.is_turned)?;
        self.kept.revision += 1;
        Ok(events)
    }

    pub(crate) fn answer(&mut self, answer: Answer) -> Result<Value> {
        self.model.answer(answer, self.kept.is_turned)
    }

    pub(crate) fn take_search(&mut self) -> Option<(Search, Cancel)> {
        Some((self.search.take()?, self.cancel.clone()))
    }

    pub(crate) fn stop(&self) {
        self.cancel.cancel();
    }

    /// Puts it on the shelf, and tells the page how it stands after these events or this refusal.
    pub(crate) fn report(
        &mut self,
        shelf: &dyn Shelf,
        outcome: Result<Value>,
        serial: u64,
    ) -> Value {
        let view = self.model.view(self.kept.is_turned);
        let search = self.model.take_search();
        if search.is_some() || view["doing"].is_null() {
            std::mem::take(&mut self.cancel).cancel();
            self.search = search;
        }
        let unkept = self
            .shelve(shelf)
            .err()
            .map(|fault| format!("this could not be kept: {}", worded(&fault)));
        let (events, refusal) = match outcome {
            Ok(events) => (uniform(events), None),
            Err(refusal) => (json!([]), Some(worded(&refusal))),
        };
        json!({
            "id": self.id.to_string(),
            "screen": self.kept.screen(),
            "revision": self.kept.revision,
            "serial": serial,
            "view": view,
            "events": events,
            "refusal": unkept.or(refusal),
        })
    }

    pub(crate) fn shelve(&mut self, shelf: &dyn Shelf) -> Result<()> {
        (self.kept.label, self.kept.recipe) = self.model.keep();
        let text = Some(json!(self.kept).to_string());
        if text != self.shelved {
            shelf.set(&self.id.to_string(), text.clone())?;
            self.shelved = text;
        }
        Ok(())
    }
}

fn uniform(events: Value) -> Value {
    match events {
        Value::Array(events) => events.into_iter().map(as_object).collect(),
        other => other,
    }
}

impl Drop for Sitting {
    fn drop(&mut self) {
        self.stop();
    }
}
