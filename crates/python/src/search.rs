//! Solvers, players and analysers. Each works on a copy, so the game stays free meanwhile.

use std::ops::ControlFlow;
use std::time::Duration;

use parlour::any::{AnyGame, AnySession, AnySolver};
use parlour::review::Reviewer;
use parlour::{Cancel, Context, Error, Place, Query, map_in_order, mix};
use pyo3::prelude::*;

use crate::catalogue::{GAMES, Settings, context, plain};
use crate::errors::Result;
use crate::interrupt::interruptibly;
use crate::session::Session;

/// The limits of one call, with the flag that Ctrl-C raises.
#[pyclass(module = "parlour._native", frozen)]
pub(crate) struct Budget {
    pub(crate) limits: parlour::Budget,
    pub(crate) cancel: Cancel,
}

#[pymethods]
impl Budget {
    #[new]
    fn new(nodes: Option<u64>, time: Option<f64>, bytes: usize, threads: usize) -> Result<Budget> {
        let time = time.map(Duration::try_from_secs_f64).transpose();
        let cancel = Cancel::new();
        let limits = parlour::Budget::new().with_memory(bytes);
        let limits = limits.with_threads(threads).with_cancel(cancel.clone());
        let limits = nodes.into_iter().fold(limits, parlour::Budget::with_nodes);
        let time = time.map_err(Error::new)?.into_iter();
        let limits = time.fold(limits, parlour::Budget::with_time);
        Ok(Budget { limits, cancel })
    }
}

/// A copy of a game, and all that is needed to search it.
struct Subject {
    game: &'static dyn AnyGame,
    session: Box<dyn AnySession>,
    context: Context,
}

impl Subject {
    fn new(session: &Bound<'_, Session>, settings: &Settings, seed: u64) -> Result<Subject> {
        let session = session.try_borrow().map_err(PyErr::from)?.0.fork();
        Ok(Subject {
            game: GAMES.get(session.game())?,
            session,
            // A deal's own seed must not be repeated by a player's guess.
            context: context(settings, mix(seed)),
        })
    }
}

/// Solves games of one kind. Several take a thread each, and one has all the threads.
///
/// The question is `result`, `count`, or `sequel`: what has become of the problem at the start.
#[pyfunction]
pub(crate) fn solve(
    py: Python<'_>,
    sessions: Vec<Bound<'_, Session>>,
    question: &str,
    settings: Settings,
    seed: u64,
    budget: &Budget,
) -> Result<Py<PyAny>> {
    let none = || Error::new("there is no position to solve");
    let Subject { game, context, .. } =
        Subject::new(sessions.first().ok_or_else(none)?, &settings, seed)?;
    let fork = |session: &Bound<'_, Session>| Ok(session.try_borrow()?.0.fork());
    let sessions = sessions.iter().map(fork).collect::<PyResult<Vec<_>>>()?;
    let is_alone = sessions.len() == 1;
    let threads = budget.limits.threads().min(sessions.len());
    let mut limits = budget.limits.clone();
    if !is_alone {
        let memory = limits.memory() / threads;
        limits = limits.with_memory(memory).with_threads(1);
    }
    let answer = |solver: &mut Box<dyn AnySolver>, (session, number): (&dyn AnySession, usize)| {
        let solution = match question {
            "count" => solver.count(session, &limits),
            "sequel" => solver.solve_after(session, &limits),
            _ => solver.solve(session, &limits),
        };
        solution.map_err(|error| match is_alone {
            true => error,
            false => error.at(Place::Part(format!("position {number}"))),
        })
    };
    let solutions = interruptibly(py, &budget.cancel, || {
        let solvers = (0..threads).map(|_| game.solver(&context));
        let mut solvers = solvers.collect::<parlour::Result<Vec<_>>>()?;
        if is_alone {
            solvers[0].prefer_short_lines();
        }
        let mut solutions = Vec::new();
        let numbered = sessions.iter().map(|session| &**session).zip(1..);
        map_in_order(numbered, &mut solvers, answer, |solution| {
            let is_stopped = solution.is_err() || limits.is_cancelled();
            solutions.push(solution);
            match is_stopped {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        solutions.into_iter().collect::<parlour::Result<Vec<_>>>()
    })?;
    plain(py, &solutions)
}

#[pyfunction]
pub(crate) fn advise(
    session: &Bound<'_, Session>,
    player: &str,
    settings: Settings,
    seed: u64,
    budget: &Budget,
) -> Result<Option<(String, String)>> {
    let it = Subject::new(session, &settings, seed)?;
    let advice = interruptibly(session.py(), &budget.cancel, || {
        let mut player = it.game.player(player, &it.context)?;
        player.advise(&*it.session, &budget.limits)
    })?;
    Ok(advice.map(|advice| (advice.mv, advice.reason.to_string())))
}

#[pyfunction]
pub(crate) fn analyse(
    session: &Bound<'_, Session>,
    top: usize,
    settings: Settings,
    seed: u64,
    budget: &Budget,
) -> Result<Py<PyAny>> {
    let it = Subject::new(session, &settings, seed)?;
    let ranking = interruptibly(session.py(), &budget.cancel, || {
        let mut analyser = it.game.analyser(&it.context)?;
        analyser.analyse(&*it.session, &Query::top(top), &budget.limits, &mut |_| {})
    })?;
    plain(session.py(), &ranking)
}

/// The judgements, the graph, and the game with the judgements as its notes.
#[pyfunction]
pub(crate) fn review(
    session: &Bound<'_, Session>,
    settings: Settings,
    seed: u64,
    budget: &Budget,
) -> Result<(Py<PyAny>, String, Session)> {
    let mut it = Subject::new(session, &settings, seed)?;
    let report = interruptibly(session.py(), &budget.cancel, || {
        let reviewer = Reviewer::new(&*it.session, it.game.analyser(&it.context)?);
        reviewer.finish(&budget.limits, &mut || ())
    })?;
    report.annotate(&mut *it.session)?;
    let moves = plain(session.py(), &report.moves)?;
    Ok((moves, report.to_svg(), Session(it.session)))
}

#[pyfunction]
pub(crate) fn propose_dead(
    session: &Bound<'_, Session>,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<String>> {
    let it = Subject::new(session, &Settings::new(), seed)?;
    interruptibly(session.py(), &budget.cancel, || {
        Ok(it.session.propose_dead(seed, &budget.limits))
    })
}
