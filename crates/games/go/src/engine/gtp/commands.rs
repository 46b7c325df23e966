//! The commands. Failures use the protocol's own words where it has them.

use std::str::FromStr;
use std::time::Duration;

use parlour_core::{Budget, Error, Meter, Player, Result, Rng};
use parlour_diagram::Style;
use parlour_kit::{Present, Scene};

use super::clock::{Clock, Period};
use super::state::GtpEngine;
use crate::engine::players::is_hopeless;
use crate::formats::sgf::Sgf;
use crate::rules::setup::{handicap_points, most_handicap};
use crate::rules::{Colour, Go, Move, Point, PointSet, Rules, Setup, Size};

type Command = fn(&mut GtpEngine, &[&str]) -> Result<String>;

/// The one command whose reply comes a line at a time, and so is not in the table.
pub(super) const ANALYSE: &str = "lz-analyze";

const COMMANDS: [(&str, Command); 23] = [
    ("protocol_version", |_, _| Ok("2".into())),
    ("name", |_, _| Ok("Parlour".into())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").into())),
    ("known_command", |_, words| {
        let asked: String = argument(words, 0)?;
        Ok(names().any(|name| name == asked).to_string())
    }),
    ("list_commands", |_, _| Ok(names().collect::<Vec<_>>().join("\n"))),
    ("quit", |_, _| Ok(String::new())),
    ("boardsize", boardsize),
    ("rectangular_boardsize", boardsize),
    ("clear_board", |engine, _| clear(engine, engine.game.size())),
    ("komi", komi),
    ("fixed_handicap", fixed_handicap),
    ("place_free_handicap", place_free_handicap),
    ("set_free_handicap", set_free_handicap),
    ("play", play),
    ("genmove", genmove),
    ("reg_genmove", |engine, words| Ok(move_name(choose(engine, argument(words, 0)?)))),
    ("undo", undo),
    ("time_settings", time_settings),
    ("time_left", time_left),
    ("final_score", final_score),
    ("final_status_list", final_status_list),
    ("loadsgf", loadsgf),
    ("showboard", showboard),
];

fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.into_iter().map(|(name, _)| name).chain([ANALYSE])
}

fn find(name: &str) -> Option<Command> {
    COMMANDS.iter().find(|(known, _)| *known == name).map(|&(_, command)| command)
}

pub(super) fn run(engine: &mut GtpEngine, name: &str, words: &[&str]) -> Result<String> {
    find(name).ok_or_else(|| Error::new("unknown command"))?(engine, words)
}

fn argument<T: FromStr>(words: &[&str], index: usize) -> Result<T> {
    words.get(index).and_then(|word| word.parse().ok()).ok_or_else(|| Error::new("syntax error"))
}

fn seconds(words: &[&str], index: usize) -> Result<f64> {
    let seconds: f64 = argument(words, index)?;
    if seconds.is_finite() { Ok(seconds.max(0.0)) } else { Err(Error::new("syntax error")) }
}

fn boardsize(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let (width, height) = (argument(words, 0)?, argument(words, usize::from(words.len() > 1))?);
    clear(engine, Size::new(width, height).map_err(|_| Error::new("unacceptable size"))?)
}

fn clear(engine: &mut GtpEngine, size: Size) -> Result<String> {
    engine.restart(Go::new(size, engine.rules));
    engine.clock.reset();
    Ok(String::new())
}

fn komi(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let komi = argument(words, 0)?;
    for rules in [&mut engine.rules, &mut engine.start.state.rules, &mut engine.game.state.rules] {
        *rules = rules.with_komi(komi).map_err(Error::new)?;
    }
    Ok(String::new())
}

fn fixed_handicap(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let points = handicap_points(engine.game.size(), argument(words, 0)?);
    give_handicap(engine, points.map_err(|_| Error::new("invalid number of stones"))?)
}

/// The standard points, and then whichever are furthest from the stones and the edge.
fn place_free_handicap(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let (size, stones) = (engine.game.size(), argument::<usize>(words, 0)?);
    if !(2..size.area()).contains(&stones) {
        return Err(Error::new("invalid number of stones"));
    }
    let mut points = handicap_points(size, stones.min(most_handicap(size))).unwrap_or_default();
    while points.len() < stones {
        let room = |&point: &Point| {
            points.iter().map(|stone| stone.distance(point)).fold(2 * size.line(point) - 1, u8::min)
        };
        points = points | (size.points() - points).iter().max_by_key(room).into_iter().collect();
    }
    give_handicap(engine, points)
}

fn set_free_handicap(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let points: Result<PointSet, _> = words.iter().map(|word| word.parse::<Point>()).collect();
    let points = points.ok().filter(|points| points.len() == words.len() && words.len() >= 2);
    give_handicap(engine, points.ok_or_else(|| Error::new("bad vertex list"))?)?;
    Ok(String::new())
}

fn give_handicap(engine: &mut GtpEngine, points: PointSet) -> Result<String> {
    let size = engine.game.size();
    if engine.game.empty_points() != size.points() {
        return Err(Error::new("board not empty"));
    }
    let setup = Setup::new(size).with_rules(engine.game.rules()).with_turn(Colour::White);
    let start = setup.with_stones(Colour::Black, points.iter()).build();
    engine.restart(start.map_err(|_| Error::new("bad vertex list"))?);
    Ok(points.to_string())
}

fn make_move(engine: &mut GtpEngine, colour: Colour, mv: Move) -> Result<()> {
    (engine.play(colour, mv)).map_err(|_| Error::new("illegal move"))
}

fn play(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    make_move(engine, argument(words, 0)?, argument(words, 1)?)?;
    Ok(String::new())
}

/// The move, or `None` to resign.
fn choose(engine: &mut GtpEngine, colour: Colour) -> Option<Move> {
    let game = engine.turn_of(colour);
    let mut budget = engine.clock.allot(&game, &engine.budget);
    let mut resigns = false;
    if engine.may_resign {
        // The judgement comes out of the move's time, and gets a quarter of it at most.
        let clock = |time: Option<Duration>| {
            time.map_or(Budget::new(), |time| Budget::new().with_time(time))
        };
        let whole = Meter::new(&clock(budget.time()));
        let mut meter = Meter::new(&clock(budget.time().map(|time| time / 4)));
        resigns = is_hopeless(&game, &mut Rng::new(engine.seed), &mut meter);
        if let Some(left) = whole.remaining().time() {
            budget = budget.with_time(left);
        }
    }
    let mv = engine.player.choose(&game, &budget)?.mv;
    // A game that is ready to be counted is counted.
    (!resigns || mv == Move::Pass).then_some(mv)
}

fn move_name(mv: Option<Move>) -> String {
    mv.map_or_else(|| "resign".to_owned(), String::from)
}

fn genmove(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let colour = argument(words, 0)?;
    let mv = choose(engine, colour);
    mv.map_or(Ok(()), |mv| make_move(engine, colour, mv))?;
    Ok(move_name(mv))
}

fn undo(engine: &mut GtpEngine, _: &[&str]) -> Result<String> {
    (engine.undo().then(String::new)).ok_or_else(|| Error::new("cannot undo"))
}

fn time_settings(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let overtime = Period { seconds: seconds(words, 1)?, stones: argument(words, 2)? };
    engine.clock = Clock::new(seconds(words, 0)?, overtime);
    Ok(String::new())
}

fn time_left(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let left = Period { seconds: seconds(words, 1)?, stones: argument(words, 2)? };
    engine.clock.set_left(argument(words, 0)?, left);
    Ok(String::new())
}

fn final_score(engine: &mut GtpEngine, _: &[&str]) -> Result<String> {
    Ok(engine.score().result())
}

/// A chain to a line.
fn final_status_list(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let listed = match argument::<String>(words, 0)?.to_ascii_lowercase().as_str() {
        "alive" => engine.game.size().points() - engine.score().dead() - engine.score().seki(),
        "dead" => engine.score().dead(),
        "seki" => engine.score().seki() - engine.score().dead(),
        _ => return Err(Error::new("syntax error")),
    };
    let chains = Colour::BOTH.map(|colour| (engine.game.stones(colour) & listed).components());
    Ok(chains.into_iter().flatten().map(|chain| chain.to_string() + "\n").collect())
}

/// Sets up the position before the numbered move, or the last one, and names the side to move.
fn loadsgf(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let path: String = argument(words, 0)?;
    let number: usize = if words.len() > 1 { argument(words, 1)? } else { usize::MAX };
    let load = || {
        let read = engine.read_file.as_ref().ok_or_else(|| Error::new("no file may be read"))?;
        // The session's rules fill the record's gaps, and those that were chosen overrule it.
        let chosen = engine.rules.with_komi(Rules::new().komi()).map_err(Error::new)?;
        Sgf::read_first(&read(&path)?, engine.rules, &chosen.to_options())
    };
    let record = load().map_err(|error| Error::new(format!("cannot load file: {error}")))?;
    let plies = number.saturating_sub(1).min(record.moves.len());
    let set_up = record.setups.iter().rev().find(|(before, _)| *before <= plies);
    let (first, start) = set_up.map_or((0, &record.start), |(before, game)| (*before, game));
    engine.restart(start.clone());
    for &mv in &record.moves[first..plies] {
        make_move(engine, engine.game.to_move(), mv)?;
    }
    Ok(engine.game.to_move().to_string().to_lowercase())
}

fn showboard(engine: &mut GtpEngine, _: &[&str]) -> Result<String> {
    let moves: Vec<_> = engine.moves.iter().map(|&(_, mv)| mv).collect();
    let diagram = engine.game.diagram(&Scene::new(&engine.start, &moves));
    Ok(format!("\n{}", diagram.to_text(Style::Plain, false)))
}
