//! What a desk needs of a model.

use parlour::any::{AnySession, Games};
use parlour::{Answer, Error, Options, Puzzle, Result, Save, Search};
use serde_json::{Value, json};

use crate::kept::{Label, Recipe};

pub(crate) trait Model: Send {
    /// Obeys a command, and gives a list of events.
    fn obey(&mut self, command: Value, is_turned: bool) -> Result<Value>;

    /// Takes what a search found, and gives a list of events.
    fn answer(&mut self, answer: Answer, is_turned: bool) -> Result<Value>;

    fn take_search(&mut self) -> Option<Search>;

    /// What to draw. Its `doing` is set while a search is awaited.
    fn view(&self, is_turned: bool) -> Value;

    fn keep(&self) -> (Label, Recipe);

    /// The game as it stands, with its display options.
    fn session(&self) -> Result<(Box<dyn AnySession>, Options)> {
        Err(Error::new("there is no game here"))
    }

    /// The puzzles that it has made.
    fn puzzles(&self) -> &[Puzzle] {
        &[]
    }
}

pub(crate) fn session_of(
    games: &Games,
    save: &Save,
    display: &Options,
) -> Result<Box<dyn AnySession>> {
    let record = games.get(save.game())?.read_save(save, &Options::new())?;
    record.to_session(None, display)
}

pub(crate) fn moves_in_words(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}

/// An event as an object, though serde writes one that carries nothing as its name.
pub(crate) fn as_object(event: Value) -> Value {
    match event {
        Value::String(name) => json!({ name: true }),
        other => other,
    }
}
