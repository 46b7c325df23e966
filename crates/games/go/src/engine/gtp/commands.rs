//! The commands. Failures use the protocol's own words where it has them.

use std::ops::ControlFlow;
use std::str::FromStr;

use parlour_core::{Budget, Error, Game, Options, Player, Result, Rng};
use parlour_diagram::Style;
use parlour_kit::{Format, Present, Scene};

use super::GtpEngine;
use super::clock::{Clock, Period};
use crate::engine::players::{dead_stones, is_hopeless};
use crate::rules::setup::{handicap_points, most_handicap};
use crate::{Colour, Go, Move, Point, PointSet, Score, Setup, Sgf, Size};

type Command = fn(&mut GtpEngine, &[&str]) -> Result<String>;

const COMMANDS: [(&str, Command); 23] = [
    ("protocol_version", |_, _| Ok("2".into())),
    ("name", |_, _| Ok("Parlour".into())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").into())),
    ("known_command", |_, words| {
        Ok(find(&argument::<String>(words, 0)?).is_some().to_string())
    }),
    ("list_commands", |_, _| {
        Ok(COMMANDS.map(|(name, _)| name).join("\n"))
    }),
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
    ("reg_genmove", |engine, words| {
        Ok(move_name(choose(engine, argument(words, 0)?)))
    }),
    ("undo", undo),
    ("time_settings", time_settings),
    ("time_left", time_left),
    ("final_score", final_score),
    ("final_status_list", final_status_list),
    ("loadsgf", loadsgf),
    ("showboard", showboard),
];

fn find(name: &str) -> Option<Command> {
    COMMANDS
        .iter()
        .find(|(known, _)| *known == name)
        .map(|&(_, command)| command)
}

pub(super) fn run(engine: &mut GtpEngine, name: &str, words: &[&str]) -> Result<String> {
    find(name).ok_or_else(|| Error::new("unknown command"))?(engine, words)
}

fn argument<T: FromStr>(words: &[&str], index: usize) -> Result<T> {
    words
        .get(index)
        .and_then(|word| word.parse().ok())
        .ok_or_else(|| Error::new("syntax error"))
}

fn seconds(words: &[&str], index: usize) -> Result<f64> {
    let seconds: f64 = argument(words, index)?;
    if seconds.is_finite() {
        Ok(seconds.max(0.0))
    } else {
        Err(Error::new("syntax error"))
    }
}

fn boardsize(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let (width, height) = (
        argument(words, 0)?,
        argument(words, usize::from(words.len() > 1))?,
    );
    clear(
        engine,
        Size::new(width, height).map_err(|_| Error::new("unacceptable size"))?,
    )
}

fn clear(engine: &mut GtpEngine, size: Size) -> Result<String> {
    engine.restart(Go::new(size, engine.game.rules()));
    engine.clock.reset();
    Ok(String::new())
}

fn komi(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let rules = engine
        .game
        .rules()
        .with_komi(argument(words, 0)?)
        .map_err(Error::new)?;
    (engine.start.state.rules, engine.game.state.rules) = (rules, rules);
    Ok(String::new())
}

fn fixed_handicap(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let points = handicap_points(engine.game.size(), argument(words, 0)?);
    give_handicap(
        engine,
        points.map_err(|_| Error::new("invalid number of stones"))?,
    )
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
            points
                .iter()
                .map(|stone| stone.distance(point))
                .fold(2 * size.line(point) - 1, u8::min)
        };
        points = points
            | (size.points() - points)
                .iter()
                .max_by_key(room)
                .into_iter()
                .collect();
    }
    give_handicap(engine, points)
}

fn set_free_handicap(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let points: Result<PointSet, _> = words.iter().map(|word| word.parse::<Point>()).collect();
    let points = points
        .ok()
        .filter(|points| points.len() == words.len() && words.len() >= 2);
    give_handicap(engine, points.ok_or_else(|| Error::new("bad vertex list"))?)?;
    Ok(String::new())
}

fn give_handicap(engine: &mut GtpEngine, points: PointSet) -> Result<String> {
    let size = engine.game.size();
    if engine.game.empty_points() != size.points() {
        return Err(Error::new("board not empty"));
    }
    let setup = Setup::new(size)
        .with_rules(engine.game.rules())
        .with_turn(Colour::White);
    let start = setup.with_stones(Colour::Black, points.iter()).build();
    engine.restart(start.map_err(|_| Error::new("bad vertex list"))?);
    Ok(points.to_string())
}

/// Makes it `colour`'s turn. The protocol lets a game go on after two passes.
fn hand_over(game: &mut Go, colour: Colour) {
    game.state.passes = game.passes().min(1);
    if colour != game.to_move() {
        game.give_turn(colour);
    }
}

fn make_move(engine: &mut GtpEngine, colour: Colour, mv: Move) -> Result<()> {
    let mut game = engine.game.clone();
    hand_over(&mut game, colour);
    game.play(mv).map_err(|_| Error::new("illegal move"))?;
    engine.game = game;
    engine.moves.push((colour, mv));
    Ok(())
}

fn play(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    make_move(engine, argument(words, 0)?, argument(words, 1)?)?;
    Ok(String::new())
}

/// The move, or `None` to resign.
fn choose(engine: &mut GtpEngine, colour: Colour) -> Option<Move> {
    let mut game = engine.game.clone();
    hand_over(&mut game, colour);
    let budget = engine.clock.allot(&game, &engine.budget);
    let mv = engine.player.choose(&game, &budget)?.mv;
    // A game that is ready to be counted is counted.
    let resigns =
        engine.may_resign && mv != Move::Pass && is_hopeless(&game, &mut Rng::new(engine.seed));
    (!resigns).then_some(mv)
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
    engine
        .moves
        .pop()
        .ok_or_else(|| Error::new("cannot undo"))?;
    engine.game = engine.start.clone();
    for &(colour, mv) in &engine.moves {
        hand_over(&mut engine.game, colour);
        engine.game.play_unchecked(mv);
    }
    Ok(String::new())
}

fn time_settings(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let overtime = Period {
        seconds: seconds(words, 1)?,
        stones: argument(words, 2)?,
    };
    engine.clock = Clock::new(seconds(words, 0)?, overtime);
    Ok(String::new())
}

fn time_left(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let left = Period {
        seconds: seconds(words, 1)?,
        stones: argument(words, 2)?,
    };
    engine.clock.set_left(argument(words, 0)?, left);
    Ok(String::new())
}

/// The same chance each time, so that the score and the lists agree.
fn score(engine: &GtpEngine) -> Score {
    let dead = dead_stones(&engine.game, &mut Rng::new(engine.seed), &Budget::new());
    engine.game.score_without(dead)
}

fn final_score(engine: &mut GtpEngine, _: &[&str]) -> Result<String> {
    let score = score(engine);
    Ok(if score.margin() == 0.0 {
        "0".to_owned()
    } else {
        score.result()
    })
}

/// A chain to a line. Stones in seki are listed as alive.
fn final_status_list(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let listed = match argument::<String>(words, 0)?.to_ascii_lowercase().as_str() {
        "alive" => engine.game.size().points() - score(engine).dead(),
        "dead" => score(engine).dead(),
        "seki" => PointSet::new(),
        _ => return Err(Error::new("syntax error")),
    };
    let chains = Colour::BOTH.map(|colour| (engine.game.stones(colour) & listed).components());
    Ok(chains
        .into_iter()
        .flatten()
        .map(|chain| chain.to_string() + "\n")
        .collect())
}

/// Sets up the position before the numbered move, or the last one, and names the side to move.
fn loadsgf(engine: &mut GtpEngine, words: &[&str]) -> Result<String> {
    let path: String = argument(words, 0)?;
    let number: usize = if words.len() > 1 {
        argument(words, 1)?
    } else {
        usize::MAX
    };
    let load = || {
        let read = engine
            .read_file
            .as_ref()
            .ok_or_else(|| Error::new("no file may be read"))?;
        let mut first = Err(Error::new("the file has no record"));
        Sgf.read(&read(&path)?, &Options::new(), &mut |record| {
            first = record;
            ControlFlow::Break(())
        })?;
        first
    };
    let record = load().map_err(|error| Error::new(format!("cannot load file: {error}")))?;
    let plies = number.saturating_sub(1).min(record.moves.len());
    let set_up = record
        .setups
        .iter()
        .rev()
        .find(|(before, _)| *before <= plies);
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
