//! Problems as puzzles, and puzzles as problems.

use parlour_core::text::one_line;
use parlour_core::{Error, Game, Options, Result, side_name};
use parlour_kit::text::MAX_NESTING;
use parlour_kit::{Line, Puzzle, Written};

use super::lexer::Lexer;
use super::marks::RIGHT;
use super::replay::{self, Reading};
use super::value::{self, push_move, push_text, wrap};
use super::write::Root;
use crate::rules::{Colour, Go, Move};

pub(super) fn read(lexer: &mut Lexer<'_>) -> Result<Option<Puzzle>> {
    let Reading {
        record,
        header,
        answers,
        comment,
    } = replay::read(lexer, &Options::new(), true)?;
    if !record.is_problem {
        return Ok(None);
    }
    let tag = |names: &[&str]| {
        names
            .iter()
            .find_map(|name| header.tag(name))
            .unwrap_or_default()
    };
    let mut puzzle = Puzzle::new(&record.start);
    puzzle.title = tag(&["GN", "N"]).to_owned();
    puzzle.author = tag(&["US", "AN", "SO"]).to_owned();
    puzzle.level = header
        .private("level")
        .and_then(|level| level.parse().ok())
        .unwrap_or(1)
        .max(1);
    puzzle.goal = header.private("task").unwrap_or_default().to_owned();
    if let Some(learner) = header.private("learner").and_then(value::colour) {
        puzzle.side = side_name::<Go>(learner.into()).to_owned();
    }
    puzzle.terms = record.terms;
    puzzle.comment = value::text(comment).trim().to_owned();
    puzzle.lines = answers.lines().map_err(|error| lexer.record_fault(error))?;
    Ok(Some(puzzle))
}

pub(super) fn write(puzzle: &Puzzle) -> Result<Written> {
    puzzle.check::<Go>()?;
    let start: Go = puzzle.start()?;
    let mut root = Root::new(&start, true, &puzzle.terms);
    root.set("GN", &one_line(&puzzle.title));
    root.set("US", &one_line(&puzzle.author));
    root.set("C", &puzzle.comment);
    root.set_private("level", &puzzle.level.to_string());
    root.set_private("task", &puzzle.goal);
    if puzzle.learner(&start)? != start.side() {
        root.set_private("learner", &puzzle.side);
    }
    let moves = puzzle.line_moves(&start)?;
    if moves.iter().any(|line| line.len() >= MAX_NESTING) {
        return Err(Error::new("SGF cannot hold a line of 10,000 moves or more"));
    }
    let mut out = root.into_text();
    push_tree(
        &mut out,
        &start,
        moves.iter().map(Vec::as_slice).zip(&puzzle.lines).collect(),
    );
    Ok(Written::from(out + ")\n"))
}

type Bundle<'a> = Vec<(&'a [Move], &'a Line)>;

enum Step<'a> {
    /// Writes the move at this ply, which all the lines share, and then what follows it.
    Branch(usize, Bundle<'a>),
    Text(&'static str),
}

fn push_tree(out: &mut String, start: &Go, lines: Bundle<'_>) {
    let mut steps = Vec::new();
    plan_variations(&mut steps, 0, lines);
    while let Some(step) = steps.pop() {
        match step {
            Step::Text(text) => *out += text,
            Step::Branch(ply, lines) => {
                let (moves, line) = lines[0];
                let colour = Colour::BOTH[(start.to_move().index() + ply) % 2];
                wrap(out);
                push_move(out, colour, moves[ply], start.size());
                match ply + 1 < moves.len() {
                    true => plan_variations(&mut steps, ply + 1, lines),
                    false => push_verdict(out, line),
                }
            }
        }
    }
}

/// Sorts lines by their move at `ply`. One that ends there stays alone, to keep its own verdict.
fn plan_variations<'a>(steps: &mut Vec<Step<'a>>, ply: usize, lines: Bundle<'a>) {
    let mut bundles: Vec<Bundle<'a>> = Vec::new();
    for line @ (moves, _) in lines {
        let goes_on = |moves: &[Move]| ply + 1 < moves.len();
        let joins = |other: &[Move]| other[ply] == moves[ply] && goes_on(moves) && goes_on(other);
        match bundles.iter_mut().find(|bundle| joins(bundle[0].0)) {
            Some(bundle) => bundle.push(line),
            None => bundles.push(vec![line]),
        }
    }
    let is_fork = bundles.len() > 1;
    for bundle in bundles.into_iter().rev() {
        steps.extend(is_fork.then_some(Step::Text(")")));
        steps.push(Step::Branch(ply, bundle));
        steps.extend(is_fork.then_some(Step::Text("\n(")));
    }
}

fn push_verdict(out: &mut String, line: &Line) {
    if line.right {
        push_text(
            out,
            "TE[1]C",
            format!("{}\n{RIGHT}", line.comment).trim_start(),
        );
    } else {
        *out += "WV[]";
        if !line.comment.is_empty() {
            push_text(out, "C", &line.comment);
        }
    }
}
