//! Puzzles as PDN problems: the main line is the solution, and variations are the other lines.
//!
//! A comment that starts `Right.` or `Wrong.` ends a line and says which it is. In a problem
//! with no such comment, each line goes to its end, and is wrong if the learner leaves the main
//! line by a move without a `!`, or makes one with a `?`.

use parlour_core::text::printable;
use parlour_core::{Error, Game, Options, Outcome, Result, Side, side_name, side_named};
use parlour_kit::{Line, Puzzle, Record, Written};

use super::entry::Entry;
use super::lexer::{Token, Tokens};
use super::replay::{Event, read_move, replay};
use super::writer::{MoveText, result_of};
use crate::engine::solve;
use crate::present::diagram::goal;
use crate::rules::board::Board;
use crate::{Checkers, Move};

const TITLE: &str = "Event";
const AUTHOR: &str = "Annotator";
const LEVEL: &str = "Level";
const GOAL: &str = "Goal";
const LEARNER: &str = "Learner";
const WITHIN: &str = "Within";
const MARKS: [&str; 2] = ["Wrong.", "Right."];

/// Lines repeat the moves that they share, so a small tree can make a great many.
const MOST_BYTES_IN_LINES: usize = 1 << 20;

struct Node {
    parent: usize,
    /// The move that leads here, which the root lacks.
    mv: Option<Move>,
    board: Board,
    children: Vec<usize>,
    comment: String,
    /// Whether the move is annotated as good or as bad.
    is_good: Option<bool>,
    /// The lines that are marked as ending here: whether each is right, and its comment.
    ends: Vec<(bool, String)>,
}

/// The lines of play, with the root first.
struct Tree(Vec<Node>);

impl Tree {
    fn new(board: Board) -> Tree {
        let mut tree = Tree(Vec::new());
        tree.push(0, None, board);
        tree
    }

    fn push(&mut self, parent: usize, mv: Option<Move>, board: Board) -> usize {
        let (children, comment, ends) = Default::default();
        self.0.push(Node {
            parent,
            mv,
            board,
            children,
            comment,
            is_good: None,
            ends,
        });
        self.0.len() - 1
    }

    /// The node after a legal move, which is added if it is new.
    fn child(&mut self, parent: usize, mv: Move) -> usize {
        let known = self.0[parent]
            .children
            .iter()
            .find(|&&child| self.0[child].mv == Some(mv));
        known.copied().unwrap_or_else(|| {
            let child = self.push(parent, Some(mv), self.0[parent].board.after(mv));
            self.0[parent].children.push(child);
            child
        })
    }

    fn of(entry: &Entry, start: Board) -> Result<Tree> {
        if entry.text.len() > MOST_BYTES_IN_LINES {
            return Err(too_large());
        }
        let (mut tree, mut at, mut has_set_up_anew) = (Tree::new(start), 0, false);
        replay(entry, &Options::new(), |event| match event {
            _ if has_set_up_anew => {}
            Event::Move(mv) => at = tree.child(at, mv),
            Event::SetUp(_) => has_set_up_anew = at > 0,
            Event::Note(Token::Aside(text), _) if tree.is_variation(at, text) => {
                tree.graft(at, text);
            }
            Event::Note(Token::Aside(text), _) => tree.annotate(at, Token::Comment(text)),
            Event::Note(note, _) => tree.annotate(at, note),
        })?;
        Ok(tree)
    }

    /// Whether an aside offers a legal move in place of the one at `at`, and holds no prose.
    fn is_variation(&self, at: usize, text: &str) -> bool {
        let board = &self.0[self.0[at].parent].board;
        let mut tokens = Tokens::new(text);
        let is_legal = loop {
            match tokens.next() {
                Some((Token::Move(mv), _)) => break read_move(board, mv, tokens.rest()).is_ok(),
                Some((Token::Word(_), _)) | None => break false,
                _ => {}
            }
        };
        is_legal && !tokens.any(|(token, _)| matches!(token, Token::Word(_)))
    }

    /// Adds a variation and those within it, each as far as it is legal.
    fn graft(&mut self, replaced: usize, text: &str) {
        let mut at = Some(self.0[replaced].parent);
        let mut outer = Vec::new();
        let mut tokens = Tokens::within(text);
        while let Some((token, _)) = tokens.next() {
            match (token, at) {
                (Token::Open, _) => {
                    outer.push(at);
                    at = at.map(|node| self.0[node].parent);
                }
                (Token::Close, _) => at = outer.pop().flatten(),
                (Token::Move(text), Some(node)) => {
                    let mv = read_move(&self.0[node].board, text, tokens.rest());
                    at = mv.ok().map(|mv| self.child(node, mv));
                }
                (Token::Word(_) | Token::SetUp(_), _) | (_, None) => at = None,
                (note, Some(node)) => self.annotate(node, note),
            }
        }
    }

    fn annotate(&mut self, at: usize, note: Token) {
        let node = &mut self.0[at];
        match note {
            Token::Glyph("!" | "!!" | "*" | "$1" | "$3" | "$7") => node.is_good = Some(true),
            Token::Glyph("?" | "??" | "$2" | "$4") => node.is_good = Some(false),
            Token::Comment(text) | Token::Word(text) => {
                let text = printable(text.trim());
                let marked = |right: bool| {
                    Some((
                        right,
                        text.strip_prefix(MARKS[usize::from(right)])?
                            .trim()
                            .to_owned(),
                    ))
                };
                match marked(true).or_else(|| marked(false)).filter(|_| at > 0) {
                    Some(end) => node.ends.push(end),
                    None => append(&mut node.comment, &text),
                }
            }
            _ => {}
        }
    }

    /// The lines in the order of the tree, each with its first move.
    fn lines(&self, learner: Side) -> Result<Vec<(Move, Line)>> {
        let is_marked = self.0.iter().any(|node| !node.ends.is_empty());
        let (mut lines, mut bytes) = (Vec::new(), 0);
        let mut path: Vec<&Node> = Vec::new();
        let mut stack = vec![(0, 0, true)];
        while let Some((at, depth, is_right)) = stack.pop() {
            let node = &self.0[at];
            path.truncate(depth);
            path.push(node);
            for (rank, &child) in node.children.iter().enumerate().rev() {
                let is_sound =
                    node.board.side != learner.into() || self.0[child].is_good.unwrap_or(rank == 0);
                stack.push((child, depth + 1, is_right && is_sound));
            }
            let Some(first) = path.get(1).and_then(|node| node.mv) else {
                continue;
            };
            let is_open_end = node.children.is_empty() && node.ends.is_empty();
            let open_end = is_open_end.then(|| (is_right && !is_marked, commentary(&path[1..])));
            for (right, comment) in node.ends.iter().cloned().chain(open_end) {
                bytes += depth * size_of::<String>() + comment.len();
                if bytes > MOST_BYTES_IN_LINES {
                    return Err(too_large());
                }
                let moves = path
                    .iter()
                    .filter_map(|node| Some(node.mv?.to_string()))
                    .collect();
                lines.push((
                    first,
                    if right {
                        Line::right(moves, comment)
                    } else {
                        Line::wrong(moves, comment)
                    },
                ));
            }
        }
        Ok(lines)
    }

    /// Writes each node's first child, then the others as variations, then what follows the first.
    fn write(&self, text: &mut MoveText) {
        enum Task {
            Open,
            Move(usize, usize),
            Onward(usize, usize),
            Close,
        }
        let mut tasks = vec![Task::Onward(0, 0)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Open => text.open(),
                Task::Close => text.close(),
                Task::Move(at, ply) => {
                    self.0[at].mv.inspect(|&mv| text.play(mv, ply));
                    for (right, comment) in &self.0[at].ends {
                        text.comment(&format!("{} {comment}", MARKS[usize::from(*right)]));
                    }
                }
                Task::Onward(at, ply) => {
                    let Some((&main, others)) = self.0[at].children.split_first() else {
                        continue;
                    };
                    tasks.push(Task::Onward(main, ply + 1));
                    for &other in others.iter().rev() {
                        let (onward, mv) = (Task::Onward(other, ply + 1), Task::Move(other, ply));
                        tasks.extend([Task::Close, onward, mv, Task::Open]);
                    }
                    tasks.push(Task::Move(main, ply));
                }
            }
        }
    }
}

fn too_large() -> Error {
    Error::new("the lines of this problem are too many or too long for a puzzle")
}

fn append(text: &mut String, more: &str) {
    if !text.is_empty() && !more.is_empty() {
        text.push(' ');
    }
    text.push_str(more);
}

/// A line has one comment, at its end, so those on the way name their moves.
fn commentary(path: &[&Node]) -> String {
    let mut text = String::new();
    for (index, node) in path
        .iter()
        .enumerate()
        .filter(|(_, node)| !node.comment.is_empty())
    {
        if let Some(mv) = node
            .mv
            .filter(|_| index + 1 < path.len() || !text.is_empty())
        {
            append(&mut text, &format!("{mv}:"));
        }
        append(&mut text, &node.comment);
    }
    text
}

fn tag<'a>(record: &'a Record<Checkers>, wanted: &str) -> Option<&'a str> {
    let found = record
        .tags
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(wanted));
    found
        .map(|(_, value)| value.as_str())
        .filter(|value| !["", "?"].contains(value))
}

/// The side that a tag names, or else the winner, or else the side to move.
fn learner(record: &Record<Checkers>) -> Side {
    let named = tag(record, LEARNER).and_then(|name| side_named::<Checkers>(name).ok());
    named
        .or(result_of(record).and_then(Outcome::winner))
        .unwrap_or(record.start.side())
}

pub(super) fn terms(record: &Record<Checkers>) -> Options {
    tag(record, WITHIN).map_or(Options::new(), |plies| {
        Options::new().with(solve::WITHIN, plies)
    })
}

pub(super) fn right_first_moves(entry: &Entry, record: &Record<Checkers>) -> Vec<Move> {
    let lines = || Tree::of(entry, record.start.board)?.lines(learner(record));
    let Some(Ok(lines)) = (!record.omitted.is_empty()).then(lines) else {
        return record.moves.first().copied().into_iter().collect();
    };
    let mut moves: Vec<_> = lines
        .into_iter()
        .filter(|(_, line)| line.right)
        .map(|(mv, _)| mv)
        .collect();
    moves.dedup();
    moves
}

pub(super) fn read(entry: &Entry) -> Result<Option<Puzzle>> {
    let record = replay(entry, &Options::new(), |_| ())?;
    if !record.is_problem && tag(&record, LEARNER).is_none() {
        return Ok(None);
    }
    let placed = |error: Error| error.at(entry.line(0));
    let (tree, learner) = (
        Tree::of(entry, record.start.board).map_err(placed)?,
        learner(&record),
    );
    let text = |name| tag(&record, name).unwrap_or_default().to_owned();
    let mut puzzle = Puzzle::new(&record.start);
    (puzzle.title, puzzle.author, puzzle.goal) = (text(TITLE), text(AUTHOR), text(GOAL));
    let is_plain = puzzle.goal.is_empty() && tag(&record, LEARNER).is_none();
    if let Some(result) = result_of(&record).filter(|_| is_plain) {
        puzzle.goal = goal(record.start.to_move(), result);
    }
    puzzle.terms = terms(&record);
    puzzle.level = text(LEVEL).parse().unwrap_or(1).max(1);
    puzzle.side = side_name::<Checkers>(learner).to_owned();
    puzzle.comment.clone_from(&tree.0[0].comment);
    puzzle.lines = tree
        .lines(learner)
        .map_err(placed)?
        .into_iter()
        .map(|(_, line)| line)
        .collect();
    puzzle.check::<Checkers>().map_err(placed)?;
    Ok(Some(puzzle))
}

pub(super) fn write(puzzle: &Puzzle) -> Result<Written> {
    puzzle.check::<Checkers>()?;
    let start: Checkers = puzzle.start()?;
    let mut lines: Vec<_> = puzzle
        .line_moves(&start)?
        .into_iter()
        .zip(&puzzle.lines)
        .collect();
    lines.sort_by_key(|(_, line)| !line.right);
    let mut tree = Tree::new(start.board);
    for (moves, line) in lines {
        let end = moves.into_iter().fold(0, |at, mv| tree.child(at, mv));
        tree.0[end]
            .ends
            .push((line.right, line.comment.to_string()));
    }
    let mut text = MoveText::default();
    if !puzzle.comment.is_empty() {
        text.comment(&puzzle.comment);
    }
    tree.write(&mut text);
    let tags = [
        (TITLE, puzzle.title.clone()),
        (AUTHOR, puzzle.author.clone()),
        (LEVEL, puzzle.level.to_string()),
        (GOAL, puzzle.goal.clone()),
        (
            WITHIN,
            puzzle
                .terms
                .get(solve::WITHIN)
                .unwrap_or_default()
                .to_owned(),
        ),
        (
            LEARNER,
            side_name::<Checkers>(puzzle.learner(&start)?).to_owned(),
        ),
    ];
    let tags = tags.into_iter().filter(|(_, value)| !value.is_empty());
    let tags: Vec<_> = tags.map(|(name, value)| (name.to_owned(), value)).collect();
    Ok(text.into_game(&tags, &start, None))
}
