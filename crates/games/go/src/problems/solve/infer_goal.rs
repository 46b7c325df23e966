//! Finding the question that a position poses, by reading its likely questions side by side.
//!
//! A problem has an answer, and the answer matters: the side to move succeeds, and would fail
//! after a pass. The budget goes to the weightiest candidates that look like that.

use std::sync::Arc;

use parlour_core::Meter;

use super::hypothesis::{FIRST_SLICE, Hypothesis};
use crate::Go;
use crate::problems::candidates::Candidate;
use crate::problems::first_look::FirstLook;
use crate::problems::network::Net;

/// Only so many candidates are read.
pub(super) const MOST_GUESSES: usize = 40;

/// The nodes given to a proof for each given to estimates, if the question is inferred or stated.
const INFERRED_PROOF_SHARE: f32 = 0.5;
const STATED_PROOF_SHARE: f32 = 4.0;

/// Reads a question that is not in doubt, until it is proved.
pub(super) fn read_stated(
    game: &Go,
    candidate: Candidate,
    net: &Arc<Net>,
    meter: &mut Meter,
) -> Hypothesis {
    let memory = meter.remaining().memory() / 20 * 19;
    let mut hypothesis = Hypothesis::new(game, candidate, net, &Arc::default(), memory);
    while meter.poll() && hypothesis.can_advance() {
        hypothesis.advance(STATED_PROOF_SHARE, meter);
    }
    hypothesis
}

/// Reads the candidates, the likelier the longer, until the likeliest is proved with all its
/// answers.
pub(super) fn read_side_by_side(
    game: &Go,
    candidates: Vec<Candidate>,
    net: &Arc<Net>,
    look: &Arc<FirstLook>,
    meter: &mut Meter,
) -> Vec<Hypothesis> {
    let claim = |candidate: &Candidate| candidate.weight * candidate.weight;
    let total: f32 = candidates.iter().map(claim).sum();
    let memory = meter.remaining().memory() as f32 * 0.95;
    let begin = |candidate: Candidate| {
        let memory = (memory * claim(&candidate) / total) as usize;
        Hypothesis::new(game, candidate, net, look, memory)
    };
    let mut hypotheses: Vec<_> = candidates.into_iter().map(begin).collect();
    // What the rivals of a proved problem have spent, less what its other answers have.
    let mut owed = 0_i64;
    while meter.poll() {
        let leader = best_by(&hypotheses, Hypothesis::is_finished, Hypothesis::credit);
        let is_open = |it: &Hypothesis| {
            it.can_advance() && leader.is_none_or(|leader| it.rivals(&hypotheses[leader]))
        };
        let urgency = |it: &Hypothesis| {
            (it.hope() * it.hope()) * (it.hope() * it.hope()) / (it.nodes() + FIRST_SLICE) as f32
        };
        let rival = best_by(&hypotheses, is_open, urgency);
        let has_more =
            |&at: &usize| hypotheses[at].is_a_problem() && !hypotheses[at].answers.open.is_empty();
        let before = meter.nodes();
        match (leader.filter(has_more), rival) {
            (Some(leader), rival) if rival.is_none() || owed >= 0 => {
                hypotheses[leader].try_another_answer(meter);
                owed -= (meter.nodes() - before) as i64;
            }
            (leader, Some(rival)) => {
                hypotheses[rival].advance(INFERRED_PROOF_SHARE, meter);
                owed = leader.map_or(0, |_| owed + (meter.nodes() - before) as i64);
            }
            _ => break,
        }
    }
    hypotheses
}

/// The place of the wanted hypothesis with the highest score, and the first of several.
pub(super) fn best_by(
    hypotheses: &[Hypothesis],
    is_wanted: impl Fn(&Hypothesis) -> bool,
    score: impl Fn(&Hypothesis) -> f32,
) -> Option<usize> {
    let wanted = hypotheses.iter().enumerate().rev().filter(|(_, it)| is_wanted(it));
    wanted.max_by(|a, b| score(a.1).total_cmp(&score(b.1))).map(|(place, _)| place)
}
