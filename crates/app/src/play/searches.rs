//! The searches that a game asks for, each from a copy of its session.

use std::time::Duration;

use parlour_core::{Budget, Meter, Result, Verdict};

use super::messages::{Hint, Solved};
use super::seats::Computer;
use crate::any::{AnySession, AnySolver};
use crate::phrases;
use crate::review::losing_move;

/// The time that solving takes at most, unless the budget has a limit.
const SOLVE_TIME: Duration = Duration::from_secs(10);

pub(super) enum Found {
    /// A computer's move, unless it gives up.
    Move(Option<String>),
    Hint(Option<Hint>),
    Solved(Solved),
    Dead(Vec<String>),
}

pub(super) fn choose(
    computer: &Computer,
    session: &dyn AnySession,
    budget: &Budget,
) -> Result<Found> {
    let advice = computer.advise(session, budget)?;
    Ok(Found::Move(advice.map(|advice| advice.mv)))
}

pub(super) fn hint(adviser: &Computer, session: &dyn AnySession, budget: &Budget) -> Result<Found> {
    let Some(advice) = adviser.advise(session, budget)? else {
        return Ok(Found::Hint(None));
    };
    Ok(Found::Hint(Some(Hint {
        shown: session.show_move(&advice.mv)?,
        reason: advice.reason.to_string(),
        gesture: session.board(false).gesture(&advice.mv).cloned(),
        mv: advice.mv,
    })))
}

pub(super) fn solve(
    solver: &mut dyn AnySolver,
    session: &dyn AnySession,
    budget: &Budget,
) -> Result<Found> {
    let mut meter = Meter::new(&if budget.is_limited() {
        budget.clone()
    } else {
        budget.clone().with_time(SOLVE_TIME)
    });
    let solution = solver.solve(session, &meter.remaining())?;
    meter.charge(solution.nodes);
    let is_lost = solution.verdict == Verdict::Loss;
    let losing_move = is_lost.then(|| losing_move(session, solver, &meter.remaining()));
    let losing_move = losing_move.transpose()?.flatten();
    let mut summary = phrases::outlook(session, solution.verdict).to_owned();
    if let Some(losing) = &losing_move {
        summary = format!("{summary} {}", losing.blame(session)?);
    }
    Ok(Found::Solved(Solved {
        verdict: solution.verdict,
        summary,
        losing_move,
        facts: solution.facts,
    }))
}
