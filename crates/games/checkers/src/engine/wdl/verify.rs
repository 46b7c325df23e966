//! Checking a solved table against the rules, one position at a time, with none of the solver's
//! masks or shortcuts.

use std::ops::ControlFlow;

use parlour_core::{Meter, accelerated, map_on_threads};

use super::lanes::{Results, each, packed, with_lane_king};
use super::material::{Material, Placement};
use super::solved::Solved;
use crate::rules::board::Board;

const WORDS_IN_A_JOB: usize = 1 << 13;

pub(super) enum Fault {
    /// The meter ran out, or a file failed.
    Stopped,
    Wrong(Board),
}

/// Checks that each position of a table has the best of its successors' results.
pub(super) fn verify(
    solved: &Solved,
    material: Material,
    threads: usize,
    meter: &Meter,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<(), Fault> {
    let job = |job: usize| {
        if !meter.clone().poll() {
            return Err(Fault::Stopped);
        }
        let first = job * WORDS_IN_A_JOB;
        let count = WORDS_IN_A_JOB.min(material.stored_words() - first);
        for pieces in material.words_from(first).take(count) {
            accelerated(
                #[inline(always)]
                || verify_word(solved, material, &pieces),
            )?;
        }
        progress(count * (material.words() / material.stored_words()));
        Ok(())
    };
    map_on_threads(material.stored_words().div_ceil(WORDS_IN_A_JOB), threads, job)
        .into_iter()
        .collect()
}

#[inline(always)]
fn verify_word(solved: &Solved, material: Material, pieces: &Placement) -> Result<(), Fault> {
    let Some(rest) = pieces.board() else { return Ok(()) };
    // A position is looked up with Black's highest king as the lane king.
    let highest =
        packed(rest.vacant()) & !u32::MAX.checked_shr(pieces.kings[0].leading_zeros()).unwrap_or(0);
    for lane in each(if material.has_lanes() { highest } else { 1 }) {
        let board = if material.has_lanes() { with_lane_king(&rest, lane) } else { rest };
        let mut best = Results::LOST;
        let stop = board.visit_successors(
            #[inline(always)]
            |_, after| match solved.look_up(&after) {
                Some(Results::WON) => ControlFlow::Continue(()),
                Some(Results::DRAWN) => {
                    best = Results::DRAWN;
                    ControlFlow::Continue(())
                }
                lost => ControlFlow::Break(lost.map(|_| Results::WON)),
            },
        );
        let best = stop.break_value().unwrap_or(Some(best)).ok_or(Fault::Stopped)?;
        if solved.look_up(&board) != Some(best) {
            return Err(Fault::Wrong(board));
        }
    }
    Ok(())
}
