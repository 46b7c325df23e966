//! Lines as a pack holds them: a long run of moves or a long comment is written once, and later
//! lines point to it.

use std::collections::{HashMap, HashSet};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::comment::Comment;
use super::line::Line;
use super::moves::{LineStep, Moves};
use super::trie::Trie;

/// Up to these sizes, saying a thing again is easier to read and to edit than pointing to it.
const MOST_MOVES_REPEATED: usize = 6;
const MOST_BYTES_REPEATED: usize = 200;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Line", deny_unknown_fields)]
struct PackedLine {
    #[serde(default, skip_serializing_if = "Branching::is_none")]
    from: Branching,
    moves: Vec<LineStep>,
    right: bool,
    #[serde(default, skip_serializing_if = "Comment::is_empty")]
    comment: Comment,
    /// The number of an earlier line whose comment is this one's too.
    #[serde(default, skip_serializing_if = "is_zero")]
    comment_of: usize,
}

/// The first moves of an earlier line, which is counted from 1.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Branching {
    line: usize,
    after: usize,
}

impl Branching {
    fn is_none(&self) -> bool {
        self.line == 0 && self.after == 0
    }
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

pub(super) fn serialize<S: Serializer>(lines: &[Line], to: S) -> Result<S::Ok, S::Error> {
    let trie = Trie::of(lines);
    let mut by_address: HashMap<*const str, usize> = HashMap::new();
    let mut by_text: HashMap<&str, usize> = HashMap::new();
    to.collect_seq(lines.iter().enumerate().map(|(index, line)| {
        let is_worth_sharing = |moves: &Moves| {
            moves.len() > MOST_MOVES_REPEATED || !moves.steps().all(LineStep::is_bare)
        };
        let fork = trie.fork(index);
        let fork = fork.filter(|fork| is_worth_sharing(line.moves.prefix(fork.ply)));
        let from = fork.map_or_else(Branching::default, |fork| Branching {
            line: fork.line + 1,
            after: fork.ply,
        });
        let own = (from.after + 1..=line.moves.len())
            .filter_map(|len| Some(line.moves.prefix(len).split_last()?.0.clone()));
        let first_use = *by_address
            .entry(line.comment.as_str())
            .or_insert_with(|| *by_text.entry(&line.comment).or_insert(index));
        let is_said = first_use < index && line.comment.len() > MOST_BYTES_REPEATED;
        let (comment, comment_of) = match is_said {
            true => (Comment::default(), first_use + 1),
            false => (line.comment.clone(), 0),
        };
        PackedLine { moves: own.collect(), from, right: line.right, comment, comment_of }
    }))
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Line>, D::Error> {
    let mut lines: Vec<Line> = Vec::new();
    let mut comments: HashSet<Comment> = HashSet::new();
    for packed in Vec::<PackedLine>::deserialize(from)? {
        let placed = |fault| D::Error::custom(format!("line of play {}: {fault}", lines.len() + 1));
        let mut line = unpack(&packed, &lines).map_err(placed)?;
        if packed.comment_of == 0 {
            line.comment = comments.get(&line.comment).cloned().unwrap_or(line.comment);
            comments.insert(line.comment.clone());
        }
        lines.push(line);
    }
    // Version 1, and a person, spell every line out.
    let shared = Trie::of(&lines).shared_moves();
    for (line, moves) in lines.iter_mut().zip(shared) {
        line.moves = moves;
    }
    Ok(lines)
}

fn unpack(packed: &PackedLine, above: &[Line]) -> Result<Line, String> {
    let numbered = |number: usize| {
        let line = number.checked_sub(1).and_then(|index| above.get(index));
        line.ok_or_else(|| format!("there is no line {number} above it"))
    };
    let Branching { line, after } = packed.from;
    let mut moves = Moves::new();
    if !packed.from.is_none() {
        moves = numbered(line)?.moves.prefix(after).clone();
        if moves.len() < after {
            return Err(format!("line {line} has fewer than {after} moves"));
        }
    }
    for step in &packed.moves {
        moves = moves.then(step.clone());
    }
    let comment = match packed.comment_of {
        0 => &packed.comment,
        number if packed.comment.is_empty() => &numbered(number)?.comment,
        _ => return Err("give `comment` or `comment_of`, not both".to_owned()),
    };
    Ok(Line::new(moves, packed.right, comment.clone()))
}
