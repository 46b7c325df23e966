//! Rewriting a bundled pack of puzzles.

use std::path::Path;

use parlour_core::{Error, Notation, Result};
use parlour_kit::{Coach, Pack, Problem, Puzzle, fs};

pub(crate) fn read(file: &Path) -> Result<Pack> {
    let text = String::from_utf8(fs::read(file)?).map_err(Error::new);
    text.and_then(|text| Pack::from_ron(&text)).map_err(|error| error.at(fs::place(file)))
}

/// Writes the pack, with the comment of each solution made anew from its themes.
pub(crate) fn write<G: Notation>(file: &Path, mut pack: Pack, coach: &Coach<G>) -> Result<()> {
    pack.puzzles.iter_mut().try_for_each(|puzzle| explain(puzzle, coach))?;
    fs::write(file, pack.to_ron())
}

fn explain<G: Notation>(puzzle: &mut Puzzle, coach: &Coach<G>) -> Result<()> {
    let explanation = coach.explain(&Problem::new(puzzle)?);
    if let Some(solution) = puzzle.lines.iter_mut().find(|line| line.right) {
        solution.comment = explanation.into();
    }
    Ok(())
}
