//! Writing a puzzle for the store.

use std::sync::{Arc, Mutex};

use parlour::any::{AnyGame, AnySession, Games};
use parlour::diagram::Figure;
use parlour::editor::{Command, Editor};
use parlour::trainer::{Fault, PuzzleId, Store};
use parlour::{Answer, Context, Error, Line, Manuscript, Options, Pack, Result, Search};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::kept::{Label, Recipe};
use crate::library::Subject;
use crate::models::model::Model;
use crate::picture::with_picture;
use crate::request::{read, worded};
use crate::shelf::lock;

pub(super) struct Drafting {
    store: Arc<Mutex<Store>>,
    editor: Editor,
    palette: Value,
}

/// The one command that is the store's and not the editor's.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Storing {
    Save { overrule: bool },
}

impl Drafting {
    pub(super) fn new(
        games: &Games,
        store: Arc<Mutex<Store>>,
        subject: Subject<'_>,
        context: Context,
    ) -> Result<Drafting> {
        let editor = match subject {
            Subject::EmptyBoard { game } => Editor::blank(games.clone(), game, context)?,
            Subject::Position(puzzle) => Editor::open(games.clone(), *puzzle, context)?,
            Subject::Stored(id) => lock(&store).edit(PuzzleId(id), context)?,
        };
        Drafting::with(games, store, editor)
    }

    pub(super) fn resume(
        games: &Games,
        store: Arc<Mutex<Store>>,
        manuscript: &str,
        is_saved: bool,
        context: Context,
    ) -> Result<Drafting> {
        let work = Manuscript::from_ron(manuscript)?;
        let stored = work.original.clone().filter(|_| is_saved);
        let mut editor = Editor::resume(games.clone(), work, context)?;
        if let Some((id, puzzle)) = stored {
            editor.saved(id, puzzle);
        }
        Drafting::with(games, store, editor)
    }

    fn with(games: &Games, store: Arc<Mutex<Store>>, editor: Editor) -> Result<Drafting> {
        let game = games.get(&editor.manuscript().puzzle.game)?;
        let palette = editor.view().pieces.iter().map(|piece| swatch(game, piece)).collect();
        Ok(Drafting { store, editor, palette })
    }

    /// Whether the open line has a move that saving would leave out.
    fn is_line_new(&self) -> bool {
        let Manuscript { puzzle, line, .. } = self.editor.manuscript();
        !line.is_empty()
            && !puzzle.lines.iter().any(|it| it.moves.prefix(line.len()).iter().eq(line))
    }

    fn save(&mut self, overrule: bool) -> Result<Value> {
        if self.is_line_new() {
            return Err(Error::new("mark the open line right or wrong first, or take it back"));
        }
        let saved = match lock(&self.store).save(&mut self.editor, overrule) {
            Err(clash) if matches!(clash.cause_as(), Some(Fault::Changed { .. })) => {
                return Ok(json!([{ "clashed": worded(&clash) }]));
            }
            saved => saved?,
        };
        let overruled = saved.overruled.map(|theirs| Pack::new("", vec![theirs]).to_ron());
        Ok(json!([{ "saved": { "id": saved.id, "merged": saved.merged, "overruled": overruled } }]))
    }
}

/// A piece's word, with how it looks if it can be put on an empty board.
fn swatch(game: &dyn AnyGame, piece: &str) -> Value {
    let token = || {
        let mut draft = game.edit(None, &Options::new()).ok()?;
        let regions = draft.diagram().layout().regions;
        draft.place(piece, &regions.get(regions.len() / 2)?.place).ok()?;
        match draft.diagram().figure? {
            Figure::Grid(grid) => grid.places().find_map(|(_, cell)| cell.token),
            _ => None,
        }
    };
    let token = token();
    json!({ "piece": piece, "holds": token.map(|it| it.to_string()), "svg": token.map(|it| it.to_svg()) })
}

impl Model for Drafting {
    fn obey(&mut self, command: Value, _: bool) -> Result<Value> {
        match read(command.clone()) {
            Ok(Storing::Save { overrule }) => self.save(overrule),
            Err(_) => Ok(json!(self.editor.handle(read(command)?)?)),
        }
    }

    fn answer(&mut self, answer: Answer, _: bool) -> Result<Value> {
        Ok(json!(self.editor.handle(Command::Answer(answer))?))
    }

    fn take_search(&mut self) -> Option<Search> {
        self.editor.take_search()
    }

    fn view(&self, is_turned: bool) -> Value {
        let mut view = self.editor.view();
        let board = std::mem::take(&mut view.board);
        let lines = std::mem::take(&mut view.puzzle.lines);
        let line = |(line, shown): (&Line, &Line)| json!({ "moves": shown.moves.to_vec(), "right": line.right, "comment": line.comment });
        let mut value = with_picture(json!(view), &board, is_turned);
        value["lines"] = lines.iter().zip(&view.lines).map(line).collect();
        value["line"] = json!(view.line.to_vec());
        value["listed_as"] = json!(lines.iter().position(|line| line.moves.iter().eq(&view.line)));
        value["is_line_new"] = json!(self.is_line_new());
        value["note"] = json!(view.line.split_last().map(|(step, _)| &step.comment));
        let marks = view.line.split_last().map_or(&view.puzzle.marks, |(step, _)| &step.marks);
        value["marks"] = json!(marks);
        value["stored_as"] = json!(self.editor.manuscript().original.as_ref().map(|(id, _)| id));
        value["palette"] = self.palette.clone();
        value["audit"] = json!(view.audit.map(|audit| {
            json!({ "is_sound": !audit.findings.iter().any(|it| it.is_fault()), "words": audit.summary() })
        }));
        value
    }

    fn keep(&self) -> (Label, Recipe) {
        let (work, is_saved) = (self.editor.manuscript(), self.editor.is_saved());
        let label = Label {
            game: work.puzzle.game.clone(),
            title: work.puzzle.title.clone(),
            detail: "not saved".to_owned(),
            is_work: !is_saved,
        };
        (label, Recipe::Draft { manuscript: work.to_ron(), is_saved })
    }

    fn session(&self) -> Result<(Box<dyn AnySession>, Options)> {
        Ok((self.editor.session()?, Options::new()))
    }
}
