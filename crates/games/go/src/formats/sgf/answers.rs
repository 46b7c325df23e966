//! Gathering a problem's lines of play as its tree is walked.

use parlour_kit::{Line, LineStep, Moves, Notes};

use super::verdict::{Verdict, without_marker};
use crate::rules::Move;

/// What is known of the line from the start to one node.
#[derive(Clone, Default)]
pub(super) struct Path {
    /// Its first move, by its place in [`Answers::first_moves`].
    first: Option<usize>,
    length: usize,
    /// Whether it has left the problem, by a set-up or by two moves of one side.
    is_detached: bool,
    /// Whether it has turned off its first move's main line.
    is_aside: bool,
    /// The last that counts.
    verdict: Option<Verdict>,
    /// If the lines are wanted, all its moves but any that [`Answers::last`] holds.
    moves: Moves,
}

impl Path {
    pub(super) fn detach(&mut self) {
        self.is_detached = true;
    }

    pub(super) fn turn_aside(&mut self) {
        self.is_aside |= self.first.is_some();
    }

    pub(super) fn length(&self) -> usize {
        self.length
    }

    /// Takes a later verdict in place of the earlier, unless it is a mere mention under a heading.
    pub(super) fn judge(&mut self, verdict: Verdict) {
        let is_mention = matches!(verdict, Verdict::MentionsSolution | Verdict::MentionsFailure);
        let is_headed = match self.verdict {
            Some(Verdict::Failure) => is_mention || verdict == Verdict::Solution && !self.is_aside,
            Some(Verdict::Solution) => is_mention && !self.is_aside,
            Some(Verdict::Right | Verdict::Wrong) => verdict == Verdict::MentionsSolution,
            _ => false,
        };
        if !is_headed {
            self.verdict = Some(verdict);
        }
    }

    /// Whether the line is right, if it says.
    fn is_right(&self) -> Option<bool> {
        self.verdict.map(Verdict::is_right)
    }

    fn fails(&self) -> bool {
        matches!(self.verdict, Some(Verdict::Failure | Verdict::MentionsFailure))
    }
}

#[derive(Default)]
struct FirstMove {
    /// Whether its main line ends in the learner's failure, which condemns its unmarked lines.
    fails: bool,
    has_right_line: bool,
    has_unmarked_line: bool,
}

#[derive(Default)]
pub(super) struct Answers {
    first_moves: Vec<(Move, FirstMove)>,
    /// Whether the main line has no verdict, once it has ended.
    is_main_unmarked: Option<bool>,
    has_wrong_line: bool,
    /// Whether a line is marked right in a way that implies that the others are wrong.
    has_exclusive_mark: bool,
    keeps_lines: bool,
    /// The latest move, which remarks may still add to.
    last: Option<(Move, Notes)>,
    /// What nodes without a move have said since.
    remarks: Notes,
    lines: Vec<(Path, String)>,
}

impl Answers {
    pub(super) fn new(keeps_lines: bool) -> Answers {
        Answers { keeps_lines, ..Answers::default() }
    }

    #[inline]
    pub(super) fn play(&mut self, path: &mut Path, mv: Move) {
        if path.is_detached {
            return;
        }
        if path.first.is_none() {
            let known = self.first_moves.iter().position(|(first, _)| *first == mv);
            path.first = known.or_else(|| {
                self.first_moves.push((mv, FirstMove::default()));
                Some(self.first_moves.len() - 1)
            });
        }
        path.length += 1;
        if self.keeps_lines {
            self.fork(path);
            self.last = Some((mv, std::mem::take(&mut self.remarks)));
        }
    }

    /// Adds the notes of a node, which is the latest move's or has none.
    pub(super) fn annotate(&mut self, path: &Path, notes: Notes, has_move: bool) {
        match &mut self.last {
            Some((_, own)) if has_move && !path.is_detached => merge(own, notes),
            _ => merge(&mut self.remarks, notes),
        }
    }

    /// Adds the latest move to the path, so that its variations share it.
    pub(super) fn fork(&mut self, path: &mut Path) {
        if let Some((mv, mut notes)) = self.last.take() {
            merge(&mut notes, std::mem::take(&mut self.remarks));
            let comment = readable(&notes.comment, path);
            let step = LineStep::new(mv.to_string()).with_comment(comment);
            path.moves = path.moves.then(step.with_marks(notes.marks));
        }
    }

    pub(super) fn end_line(&mut self, path: &mut Path) {
        let mut comment = std::mem::take(&mut self.remarks.comment);
        if let Some((_, notes)) = self.last.as_mut().filter(|_| comment.is_empty()) {
            comment = std::mem::take(&mut notes.comment);
        }
        self.fork(path);
        self.remarks = Notes::default();
        let Some(first) = path.first else { return };
        let first = &mut self.first_moves[first].1;
        first.fails |= path.fails() && !path.is_aside;
        first.has_right_line |= path.is_right() == Some(true);
        first.has_unmarked_line |= path.verdict.is_none();
        self.is_main_unmarked.get_or_insert(path.verdict.is_none());
        self.has_wrong_line |= path.is_right() == Some(false);
        self.has_exclusive_mark |= path.verdict == Some(Verdict::Right);
        if self.keeps_lines {
            self.lines.push((path.clone(), comment));
        }
    }

    /// For each first move, whether its unmarked lines are right. They are where nothing is marked
    /// right, and in the main line of a book that marks its wrong lines.
    fn unmarked_verdicts(&self) -> Vec<bool> {
        let marks_right = self.first_moves.iter().any(|(_, first)| first.has_right_line);
        let spares_main =
            self.has_wrong_line && self.is_main_unmarked == Some(true) && !self.has_exclusive_mark;
        let is_right = |(index, (_, first)): (usize, &(Move, FirstMove))| {
            !first.fails && (!marks_right || index == 0 && spares_main)
        };
        self.first_moves.iter().enumerate().map(is_right).collect()
    }

    pub(super) fn correct(&self) -> Vec<Move> {
        (self.first_moves.iter().zip(self.unmarked_verdicts()))
            .filter(|((_, first), unmarked)| {
                first.has_right_line || first.has_unmarked_line && *unmarked
            })
            .map(|((mv, _), _)| *mv)
            .collect()
    }

    pub(super) fn lines(&self) -> Vec<Line> {
        let unmarked = self.unmarked_verdicts();
        let line = |(path, comment): &(Path, String)| {
            let right = path.is_right().unwrap_or(path.first.is_some_and(|first| unmarked[first]));
            Line::new(path.moves.clone(), right, readable(comment, path))
        };
        self.lines.iter().map(line).collect()
    }
}

fn merge(notes: &mut Notes, more: Notes) {
    notes.add_comment(&more.comment);
    notes.marks.extend(more.marks);
}

fn readable<'a>(comment: &'a str, path: &Path) -> &'a str {
    match path.verdict {
        Some(Verdict::Right) => without_marker(comment),
        _ => comment.trim(),
    }
}
