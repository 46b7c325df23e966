//! What `solve` asks of a solver, and the report of its answer.

use std::time::Instant;

use parlour::any::{AnySession, AnySolver};
use parlour::review::LosingMove;
use parlour::{Budget, Facts, Result, Solution, Verdict};
use serde::Serialize;

use crate::args::Call;
use crate::start::Start;

/// The time for each position, unless `--time` or `--nodes` is given.
pub(super) const DEFAULT_SECONDS: u64 = 60;

#[derive(Serialize)]
pub(super) struct Report {
    pub(super) result: Verdict,
    pub(super) line: Vec<String>,
    #[serde(rename = "move")]
    pub(super) best: Option<String>,
    pub(super) plies: Option<u32>,
    /// Absent unless they were to be counted, and null if the count did not finish.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) solutions: Option<Option<u128>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) losing_move: Option<LosingMove>,
    pub(super) nodes: u64,
    pub(super) seconds: f64,
    #[serde(flatten)]
    pub(super) facts: Facts,
    pub(super) position: String,
    pub(super) seed: Option<u64>,
}

impl Report {
    pub(super) fn with_seed(self, seed: Option<u64>) -> Report {
        Report { seed, ..self }
    }

    /// With its moves [as a script asked to see them](Start::shown).
    pub(super) fn shown(self, start: &Start<'_>) -> Report {
        Report {
            line: start.shown(&self.line),
            best: start.shown(self.best.as_slice()).pop(),
            ..self
        }
    }
}

/// What a solver is asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Result,
    Count,
    /// What has become of the problem that the session started from.
    Sequel,
}

impl Question {
    pub(super) fn asked(call: &Call<'_>) -> Question {
        if call.flag("count") { Question::Count } else { Question::Result }
    }

    pub(super) fn answer(
        self,
        solver: &mut dyn AnySolver,
        session: &dyn AnySession,
        budget: &Budget,
    ) -> Result<Report> {
        let clock = Instant::now();
        let Solution { verdict, line, best, plies, solutions, nodes, facts, .. } = match self {
            Question::Result => solver.solve(session, budget),
            Question::Count => solver.count(session, budget),
            Question::Sequel => solver.solve_after(session, budget),
        }?;
        Ok(Report {
            result: verdict,
            line,
            best,
            plies,
            solutions: (self == Question::Count).then_some(solutions),
            losing_move: None,
            nodes,
            seconds: clock.elapsed().as_secs_f64(),
            facts,
            position: session.position(),
            seed: session.seed(),
        })
    }
}
