//! Changes to a manuscript's lines.

use parlour_core::{Error, Result};
use parlour_kit::{Line, LineStep, Manuscript, Moves};

pub(super) fn line_at(work: &mut Manuscript, index: usize) -> Result<&mut Line> {
    let count = work.puzzle.lines.len();
    work.puzzle.lines.get_mut(index).ok_or_else(|| match count {
        0 => Error::new("there are no lines yet"),
        _ => Error::new(format!("choose a line from 1 to {count}")),
    })
}

fn starts_with(moves: &Moves, start: &Moves) -> bool {
    moves.prefix(start.len()).iter().eq(start)
}

/// Adds a move to the open line. Where a line has that move, its notes come too.
pub(super) fn extend(work: &mut Manuscript, mv: String) {
    let bare = work.line.then(LineStep::new(mv));
    let mut lines = work.puzzle.lines.iter().map(|line| &line.moves);
    let known = lines.find(|moves| starts_with(moves, &bare));
    work.line = known.map(|it| it.prefix(bare.len()).clone()).unwrap_or(bare);
}

/// Whether the open line holds nothing that the puzzle lacks.
pub(super) fn is_listed(work: &Manuscript) -> bool {
    let holds = |line: &Line| *line.moves.prefix(work.line.len()) == work.line;
    work.line.is_empty() || work.puzzle.lines.iter().any(holds)
}

/// Changes the notes on the open line's last move, there and in every line that has it.
pub(super) fn annotate(work: &mut Manuscript, change: impl FnOnce(&mut LineStep)) -> Result<()> {
    let (step, before) = work.line.split_last().ok_or_else(no_moves)?;
    let mut step = step.clone();
    change(&mut step);
    work.line = before.then(step);
    for line in &mut work.puzzle.lines {
        if starts_with(&line.moves, &work.line) {
            let rest = line.moves.steps().skip(work.line.len()).cloned();
            line.moves = rest.fold(work.line.clone(), |moves, step| moves.then(step));
        }
    }
    Ok(())
}

/// Files the open line, in place of any with the same moves.
pub(super) fn end(work: &mut Manuscript, is_right: bool, comment: String) -> Result<()> {
    if work.line.is_empty() {
        return Err(no_moves());
    }
    let line = Line::new(std::mem::take(&mut work.line), is_right, comment);
    let lines = &mut work.puzzle.lines;
    match lines.iter().position(|it| it.moves.iter().eq(&line.moves)) {
        Some(index) => lines[index] = line,
        None => lines.push(line),
    }
    Ok(())
}

fn no_moves() -> Error {
    Error::new("play the line's moves first")
}
