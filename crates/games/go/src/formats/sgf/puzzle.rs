//! Problems as puzzles, and puzzles as problems.

use parlour_core::{Game, Result, side_name};
use parlour_diagram::Symbol;
use parlour_kit::{GameTree, Line, NodeId, Notes, Puzzle, Step, Strength, Written};

use super::private::Private;
use super::reading::Reading;
use super::verdict::RIGHT;
use super::{notes, value, write};
use crate::rules::Go;

/// The puzzle of a record whose lines were kept, unless it is a game.
pub(super) fn read(reading: Reading) -> Option<Puzzle> {
    let Reading { record, header, answers, mut statement, .. } = reading;
    if !record.is_problem {
        return None;
    }
    let private = |name| header.private.get(name).unwrap_or_default();
    let mut puzzle = Puzzle::new(&record.start);
    puzzle.title = header.title().to_owned();
    puzzle.author = header.author().unwrap_or_default().to_owned();
    puzzle.collection = header.private.get("collection").unwrap_or(&header.book).to_owned();
    puzzle.level = private("level").parse().unwrap_or(1).max(1);
    puzzle.rating = private("rating").parse().ok();
    puzzle.themes = private("themes").split_terminator(", ").map(String::from).collect();
    puzzle.goal = private("task").to_owned();
    puzzle.idea = private("idea").to_owned();
    if let Some(learner) = value::colour(private("learner")) {
        puzzle.side = side_name::<Go>(learner.into()).to_owned();
    }
    puzzle.terms = record.terms;
    puzzle.comment = statement.comment.trim().to_owned();
    // These crosses were added to show other programs the target.
    let unmarked: Vec<_> = private("unmarked").split(' ').take(625).collect();
    statement
        .marks
        .retain(|mark| mark.symbol != Symbol::Cross || !unmarked.contains(&mark.place.as_str()));
    puzzle.marks = statement.marks;
    puzzle.lines = answers.lines();
    Some(puzzle)
}

pub(super) fn write(puzzle: &Puzzle) -> Result<Written> {
    puzzle.check::<Go>()?;
    let start: Go = puzzle.start()?;
    let mut private = Private::default();
    private.set("level", puzzle.level);
    private.set("task", &puzzle.goal);
    private.set("idea", &puzzle.idea);
    private.set("collection", &puzzle.collection);
    private.set("themes", puzzle.themes.join(", "));
    if let Some(rating) = puzzle.rating {
        private.set("rating", rating);
    }
    if puzzle.learner(&start)? != start.side() {
        private.set("learner", &puzzle.side);
    }
    let lines = puzzle.tree(&start)?;
    let mut tree = GameTree::new(start);
    tree.is_problem = true;
    tree.tags = vec![("GN".into(), puzzle.title.clone()), ("US".into(), puzzle.author.clone())];
    let mut nodes = Vec::new();
    for branch in lines.branches() {
        let mut notes = Notes::default();
        let node = match branch.mv {
            Some(mv) => {
                (notes.comment, notes.marks) = (branch.comment.to_string(), branch.marks.clone());
                tree.add_unchecked(nodes[branch.parent], Step::Move(mv))
            }
            None => {
                (notes.comment, notes.marks) = (puzzle.comment.clone(), puzzle.marks.clone());
                NodeId::ROOT
            }
        };
        nodes.push(node);
        match branch.ends[..] {
            [only] if branch.children.is_empty() && branch.comment.is_empty() => {
                notes = with_verdict(notes, &puzzle.lines[only]);
            }
            // Lines that share their last move each get a node, to keep their own verdicts.
            _ => {
                for &line in &branch.ends {
                    let end = tree.add_unchecked(node, Step::Remark);
                    set_notes(&mut tree, end, with_verdict(Notes::default(), &puzzle.lines[line]));
                }
            }
        }
        set_notes(&mut tree, node, notes);
    }
    write::set_terms(&mut tree, &puzzle.terms, private);
    write::tree(&tree, None)
}

fn set_notes(tree: &mut GameTree<Go>, node: NodeId, notes: Notes) {
    if let Some(own) = tree.notes_mut(node) {
        *own = notes;
    }
}

fn with_verdict(mut notes: Notes, line: &Line) -> Notes {
    notes.add_comment(&line.comment);
    if line.right {
        notes.add_comment(RIGHT);
        notes.strength = Some(Strength::Good);
    } else {
        notes.properties.push(notes::property("WV", ""));
    }
    notes
}
