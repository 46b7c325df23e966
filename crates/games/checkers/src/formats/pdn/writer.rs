//! Writing a game tree, in the standard's own form.

use parlour_core::text::{excerpt, one_line};
use parlour_core::{Game, Result};
use parlour_kit::{GameTree, Node, NodeId, Record, Step, Written};

use super::game_type::{ENGLISH, GameType};
use super::glyphs::{self, GLYPHS};
use super::lexer::{self, is_name_byte};
use super::move_text::MoveText;
use super::tags::{DRAW_RULES, FEN, GAME_TYPE, RESULT, SET_UP, Score, tag};
use super::tree::{ASIDE, UNPLAYED};
use crate::rules::board::Board;
use crate::{Checkers, Move};

pub(super) fn write(tree: &GameTree<Checkers>) -> Result<Written> {
    let game_type = tag(&tree.tags, GAME_TYPE).map_or(Ok(GameType::default()), GameType::read)?;
    let mut writer =
        Writer { tree, game_type, moves: MoveText::default(), tasks: Vec::new(), depth: 0 };
    writer.body();
    let tags = writer.tags();
    let mut moves = writer.moves;
    moves.put("*");
    let mut written = Written::from(format!("{tags}\n{}\n\n", moves.text));
    written.dropped = moves.dropped;
    Ok(written)
}

/// How a record ended, or a bare problem's goal.
pub(super) fn score_of(record: &Record<Checkers>) -> Score {
    let ended = record.ending.as_ref().and_then(|ending| ending.outcome(&record.end).ok());
    let tagged = tag(&record.tags, RESULT).and_then(lexer::score).map(|(score, _)| score);
    match (ended, tagged, record.end.status().outcome()) {
        (Some(outcome), ..) => Score::of(outcome),
        (_, Some(Score::DoubleForfeit), _) => Score::DoubleForfeit,
        (.., Some(outcome)) => Score::of(outcome),
        (_, Some(goal), _) if record.moves.is_empty() => goal,
        _ => Score::Open,
    }
}

/// Where a line has got to.
#[derive(Clone, Copy)]
struct Point {
    board: Board,
    ply: usize,
    /// The move that led here, and the board before it.
    last: Option<(Move, Board)>,
}

enum Task {
    /// A node and all that follows it, with the variations that stand in its place.
    Line(NodeId, Point, Vec<NodeId>),
    /// Opens a variation. One that has no move to replace repeats the move that led to this point.
    Open(Option<Point>),
    Close,
}

struct Writer<'a> {
    tree: &'a GameTree<Checkers>,
    game_type: GameType,
    moves: MoveText,
    tasks: Vec<Task>,
    /// The variations that are open.
    depth: usize,
}

impl Writer<'_> {
    fn body(&mut self) {
        let start = Point { board: self.tree.start().board, ply: 0, last: None };
        self.notes(&self.tree[NodeId::ROOT]);
        self.queue(NodeId::ROOT, start, Vec::new());
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Line(id, at, variations) => self.line(id, at, variations),
                Task::Open(repeated) => {
                    self.moves.open();
                    self.depth += 1;
                    if let Some(Point { ply, last: Some((mv, board)), .. }) = repeated {
                        self.moves.play(&self.game_type.move_text(&board, mv), ply - 1);
                    }
                }
                Task::Close => {
                    self.moves.close();
                    self.depth -= 1;
                }
            }
        }
    }

    fn line(&mut self, id: NodeId, at: Point, variations: Vec<NodeId>) {
        let node = &self.tree[id];
        match node.step() {
            &Step::Move(mv) => {
                self.moves.play(&self.game_type.move_text(&at.board, mv), at.ply);
                let after = Point {
                    board: at.board.after(mv),
                    ply: at.ply + 1,
                    last: Some((mv, at.board)),
                };
                self.queue(id, after, Vec::new());
                self.queue_variations(&variations, at, None);
            }
            Step::Remark if !node.children().is_empty() => self.queue(id, at, variations),
            _ if !variations.is_empty() => {
                self.tasks.push(Task::Line(id, at, Vec::new()));
                return self.queue_variations(&variations, at, Some(at));
            }
            Step::SetUp(position) => {
                self.moves.set_up(&self.game_type.fen(&position.board));
                self.queue(id, Point { board: position.board, last: None, ..at }, Vec::new());
            }
            Step::End(_) if self.depth > 0 => self.moves.note_dropped("the results of variations"),
            Step::End(_) | Step::Remark => {}
        }
        self.notes(node);
    }

    /// Queues what follows a node. The other children of a remark join the `variations` around it.
    fn queue(&mut self, id: NodeId, at: Point, mut variations: Vec<NodeId>) {
        if let [first, others @ ..] = self.tree[id].children() {
            variations.extend(others);
            self.tasks.push(Task::Line(*first, at, variations));
        }
    }

    fn queue_variations(&mut self, variations: &[NodeId], at: Point, repeated: Option<Point>) {
        for &id in variations.iter().rev() {
            self.tasks.extend([Task::Close, Task::Line(id, at, Vec::new()), Task::Open(repeated)]);
        }
    }

    fn notes(&mut self, node: &Node<Checkers>) {
        let notes = &node.notes;
        self.moves.glyphs(&glyphs::of(notes), node.step().mv().is_some());
        self.moves.comment(&notes.comment);
        if !notes.marks.is_empty() {
            self.moves.note_dropped("marks on the board");
        }
        let ends_variation = self.depth > 0 && matches!(self.tasks.last(), Some(Task::Close));
        for property in &notes.properties {
            for text in &property.values {
                match property.name.as_str() {
                    GLYPHS => {}
                    ASIDE => {
                        self.moves.open();
                        self.moves.verbatim(text);
                        self.moves.close();
                    }
                    UNPLAYED if ends_variation => self.moves.verbatim(text),
                    UNPLAYED => self.moves.comment(text),
                    name => self.moves.note_dropped(&format!("the property \"{}\"", excerpt(name))),
                }
            }
        }
    }

    fn tags(&mut self) -> String {
        let (tags, start) = (&self.tree.tags, self.tree.start());
        let mut text = String::new();
        let mut put = |name: &str, value: &str| {
            let value = one_line(value).replace('\\', "\\\\").replace('"', "\\\"");
            text += &format!("[{name} \"{value}\"]\n");
        };
        let own = [RESULT, GAME_TYPE, DRAW_RULES, SET_UP, FEN];
        let is_own = |name: &str| own.iter().any(|own| own.eq_ignore_ascii_case(name));
        for (name, value) in tags.iter().filter(|(name, _)| !is_own(name)) {
            if !name.is_empty() && name.bytes().all(is_name_byte) {
                put(&self.game_type.tag_name(name), value);
            } else {
                self.moves.note_dropped(&format!("the tag \"{}\"", excerpt(name)));
            }
        }
        // A tag such as `1-0 (on time)` stays for as long as it is true.
        let score = score_of(&Record::from_tree(self.tree));
        let is_true = |value: &&str| lexer::score(value).map_or(Score::Open, |it| it.0) == score;
        put(RESULT, tag(tags, RESULT).filter(is_true).unwrap_or(score.text()));
        put(GAME_TYPE, tag(tags, GAME_TYPE).unwrap_or(ENGLISH));
        if !start.rules().draw_rules() {
            put(DRAW_RULES, "off");
        }
        if start.board != Board::START {
            put(SET_UP, "1");
            put(FEN, &self.game_type.fen(&start.board));
        }
        text
    }
}
