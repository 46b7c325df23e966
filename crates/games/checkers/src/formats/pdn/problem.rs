//! Puzzles as PDN problems: the main line is the solution, and variations are the other lines.
//!
//! A comment that starts `Right.` or `Wrong.` ends a line and says which it is. In a problem
//! with no such comment, each line goes to its end, and is wrong if the learner leaves the main
//! line by a move without a `!`, or makes one with a `?`.

use parlour_core::{Error, Game, Options, Outcome, Result, Side, side_name, side_named};
use parlour_kit::{GameTree, Line, LineStep, Moves, NodeId, Notes, Puzzle, Record, Step, Written};

use super::entry::Entry;
use super::game_type::GameType;
use super::tags::{GAME_TYPE, tag};
use super::{glyphs, tree, writer};
use crate::present::diagram::goal;
use crate::rules::options;
use crate::{Checkers, Colour, Move};

const TITLE: &str = "Event";
const AUTHOR: &str = "Annotator";
const COLLECTION: &str = "Collection";
const LEVEL: &str = "Level";
const RATING: &str = "Rating";
const THEMES: &str = "Themes";
const GOAL: &str = "Goal";
const IDEA: &str = "Idea";
const LEARNER: &str = "Learner";
const WITHIN: &str = "Within";
const VERDICTS: [&str; 2] = ["Wrong.", "Right."];

/// A position in the lines of play, where variations that repeat a move have been merged.
#[derive(Default)]
struct Branch {
    children: Vec<(Move, usize)>,
    notes: Notes,
    /// Whether the move that leads here is annotated as good or as bad.
    is_good: Option<bool>,
    /// The lines that are marked as ending here: whether each is right, and its comment.
    ends: Vec<(bool, Notes)>,
}

impl Branch {
    fn annotate(&mut self, notes: &Notes, may_end: bool) {
        self.is_good = self.is_good.or(glyphs::is_good(notes));
        let mut comment = &mut self.notes;
        for paragraph in notes.comment.split('\n') {
            let marked =
                |right: bool| Some((right, paragraph.strip_prefix(VERDICTS[usize::from(right)])?));
            if let Some((right, rest)) = marked(true).or_else(|| marked(false)).filter(|_| may_end)
            {
                let at = self.ends.len();
                self.ends.push((right, Notes::default()));
                comment = &mut self.ends[at].1;
                comment.add_comment(rest.trim_start());
            } else if paragraph.is_empty()
                && !comment.comment.is_empty()
                && !notes.comment.is_empty()
            {
                comment.comment.push('\n');
            } else {
                comment.add_comment(paragraph);
            }
        }
    }
}

/// The branches of a problem, from its start to any set-up in mid-game.
fn branches(tree: &GameTree<Checkers>) -> Vec<Branch> {
    let mut branches = vec![Branch::default()];
    // The remark that opens a variation is said of its first move.
    let mut pending = vec![(NodeId::ROOT, 0, None)];
    while let Some((id, mut at, mut remark)) = pending.pop() {
        match tree[id].step() {
            &Step::Move(mv) => {
                let known = branches[at].children.iter().find(|child| child.0 == mv);
                at = known.map(|child| child.1).unwrap_or_else(|| {
                    let new = branches.len();
                    branches[at].children.push((mv, new));
                    branches.push(Branch::default());
                    new
                });
                remark.take().inspect(|&notes| branches[at].annotate(notes, false));
                branches[at].annotate(&tree[id].notes, true);
            }
            Step::Remark => remark = Some(&tree[id].notes),
            _ if id == NodeId::ROOT => branches[0].annotate(&tree[id].notes, false),
            _ => continue,
        }
        pending.extend(tree[id].children().iter().rev().map(|&child| (child, at, remark)));
    }
    branches
}

/// The lines in the order of the tree, each with its first move.
fn lines(branches: &[Branch], learner_starts: bool) -> Vec<(Move, Line)> {
    let is_marked = branches.iter().any(|branch| !branch.ends.is_empty());
    let mut lines = Vec::new();
    let mut pending = vec![(0, None, Moves::new(), true)];
    while let Some((at, first, moves, is_right)) = pending.pop() {
        let branch = &branches[at];
        let is_open_end = |branch: &Branch| branch.children.is_empty() && branch.ends.is_empty();
        let is_learners = (moves.len() % 2 == 0) == learner_starts;
        for (rank, &(mv, child)) in branch.children.iter().enumerate().rev() {
            let next = &branches[child];
            let comment = if is_open_end(next) { "" } else { &next.notes.comment };
            let step = LineStep::new(mv.to_string()).with_comment(comment);
            let is_sound = !is_learners || next.is_good.unwrap_or(rank == 0);
            pending.push((child, first.or(Some(mv)), moves.then(step), is_right && is_sound));
        }
        let Some(first) = first else { continue };
        let open_end = is_open_end(branch).then_some((is_right && !is_marked, &branch.notes));
        for (right, notes) in
            branch.ends.iter().map(|(right, notes)| (*right, notes)).chain(open_end)
        {
            lines.push((first, Line::new(moves.clone(), right, &notes.comment)));
        }
    }
    lines
}

/// The side that a tag names, or else the winner, or else the side to move.
fn learner(record: &Record<Checkers>) -> Side {
    let game_type = tag(&record.tags, GAME_TYPE).and_then(|value| GameType::read(value).ok());
    let named = tag(&record.tags, LEARNER).and_then(|name| side_named::<Checkers>(name).ok());
    let named = named.map(|side| game_type.unwrap_or_default().colour(Colour::from(side)).into());
    let winner = writer::score_of(record).outcome().and_then(Outcome::winner);
    named.or(winner).unwrap_or(record.start.side())
}

pub(super) fn terms(record: &Record<Checkers>) -> Options {
    let within = |plies| Options::new().with(options::WITHIN, plies);
    tag(&record.tags, WITHIN).map_or(Options::new(), within)
}

pub(super) fn right_first_moves(entry: &Entry, record: &Record<Checkers>) -> Vec<Move> {
    let annotated = (!record.omitted.is_empty()).then(|| tree::read(entry, &Options::new()));
    let Some(Ok(tree)) = annotated else {
        return record.moves.first().copied().into_iter().collect();
    };
    let lines = lines(&branches(&tree), learner(record) == record.start.side());
    let mut moves: Vec<_> =
        lines.iter().filter(|(_, line)| line.right).map(|&(mv, _)| mv).collect();
    moves.dedup();
    moves
}

pub(super) fn read(entry: &Entry) -> Result<Option<Puzzle>> {
    let tree = tree::read(entry, &Options::new())?;
    let text = |name| tag(&tree.tags, name).unwrap_or_default().to_owned();
    if !tree.is_problem && text(LEARNER).is_empty() {
        return Ok(None);
    }
    let (record, branches) = (Record::from_tree(&tree), branches(&tree));
    let learner = learner(&record);
    let mut puzzle = Puzzle::new(&record.start);
    (puzzle.title, puzzle.author, puzzle.goal) = (text(TITLE), text(AUTHOR), text(GOAL));
    (puzzle.collection, puzzle.idea) = (text(COLLECTION), text(IDEA));
    let is_plain = puzzle.goal.is_empty() && text(LEARNER).is_empty();
    if let Some(result) = writer::score_of(&record).outcome().filter(|_| is_plain) {
        puzzle.goal = goal(record.start.to_move(), result);
    }
    puzzle.terms = terms(&record);
    puzzle.level = text(LEVEL).parse().unwrap_or(1).max(1);
    puzzle.rating = text(RATING).parse().ok();
    puzzle.themes = text(THEMES).split_terminator(',').map(|it| it.trim().into()).collect();
    puzzle.side = side_name::<Checkers>(learner).to_owned();
    puzzle.comment.clone_from(&branches[0].notes.comment);
    let lines = lines(&branches, learner == record.start.side());
    puzzle.lines = lines.into_iter().map(|(_, line)| line).collect();
    puzzle.check::<Checkers>().map_err(|error: Error| error.at(entry.line(0)))?;
    Ok(Some(puzzle))
}

pub(super) fn write(puzzle: &Puzzle) -> Result<Written> {
    puzzle.check::<Checkers>()?;
    let start: Checkers = puzzle.start()?;
    let (lines, learner) = (puzzle.tree(&start)?, puzzle.learner(&start)?);
    let mut tree = GameTree::new(start);
    let mut pending = vec![(0, NodeId::ROOT)];
    while let Some((at, node)) = pending.pop() {
        let (branch, mut notes) = (&lines[at], Notes::default());
        notes.add_comment(if at == 0 { &puzzle.comment } else { &branch.comment });
        notes.marks.clone_from(if at == 0 { &puzzle.marks } else { &branch.marks });
        for line in branch.ends.iter().map(|&line| &puzzle.lines[line]) {
            let verdict = VERDICTS[usize::from(line.right)];
            notes.add_comment(format!("{verdict} {}", line.comment).trim_end());
        }
        if let Some(empty) = tree.notes_mut(node) {
            *empty = notes;
        }
        let mut children = branch.children.clone();
        children.sort_by_key(|&child| lines[child].right_line.unwrap_or(usize::MAX));
        for (child, mv) in children.into_iter().filter_map(|it| Some((it, lines[it].mv?))) {
            pending.push((child, tree.add_unchecked(node, Step::Move(mv))));
        }
    }
    let tags = [
        (TITLE, puzzle.title.clone()),
        (AUTHOR, puzzle.author.clone()),
        (COLLECTION, puzzle.collection.clone()),
        (LEVEL, puzzle.level.to_string()),
        (RATING, puzzle.rating.map(|rating| rating.to_string()).unwrap_or_default()),
        (THEMES, puzzle.themes.join(", ")),
        (GOAL, puzzle.goal.clone()),
        (IDEA, puzzle.idea.clone()),
        (WITHIN, puzzle.terms.get(options::WITHIN).unwrap_or_default().to_owned()),
        (LEARNER, side_name::<Checkers>(learner).to_owned()),
    ];
    let tags = tags.into_iter().filter(|(_, value)| !value.is_empty());
    tree.tags = tags.map(|(name, value)| (name.to_owned(), value)).collect();
    writer::write(&tree)
}
