//! Gathering a problem's lines of play as its tree is walked.

use parlour_core::{Error, Result};
use parlour_kit::Line;

use super::marks::{self, Marks};
use super::value;
use crate::rules::Move;

/// Lines repeat the moves that they share, so a small tree can hold a vast number.
const MOST_MOVES_IN_LINES: usize = 1_000_000;

/// What is known of the line from the start to one node.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail<'a> {
    /// Its first move, by its place in [`Answers::first_moves`].
    first: Option<usize>,
    length: usize,
    /// Whether it has left the problem, by a set-up or by two moves of one side.
    is_detached: bool,
    /// Whether it has turned off its first move's main line.
    is_aside: bool,
    right: bool,
    wrong: bool,
    comment: &'a str,
}

impl<'a> Trail<'a> {
    pub(super) fn detach(&mut self) {
        self.is_detached = true;
    }

    pub(super) fn turn_aside(&mut self) {
        self.is_aside |= self.first.is_some();
    }

    pub(super) fn length(&self) -> usize {
        self.length
    }
}

struct FirstMove {
    mv: Move,
    fails: bool,
    has_right_line: bool,
    has_unmarked_line: bool,
}

#[derive(Default)]
pub(super) struct Answers<'a> {
    first_moves: Vec<FirstMove>,
    /// The moves to the node at hand, if the lines are wanted.
    path: Option<Vec<Move>>,
    lines: Vec<(Vec<Move>, Trail<'a>)>,
    moves_in_lines: usize,
}

impl<'a> Answers<'a> {
    pub(super) fn new(keeps_lines: bool) -> Answers<'a> {
        Answers {
            path: keeps_lines.then(Vec::new),
            ..Answers::default()
        }
    }

    #[inline]
    pub(super) fn play(&mut self, trail: &mut Trail<'a>, mv: Move) {
        if trail.is_detached {
            return;
        }
        if trail.first.is_none() {
            let known = self.first_moves.iter().position(|first| first.mv == mv);
            trail.first = known.or_else(|| {
                let (fails, has_right_line, has_unmarked_line) = Default::default();
                self.first_moves.push(FirstMove {
                    mv,
                    fails,
                    has_right_line,
                    has_unmarked_line,
                });
                Some(self.first_moves.len() - 1)
            });
        }
        if let Some(path) = &mut self.path {
            path.truncate(trail.length);
            path.push(mv);
        }
        trail.length += 1;
    }

    pub(super) fn mark(&mut self, trail: &mut Trail<'a>, marks: Marks, comment: Option<&'a str>) {
        let Some(first) = trail.first else { return };
        self.first_moves[first].fails |= marks.fails && !trail.is_aside;
        trail.right |= marks.right;
        trail.wrong |= marks.wrong || marks.fails;
        trail.comment = comment.unwrap_or(trail.comment);
    }

    pub(super) fn end_line(&mut self, trail: &Trail<'a>) {
        let Some(first) = trail.first else { return };
        self.first_moves[first].has_right_line |= trail.right;
        self.first_moves[first].has_unmarked_line |= !trail.wrong;
        self.moves_in_lines += trail.length + trail.comment.len() / size_of::<String>();
        if let Some(path) = &self.path
            && self.moves_in_lines <= MOST_MOVES_IN_LINES
        {
            self.lines.push((path[..trail.length].to_vec(), *trail));
        }
    }

    fn has_right_marks(&self) -> bool {
        self.first_moves.iter().any(|first| first.has_right_line)
    }

    /// Where nothing is marked right, whatever is not marked wrong is right.
    pub(super) fn correct(&self) -> Vec<Move> {
        let is_marked = self.has_right_marks();
        let is_right = |first: &&FirstMove| match is_marked {
            true => first.has_right_line,
            false => first.has_unmarked_line && !first.fails,
        };
        self.first_moves
            .iter()
            .filter(is_right)
            .map(|first| first.mv)
            .collect()
    }

    pub(super) fn lines(&self) -> Result<Vec<Line>> {
        if self.moves_in_lines > MOST_MOVES_IN_LINES {
            return Err(Error::new(
                "the problem's lines are past the limit of a million moves",
            ));
        }
        let is_marked = self.has_right_marks();
        let line = |(moves, trail): &(Vec<Move>, Trail<'_>)| {
            let moves = moves.iter().map(Move::to_string).collect();
            let comment = value::text(trail.comment);
            let fails = trail
                .first
                .is_some_and(|first| self.first_moves[first].fails);
            match trail.right || !(is_marked || trail.wrong || fails) {
                true => Line::right(moves, marks::without_marker(&comment)),
                false => Line::wrong(moves, comment.trim()),
            }
        };
        Ok(self.lines.iter().map(line).collect())
    }
}
