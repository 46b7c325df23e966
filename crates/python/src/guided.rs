//! A guided search, whose loop is in Python. All its arrays are flat.

use numpy::{PyArray1, PyReadonlyArray1};
use parlour::Error;
use pyo3::prelude::*;

use crate::encoding::{AnyGuided, SearchPlan, encoding};
use crate::errors::Result;
use crate::search::Budget;
use crate::session::Session;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(module = "parlour._native")]
pub(crate) struct GuidedSearch(Box<dyn AnyGuided>);

#[pymethods]
impl GuidedSearch {
    #[new]
    fn new(
        roots: Vec<PyRef<'_, Session>>,
        budget: &Budget,
        seed: u64,
        batch: usize,
        exploration: f32,
    ) -> Result<GuidedSearch> {
        let none = || Error::new("there is no position to search");
        let game = roots.first().ok_or_else(none)?.0.game();
        Ok(GuidedSearch(encoding(game)?.search(SearchPlan {
            roots: roots.iter().map(|root| &*root.0).collect(),
            budget: &budget.limits,
            // A deal's own seed must not be repeated by a guess at its hidden cards.
            seed: parlour::mix(seed),
            batch,
            exploration,
        })?))
    }

    fn spaces(&self) -> (usize, (usize, usize, usize)) {
        let spaces = self.0.spaces();
        (spaces.actions, spaces.shape.into())
    }

    fn leaves<'py>(
        &mut self,
        py: Python<'py>,
    ) -> Option<(Array<'py, f32>, Array<'py, bool>, bool)> {
        let search = &mut self.0;
        let leaves = py.detach(move || search.leaves())?;
        Some((
            PyArray1::from_slice(py, leaves.observations),
            PyArray1::from_slice(py, leaves.masks),
            leaves.are_roots,
        ))
    }

    fn answer(
        &mut self,
        priors: PyReadonlyArray1<'_, f32>,
        values: PyReadonlyArray1<'_, f32>,
    ) -> Result<()> {
        let priors = priors.as_slice().map_err(PyErr::from)?;
        let values = values.as_slice().map_err(PyErr::from)?;
        Ok(self.0.answer(priors, values)?)
    }

    fn visits<'py>(&self, py: Python<'py>) -> (Array<'py, i64>, Array<'py, f32>) {
        let (counts, values) = self.0.visits();
        let counts = PyArray1::from_vec(py, counts);
        (counts, PyArray1::from_vec(py, values))
    }
}
