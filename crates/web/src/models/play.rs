//! Playing a game.

use parlour::any::{AnySession, Games};
use parlour::play::{Command, HUMAN, Play};
use parlour::{Answer, Context, Options, Result, Search};
use serde_json::{Value, json};

use crate::kept::{Label, Recipe};
use crate::models::model::{Model, moves_in_words};
use crate::picture::with_picture;
use crate::request::read;

const PERSON: &str = "a person";

pub(crate) struct Playing {
    play: Play,
    display: Options,
}

impl Playing {
    /// The context's options are those of display.
    pub(crate) fn new(
        games: &Games,
        session: Box<dyn AnySession>,
        players: &[String],
        context: Context,
    ) -> Result<Playing> {
        Ok(Playing {
            display: context.options.clone(),
            play: Play::new(games.clone(), session, players, context)?,
        })
    }
}

impl Model for Playing {
    fn obey(&mut self, command: Value, _: bool) -> Result<Value> {
        Ok(json!(self.play.handle(read(command)?)?))
    }

    fn answer(&mut self, answer: Answer, _: bool) -> Result<Value> {
        Ok(json!(self.play.handle(Command::Answer(answer))?))
    }

    fn take_search(&mut self) -> Option<Search> {
        self.play.take_search()
    }

    fn view(&self, is_turned: bool) -> Value {
        let mut view = self.play.view();
        let board = std::mem::take(&mut view.board);
        with_picture(json!(view), &board, is_turned)
    }

    fn keep(&self) -> (Label, Recipe) {
        let (session, save) = (self.play.session(), self.play.to_save());
        let over = if session.status().is_over() { ", finished" } else { "" };
        let players = save.players().iter().filter(|_| save.players().len() > 1);
        let players: Vec<_> =
            players.map(|name| if name == HUMAN { PERSON } else { name }).collect();
        let label = Label {
            game: session.game().to_owned(),
            title: match players[..] {
                [PERSON, PERSON] => "two people".to_owned(),
                _ => players.join(" against "),
            },
            detail: moves_in_words(session.plies()) + over,
            is_work: session.last_ply() > 0,
        };
        let (save, display) = (save.to_ron(), self.display.clone());
        (label, Recipe::Play { save, display })
    }

    fn session(&self) -> Result<(Box<dyn AnySession>, Options)> {
        Ok((self.play.session().fork(), self.display.clone()))
    }
}
