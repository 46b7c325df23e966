//! What the page is told of the games, and of a file's records.

use std::ops::ControlFlow;

use parlour::any::{AnyGame, AnyRecord, AnySession, Games};
use parlour::text::excerpt;
use parlour::{Context, Error, Options, Pack, Result, Rng, Scope};
use serde_json::{Value, json};

use crate::models::model::moves_in_words;
use crate::picture::thumbnail;
use crate::request::{Start, worded};

/// The random moves played for a game's picture, so that an empty board has something on it.
const COVER_PLIES: usize = 40;

/// The records of one file that are offered.
const MOST_RECORDS: usize = 2000;

pub(crate) fn describe(game: &dyn AnyGame, context: &Context) -> Value {
    json!({
        "name": game.name(),
        "title": game.title(),
        "rules": game.rules(),
        "sides": game.sides(),
        "hides": game.hides(),
        "is_dealt": game.start(&Options::new(), 0).is_ok_and(|start| start.seed().is_some()),
        "options": game.options(),
        "players": game.players(),
        "extensions": game.extensions(),
        "has_solver": game.solver(context).is_ok(),
        "cover": cover(game).ok(),
    })
}

fn cover(game: &dyn AnyGame) -> Result<Value> {
    let (mut session, mut rng) = (game.start(&Options::new(), 1)?, Rng::new(1));
    let is_empty =
        session.diagram(false).layout().regions.iter().all(|region| region.holds.is_none());
    for _ in 0..if is_empty { COVER_PLIES } else { 0 } {
        rng.choose(&session.moves()).map_or(Ok(()), |mv| session.play(mv))?;
    }
    Ok(thumbnail(session.diagram(false)))
}

/// The start that a person chose, and its display options.
pub(crate) fn begin(
    games: &Games,
    start: &Start,
    fresh_seed: u64,
) -> Result<(Box<dyn AnySession>, Options)> {
    let game = games.get(&start.game)?;
    let unreadable = |_| Error::new("a seed is a whole number, from 0");
    let seed = start.seed.as_ref().map(|seed| seed.trim().parse().map_err(unreadable));
    let session = match &start.position {
        Some(position) => game.position(position, &start.options)?,
        None => game.start(&start.options, seed.unwrap_or(Ok(fresh_seed))?)?,
    };
    Ok((session, start.options.within(game.options(), Scope::Display)))
}

pub(crate) fn records(games: &Games, name: &str, bytes: &[u8]) -> Result<Value> {
    let mut lines = Vec::new();
    let line = |record: Box<dyn AnyRecord>| {
        let values = record.tags().iter().take(4).map(|(_, value)| excerpt(value));
        values.chain([moves_in_words(record.plies())]).collect::<Vec<_>>().join(", ")
    };
    games.open(name, bytes)?.records(&Options::new(), &mut |record| {
        lines.push(record.map_or_else(|fault| worded(&fault), line));
        if lines.len() < MOST_RECORDS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(json!({ "records": lines, "is_cut": lines.len() == MOST_RECORDS }))
}

/// The problems of a file, or its first fault.
pub(crate) fn pack_in(games: &Games, name: &str, bytes: &[u8]) -> Result<Pack> {
    let mut puzzles = Vec::new();
    games.open(name, bytes)?.puzzles(&mut |puzzle| {
        puzzles.extend(puzzle.transpose());
        ControlFlow::Continue(())
    })?;
    Ok(Pack::new("", puzzles.into_iter().collect::<Result<_>>()?))
}
