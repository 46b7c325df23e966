//! Hints that give a little away at a time.

use parlour_core::{Result, mix};
use parlour_diagram::{Figure, Grid};
use serde::Serialize;

use crate::any::{AnyAttempt, AnySession};

/// The width and height of the area that a hint points to.
const AREA_SIDE: usize = 3;

/// How much a [`Hint`] gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum HintStep {
    /// What to look for.
    Idea,
    /// The piece to move, or the area to play in.
    Place,
    /// The move.
    Move,
}

/// One hint.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// How much it gives away.
    pub step: HintStep,
    /// The hint in a sentence.
    pub words: String,
    /// The places to light up.
    pub places: Vec<String>,
}

/// The hint at `step`, or at the next that has something to say, about a way that is not empty.
pub(super) fn hint(attempt: &dyn AnyAttempt, way: &[String], step: HintStep) -> Result<Hint> {
    let session = attempt.session();
    let board = session.board(true);
    let gesture = board.gesture(&way[0]).filter(|it| !it.is_button);
    let touched = gesture.map(|it| it.places.clone()).unwrap_or_default();
    let hint = |step, words, places| Ok(Hint { step, words, places });
    match (step, &touched[..], &board.diagram.figure) {
        (HintStep::Idea, ..) => {
            let words = attempt.idea(way).unwrap_or_else(|| length(session, way));
            hint(step, words, Vec::new())
        }
        (HintStep::Place, ..) if let Some(pointer) = attempt.pointer(&way[0]) => {
            hint(step, pointer.words, pointer.places)
        }
        (HintStep::Place, [from, _, ..], Some(Figure::Grid(_))) => {
            hint(step, format!("Move the piece on {from}."), vec![from.clone()])
        }
        (HintStep::Place, [card, _, ..], _) => {
            hint(step, format!("Move {card}."), vec![card.clone()])
        }
        (HintStep::Place, [point], Some(Figure::Grid(grid)))
            if let area = area_around(grid, point)
                && let [first, .., last] = &area[..] =>
        {
            hint(step, format!("Play in the area from {first} to {last}."), area)
        }
        _ => {
            let words = format!("Try {}.", session.show_move(&way[0])?);
            hint(HintStep::Move, words, touched)
        }
    }
}

/// The idea of a puzzle that has no other: how far to read.
fn length(mut session: Box<dyn AnySession>, way: &[String]) -> String {
    let learner = session.status().turn();
    let is_learners = |mv: &&String| {
        let is_learners = session.status().turn() == learner;
        session.play(mv).is_ok() && is_learners
    };
    match way.iter().filter(is_learners).count() {
        1 => "One move is enough.".to_owned(),
        moves => format!("The answer takes {moves} of your moves."),
    }
}

/// The places of a square that holds `point`, though not always in its middle.
fn area_around(grid: &Grid, point: &str) -> Vec<String> {
    let cells = (0..grid.height()).flat_map(|row| (0..grid.width()).map(move |col| (col, row)));
    let Some((column, row)) =
        cells.clone().find(|&(column, row)| grid.place(column, row).is_some_and(|it| it == point))
    else {
        return Vec::new();
    };
    let chance = mix(1 + (row * grid.width() + column) as u64) as usize;
    let span = |line: usize, lines: usize, chance: usize| {
        let first = line.saturating_sub(chance % AREA_SIDE);
        let first = first.min(lines.saturating_sub(AREA_SIDE));
        first..first + AREA_SIDE
    };
    let columns = span(column, grid.width(), chance);
    let rows = span(row, grid.height(), chance / AREA_SIDE);
    cells
        .filter(|(column, row)| columns.contains(column) && rows.contains(row))
        .filter_map(|(column, row)| grid.place(column, row))
        .collect()
}
