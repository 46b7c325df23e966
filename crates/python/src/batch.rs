//! A batch that writes into NumPy's arrays.

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArrayDyn};
use parlour::Error;
use parlour::batch::{Buffers, IllegalAction};
use pyo3::prelude::*;

use crate::catalogue::{Settings, options};
use crate::encoding::{BatchPlan, Origin, encoding};
use crate::errors::{Exception, Result};
use crate::recorded::AnyBatch;
use crate::session::Session;

/// The fields of [`Buffers`], in order. Python has checked their shapes and layout.
#[derive(FromPyObject)]
struct Arrays<'py>(
    PyReadwriteArrayDyn<'py, f32>,
    PyReadwriteArrayDyn<'py, bool>,
    PyReadwriteArray1<'py, u8>,
    PyReadwriteArrayDyn<'py, f32>,
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray1<'py, bool>,
);

impl Arrays<'_> {
    fn buffers(&mut self) -> PyResult<Buffers<'_>> {
        Ok(Buffers {
            observations: self.0.as_slice_mut()?,
            masks: self.1.as_slice_mut()?,
            sides: self.2.as_slice_mut()?,
            rewards: self.3.as_slice_mut()?,
            terminated: self.4.as_slice_mut()?,
            truncated: self.5.as_slice_mut()?,
        })
    }
}

#[pyclass(module = "parlour._native")]
pub(crate) struct Batch {
    games: Box<dyn AnyBatch>,
    actions: Vec<usize>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        game: &str,
        count: usize,
        seed: u64,
        threads: usize,
        ply_limit: Option<u32>,
        settings: Settings,
        starts: Option<Vec<PyRef<'_, Session>>>,
    ) -> Result<Batch> {
        let origin = match &starts {
            Some(starts) => Origin::Positions(starts.iter().map(|it| it.0.fork()).collect()),
            None => Origin::Options(options(&settings)),
        };
        let games = encoding(game)?.batch(BatchPlan { origin, count, seed, threads, ply_limit })?;
        let actions = vec![0; count];
        Ok(Batch { games, actions })
    }

    fn spaces(&self) -> (usize, (usize, usize, usize)) {
        let spaces = self.games.spaces();
        (spaces.actions, spaces.shape.into())
    }

    fn reset(&mut self, py: Python<'_>, mut out: Arrays<'_>) -> Result<()> {
        let buffers = out.buffers()?;
        Ok(py.detach(|| self.games.reset(buffers))?)
    }

    fn step(
        &mut self,
        py: Python<'_>,
        actions: PyReadonlyArray1<'_, i64>,
        mut out: Arrays<'_>,
    ) -> Result<()> {
        let given = actions.as_array();
        let read = |(number, &action): (&mut usize, _)| {
            *number = usize::try_from(action).unwrap_or(usize::MAX);
        };
        if given.len() != self.actions.len() {
            return Err(Error::new("there must be one action for each game").into());
        }
        self.actions.iter_mut().zip(given).for_each(read);
        let buffers = out.buffers()?;
        let stepped = py.detach(|| self.games.step(&self.actions, buffers));
        stepped.map_err(|error| match error.cause_as::<IllegalAction>() {
            Some(&IllegalAction { game, .. }) => {
                let words = format!("action {} is not legal in game {game}", given[game]);
                Exception::illegal_move(error.worded(words))
            }
            None => error.into(),
        })
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> Result<Bound<'py, PyArray1<i64>>> {
        py.detach(|| self.games.random_actions(&mut self.actions))?;
        let actions = self.actions.iter().map(|&action| action as i64);
        Ok(PyArray1::from_iter(py, actions))
    }

    fn game(&self, index: usize) -> Result<Session> {
        Ok(Session(self.games.game(index)?))
    }

    fn finished(&self) -> Result<Vec<(usize, Session)>> {
        let finished = self.games.finished()?.into_iter();
        Ok(finished.map(|(index, it)| (index, Session(it))).collect())
    }
}
