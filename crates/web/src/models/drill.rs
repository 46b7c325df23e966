//! Solving the puzzles of a pack in turn, with no profile.

use parlour::any::Games;
use parlour::exercise::{self, Event, Exercise};
use parlour::{Answer, Context, Error, Pack, Puzzle, Result, Search};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::kept::{Label, Recipe};
use crate::models::model::{Model, as_object};
use crate::picture::{picture, with_picture};
use crate::request::read;

/// The commands that it shares with a trainer's sitting, so that one screen serves both.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Command {
    Next,
    Exercise(exercise::Command),
}

pub(crate) struct Drill {
    games: Games,
    context: Context,
    pack: Option<String>,
    puzzles: Vec<Puzzle>,
    index: usize,
    exercise: Exercise,
}

impl Drill {
    /// With no pack, it takes the game's bundled puzzles.
    pub(crate) fn new(
        games: &Games,
        game: &str,
        pack: Option<String>,
        index: usize,
        context: Context,
    ) -> Result<Drill> {
        let Pack { puzzles, .. } = match &pack {
            Some(text) => Pack::from_ron(text)?,
            None => games.get(game)?.pack()?,
        };
        Ok(Drill {
            exercise: pose(games, puzzles.get(index), &context)?,
            games: games.clone(),
            context,
            pack,
            puzzles,
            index,
        })
    }

    fn handle(&mut self, command: exercise::Command, is_turned: bool) -> Result<Value> {
        let events = self.exercise.handle(command)?;
        Ok(events.iter().map(|event| exercise_event(event, is_turned)).collect())
    }
}

fn pose(games: &Games, puzzle: Option<&Puzzle>, context: &Context) -> Result<Exercise> {
    let puzzle = puzzle.ok_or_else(|| Error::new("there is no such puzzle"))?;
    Exercise::new(games.get(&puzzle.game)?, puzzle, context)
}

pub(crate) fn exercise_event(event: &Event, is_turned: bool) -> Value {
    let mut value = as_object(json!(event));
    if let Event::Moved { board, .. } = event {
        value["moved"]["board"] = picture(board, is_turned);
    }
    json!({ "exercise": value })
}

pub(crate) fn exercise_view(mut view: exercise::View, is_turned: bool) -> Value {
    let board = std::mem::take(&mut view.board);
    with_picture(json!(view), &board, is_turned)
}

impl Model for Drill {
    fn obey(&mut self, command: Value, is_turned: bool) -> Result<Value> {
        match read(command)? {
            Command::Exercise(command) => self.handle(command, is_turned),
            Command::Next if self.index + 1 == self.puzzles.len() => {
                Ok(json!([{ "nothing-left": "That was the last puzzle." }]))
            }
            Command::Next => {
                self.exercise = pose(&self.games, self.puzzles.get(self.index + 1), &self.context)?;
                self.index += 1;
                Ok(json!([exercise_event(&Event::Posed, is_turned)]))
            }
        }
    }

    fn answer(&mut self, answer: Answer, is_turned: bool) -> Result<Value> {
        self.handle(exercise::Command::Answer(answer), is_turned)
    }

    fn take_search(&mut self) -> Option<Search> {
        self.exercise.take_search()
    }

    fn view(&self, is_turned: bool) -> Value {
        let view = self.exercise.view();
        json!({
            "game": self.exercise.puzzle().game,
            "doing": view.doing,
            "number": self.index + 1,
            "count": self.puzzles.len(),
            "exercise": exercise_view(view, is_turned),
        })
    }

    fn keep(&self) -> (Label, Recipe) {
        let Puzzle { game, title, .. } = self.exercise.puzzle().clone();
        let label = Label { game: game.clone(), title, detail: String::new(), is_work: false };
        let (pack, index) = (self.pack.clone(), self.index);
        (label, Recipe::Drill { game, pack, index })
    }
}
