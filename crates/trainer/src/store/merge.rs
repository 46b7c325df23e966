//! Joining two people's changes to one puzzle.

use parlour_kit::{Line, Puzzle};

/// The puzzle with both sets of changes, and the parts that both changed, which are left as mine.
#[derive(Debug)]
pub(super) struct Merge {
    pub(super) puzzle: Puzzle,
    /// The parts that were taken from the other person.
    pub(super) taken: Vec<&'static str>,
    pub(super) clashes: Vec<&'static str>,
}

pub(super) fn merge(base: &Puzzle, mine: &Puzzle, theirs: &Puzzle) -> Merge {
    let (mut puzzle, mut taken, mut clashes) = (mine.clone(), Vec::new(), Vec::new());
    macro_rules! join {
        ($($part:ident),*) => {$(
            if theirs.$part != base.$part && theirs.$part != mine.$part {
                if mine.$part == base.$part {
                    puzzle.$part.clone_from(&theirs.$part);
                    taken.push(stringify!($part));
                } else {
                    clashes.push(stringify!($part));
                }
            }
        )*};
    }
    join!(
        title, author, collection, level, rating, themes, side, goal, terms, comment, idea, marks
    );
    let start = |it: &Puzzle| (it.game.clone(), it.position.clone(), it.options.clone());
    if start(theirs) != start(base) && start(theirs) != start(mine) {
        // Whatever was changed here was written of the old position.
        clashes.push("position");
    } else if theirs.lines != base.lines && theirs.lines != mine.lines {
        match merge_lines(&base.lines, &mine.lines, &theirs.lines)
            .filter(|_| start(mine) == start(theirs))
        {
            Some(lines) => {
                puzzle.lines = lines;
                taken.push("lines");
            }
            None => clashes.push("lines"),
        }
    }
    Merge { puzzle, taken, clashes }
}

/// Lines are matched by their moves. There is no merge if both changed one differently.
fn merge_lines(base: &[Line], mine: &[Line], theirs: &[Line]) -> Option<Vec<Line>> {
    let like = |line: &Line, lines: &[Line]| {
        lines.iter().find(|it| it.moves.iter().eq(&line.moves)).cloned()
    };
    let only_mine = mine.iter().filter(|line| like(line, theirs).is_none());
    let mut merged = Vec::new();
    for line in theirs.iter().chain(only_mine) {
        let (was, mine, theirs) = (like(line, base), like(line, mine), like(line, theirs));
        merged.extend(match (mine == was, theirs == was || theirs == mine) {
            (true, _) => theirs,
            (false, true) => mine,
            (false, false) => return None,
        });
    }
    Some(merged)
}
