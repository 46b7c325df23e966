//! `parlour puzzle list`, `collections`, `themes` and `show`.

use std::collections::HashSet;

use parlour::any::AnyGame;
use parlour::exercise::Exercise;
use parlour::text::one_line;
use parlour::trainer::{Course, Entry, Listing, PuzzleId, Store, Tally};
use parlour::{Context, Line, LineStep, Puzzle, Result};
use serde::Serialize;
use serde_json::{Value, json};

use crate::args::Call;
use crate::output::{note, write};
use crate::{selection, words};

#[derive(Serialize)]
struct Row<'a> {
    game: &'a str,
    #[serde(flatten)]
    listing: &'a Listing,
}

#[derive(Serialize)]
struct Whole<'a> {
    id: i64,
    #[serde(flatten)]
    puzzle: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    svg: Option<&'a str>,
}

fn games<'a>(call: &Call<'a>, game: Option<&str>) -> Result<Vec<&'a dyn AnyGame>> {
    game.map_or(Ok(call.games.iter().collect()), |name| Ok(vec![call.games.get(name)?]))
}

pub(crate) fn list(call: &Call<'_>, store: &Store, game: Option<&str>) -> Result<()> {
    let (selection, mut lines) = (selection::given(call), String::new());
    for game in games(call, game)?.iter().map(|game| game.name()) {
        for listing in store.list(game)?.iter().filter(|it| selection.holds(it)) {
            lines += &call.out.format(&Row { game, listing }, || {
                let Listing { id, level, rating, title, author, collection, .. } = listing;
                let source = [collection, author].map(String::as_str).join(", ");
                let source = source.trim_start_matches(", ").trim_end_matches(", ");
                let source = if source.is_empty() { String::new() } else { format!(" ({source})") };
                format!(
                    "{id:>5}  {game}  level {level}  {rating:>4}  {}",
                    one_line(&format!("{title}{source}"))
                )
            })?;
        }
    }
    if lines.is_empty() {
        note("There are no such puzzles.");
    }
    write(&lines)
}

/// Lists the collections or the themes, as `groups` finds them.
pub(crate) fn count(
    call: &Call<'_>,
    store: &Store,
    game: Option<&str>,
    groups: fn(&Course) -> Vec<Tally>,
) -> Result<()> {
    for game in games(call, game)?.iter().map(|game| game.name()) {
        let course = Course::new(store.list(game)?.into_iter().map(Entry::new).collect());
        for Tally { name, puzzles, .. } in groups(&course) {
            let row = json!({ "game": game, "name": name, "puzzles": puzzles });
            call.out.report(&row, || format!("{puzzles:>5}  {game}  {}", one_line(&name)))?;
        }
    }
    Ok(())
}

/// A script gets every line whole, as plain moves. The notes on a move go with its first line.
fn spelt_out(puzzle: &Puzzle) -> Value {
    let mut noted: HashSet<*const LineStep> = HashSet::new();
    let line = |line: &Line| {
        let steps = line.moves.steps().zip(1..);
        let notes = steps.filter(|&(step, _)| !step.is_bare() && noted.insert(step));
        let notes =
            notes.map(|(it, ply)| json!({ "ply": ply, "comment": it.comment, "marks": it.marks }));
        let notes: Vec<_> = notes.collect();
        let mut fields =
            json!(Line::new(line.moves.to_vec().into(), line.right, line.comment.clone()));
        if !notes.is_empty() {
            fields["notes"] = notes.into();
        }
        fields
    };
    let mut fields = json!(puzzle);
    fields["lines"] = puzzle.lines.iter().map(line).collect();
    fields
}

pub(crate) fn show(call: &Call<'_>, store: &Store, id: PuzzleId) -> Result<()> {
    let (puzzle, has_solution) = (store.puzzle(id)?, call.flag("solution"));
    let exercise = Exercise::new(call.games.get(&puzzle.game)?, &puzzle, &Context::default())?;
    let diagram = exercise.view().board.diagram;
    let svg = call.flag("svg").then(|| diagram.to_svg());
    let whole = Whole { id: id.0, puzzle: spelt_out(&puzzle), svg: svg.as_deref() };
    let (themes, editor) = (store.listing(id)?.themes, store.edit(id, Context::default())?);
    call.out.report(&whole, || {
        if let Some(svg) = &svg {
            return svg.trim_end().to_owned();
        }
        let task = words::task(&puzzle, &*exercise.session());
        let mut parts = vec![words::heading(id, &puzzle), call.out.picture(&diagram), task];
        if has_solution {
            parts.extend(words::themes(&themes));
            parts.push(words::lines(&editor));
        }
        parts.join("\n")
    })
}
