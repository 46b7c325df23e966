//! One game, with its moves as text.

use numpy::PyArray1;
use parlour::any::AnySession;
use parlour::diagram::Style;
use parlour::{Ending, Error, Options, Place, Save, Scope, Side, phrases};
use pyo3::prelude::*;

use crate::catalogue::{GAMES, Settings, options, plain};
use crate::encoding::{Encoding, encoding};
use crate::errors::{Exception, Result};

#[pyclass(module = "parlour._native")]
pub(crate) struct Session(pub(crate) Box<dyn AnySession>);

impl Session {
    fn encoding(&self) -> parlour::Result<&'static dyn Encoding> {
        encoding(self.0.game())
    }
}

#[pymethods]
impl Session {
    #[staticmethod]
    fn start(game: &str, settings: Settings, seed: u64) -> Result<Session> {
        Ok(Session(GAMES.get(game)?.start(&options(&settings), seed)?))
    }

    #[staticmethod]
    fn at(game: &str, position: &str, settings: Settings) -> Result<Session> {
        let (game, options) = (GAMES.get(game)?, options(&settings));
        let session = game.position(position, &options)?;
        // A game that reads an option refuses a nonsensical value for it.
        for (name, _) in options.within(game.options(), Scope::Start).iter() {
            let nonsense = options.clone().with(name, '\0');
            if game.position(position, &nonsense).is_ok() {
                let unread = Error::new("it would have no effect on a given position");
                return Err(unread.at(Place::Option(name.to_owned())).into());
            }
        }
        Ok(Session(session))
    }

    #[staticmethod]
    fn from_ron(text: &str, settings: Settings) -> Result<Session> {
        let save = Save::from_ron(text)?;
        let record = GAMES.get(save.game())?.read_save(&save, &Options::new())?;
        Ok(Session(record.to_session(None, &options(&settings))?))
    }

    fn to_ron(&self) -> String {
        self.0.to_save().to_ron()
    }

    fn fork(&self) -> Session {
        Session(self.0.fork())
    }

    fn game(&self) -> &'static str {
        self.0.game()
    }

    fn seed(&self) -> Option<u64> {
        self.0.seed()
    }

    fn position(&self) -> String {
        self.0.position()
    }

    fn turn(&self) -> Option<usize> {
        self.0.status().turn().map(Side::index)
    }

    fn winner(&self) -> Option<usize> {
        self.0.status().outcome()?.winner().map(Side::index)
    }

    fn status(&self) -> String {
        phrases::status(&*self.0)
    }

    fn facts(&self, py: Python<'_>) -> Result<Py<PyAny>> {
        plain(py, &self.0.facts())
    }

    fn tags(&self) -> Vec<(String, String)> {
        self.0.tags().to_vec()
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    fn history(&self) -> Vec<String> {
        self.0.history()
    }

    fn plies(&self) -> usize {
        self.0.plies()
    }

    fn ply_limit(&self) -> u32 {
        self.0.ply_limit()
    }

    fn play(&mut self, text: &str) -> Result<()> {
        self.0.play(text).map_err(Exception::illegal_move)
    }

    fn undo(&mut self) -> bool {
        self.0.undo()
    }

    fn redo(&mut self) -> bool {
        self.0.redo()
    }

    fn go_to_ply(&mut self, ply: usize) -> Result<()> {
        Ok(self.0.go_to_ply(ply)?)
    }

    fn resign(&mut self) -> Result<()> {
        let over = || Error::new("the game is already over");
        let side = self.0.status().turn().ok_or_else(over)?;
        Ok(self.0.end(Ending::Resigned(side))?)
    }

    fn settle(&mut self, dead: Vec<String>) -> Result<()> {
        if self.0.settlement().is_none() {
            return Err(Error::new("only a game of Go that ended by passes is settled").into());
        }
        Ok(self.0.end(Ending::Settled(dead))?)
    }

    fn text(&self, open: bool) -> String {
        self.0.diagram(open).to_text(Style::Plain, false)
    }

    fn svg(&self, open: bool) -> String {
        self.0.diagram(open).to_svg()
    }

    fn spaces(&self) -> Result<(usize, (usize, usize, usize))> {
        let spaces = self.encoding()?.spaces(&*self.0)?;
        Ok((spaces.actions, spaces.shape.into()))
    }

    fn observation<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray1<f32>>> {
        let cells = self.encoding()?.observation(&*self.0)?;
        Ok(PyArray1::from_vec(py, cells))
    }

    fn mask<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray1<bool>>> {
        Ok(PyArray1::from_vec(py, self.encoding()?.mask(&*self.0)?))
    }

    fn action_of(&self, text: &str) -> Result<usize> {
        let action = self.encoding()?.action_of(&*self.0, text);
        action.map_err(Exception::illegal_move)
    }

    fn move_of(&self, action: usize) -> Result<Option<String>> {
        let mv = self.encoding()?.move_of(&*self.0, action);
        mv.map_err(Exception::illegal_move)
    }

    fn symmetries(&self) -> Result<Vec<(Vec<usize>, Vec<usize>)>> {
        let symmetries = self.encoding()?.symmetries(&*self.0)?.into_iter();
        Ok(symmetries.map(|it| (it.cells, it.actions)).collect())
    }
}
