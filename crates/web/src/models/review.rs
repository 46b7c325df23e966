//! Going over a recorded game.

use parlour::any::{AnyNode, AnySession, AnyStep, Games};
use parlour::review::{Command, Event, Judgement, Review};
use parlour::{Answer, Context, Options, Puzzle, RankedMove, Result, Search, Strength, phrases};
use serde_json::{Value, json};

use crate::kept::{Label, Recipe};
use crate::models::model::{Model, moves_in_words};
use crate::picture::picture;
use crate::request::read;

pub(crate) struct Reviewing {
    review: Review,
    display: Options,
    puzzles: Vec<Puzzle>,
}

impl Reviewing {
    /// The context's options are those of display.
    pub(crate) fn new(games: &Games, session: Box<dyn AnySession>, context: Context) -> Reviewing {
        Reviewing {
            display: context.options.clone(),
            review: Review::new(games.clone(), session, context),
            puzzles: Vec::new(),
        }
    }

    fn handle(&mut self, command: Command) -> Result<Value> {
        let events = self.review.handle(command)?;
        let shown = |event| match event {
            Event::Puzzles(puzzles) => {
                self.puzzles = puzzles;
                json!({ "puzzles": self.puzzles.len() })
            }
            event => json!(event),
        };
        Ok(events.into_iter().map(shown).collect())
    }
}

impl Model for Reviewing {
    fn obey(&mut self, command: Value, _: bool) -> Result<Value> {
        self.handle(read(command)?)
    }

    fn answer(&mut self, answer: Answer, _: bool) -> Result<Value> {
        self.handle(Command::Answer(answer))
    }

    fn take_search(&mut self) -> Option<Search> {
        self.review.take_search()
    }

    /// It leaves out the analyser's lines, which may name cards that are face down.
    fn view(&self, is_turned: bool) -> Value {
        let (session, mut view) = (self.review.session(), self.review.view());
        view.board.diagram = view.board.diagram.with_marks(&view.notes.marks);
        let candidate = |ranked: &RankedMove<String>| {
            let shown = session.show_move(&ranked.mv).ok();
            json!({ "move": ranked.mv, "shown": shown, "result": ranked.verdict, "chance": ranked.chance })
        };
        let judged = view.report.as_ref().map(|report| &report.moves);
        let marks = |judged: &Judgement| json!({ "ply": judged.ply, "node": judged.node, "mark": judged.mark });
        let here = judged.and_then(|moves| moves.iter().find(|it| it.node == view.node));
        json!({
            "game": session.game(),
            "board": picture(&view.board, is_turned),
            "summary": phrases::status(session),
            "turn": view.status.turn().filter(|_| !phrases::is_solitaire(session)).map(|side| session.side_name(side)),
            "node": view.node,
            "nodes": view.nodes.iter().map(|node| outline(session, node)).collect::<Value>(),
            "comment": view.notes.comment,
            "tags": view.tags,
            "is_analysing": view.is_analysing,
            "candidates": view.ranking.iter().flat_map(|it| &it.moves).map(candidate).collect::<Value>(),
            "judged": judged.map(|moves| moves.iter().map(marks).collect::<Value>()),
            "summaries": view.summaries,
            "chances": view.chances,
            "remaining": view.remaining,
            "remark": here.and_then(|judged| remark(session, judged)),
            "doing": view.doing,
        })
    }

    fn keep(&self) -> (Label, Recipe) {
        let session = self.review.session();
        let values = session.tags().iter().take(3).map(|(_, value)| parlour::text::excerpt(value));
        let label = Label {
            game: session.game().to_owned(),
            title: values.collect::<Vec<_>>().join(", "),
            detail: moves_in_words(session.last_ply()),
            is_work: true,
        };
        let (save, display) = (session.to_save().to_ron(), self.display.clone());
        (label, Recipe::Review { save, display })
    }

    fn session(&self) -> Result<(Box<dyn AnySession>, Options)> {
        Ok((self.review.session().fork(), self.display.clone()))
    }

    fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }
}

fn outline(session: &dyn AnySession, node: &AnyNode) -> Value {
    let sign = node.notes.strength.map_or("", Strength::sign);
    let (number, label) = match &node.step {
        AnyStep::Move { shown, .. } => {
            (session.move_number(node.ply - 1), format!("{shown}{sign}"))
        }
        _ if node.parent.is_none() => (String::new(), "start".to_owned()),
        AnyStep::SetUp => (String::new(), "set-up".to_owned()),
        AnyStep::Remark => (String::new(), "note".to_owned()),
        AnyStep::End(_) => (String::new(), "end".to_owned()),
    };
    let AnyNode { id, parent, children, ply, notes, .. } = node;
    json!({
        "id": id, "parent": parent, "children": children, "ply": ply,
        "number": number, "label": label, "has_comment": !notes.comment.is_empty(),
    })
}

/// What was wrong with the move that led here, with the places of that move and of a better one.
fn remark(session: &dyn AnySession, judged: &Judgement) -> Option<Value> {
    let (words, mut before) = (judged.remark()?, session.fork());
    before.go_to(judged.parent).ok()?;
    let board = before.board(false);
    let places = |mv| board.gesture(mv).map(|it| it.places.clone()).unwrap_or_default();
    let words = format!("{words} Better was {}.", before.show_move(&judged.best).ok()?);
    Some(json!({ "words": words, "places": places(&judged.mv), "better": places(&judged.best) }))
}
