//! Writing a record.

use std::fmt::Write as _;

use parlour_core::text::{excerpt, one_line};
use parlour_core::{Error, Game, Notation, Options, Outcome, Place, Result};
use parlour_kit::{Ending, Record, Written};

use super::header::{self, SHARED_TAGS};
use super::replay::looks_like_problem;
use super::value::{push_move, push_points, push_text, wrap};
use crate::rules::{Colour, Go, Point, PointSet, Score};

/// A root node that is being written.
pub(super) struct Root<'a> {
    start: &'a Go,
    properties: Vec<(&'a str, String)>,
    private: Vec<(&'a str, String)>,
    targets: PointSet,
}

impl<'a> Root<'a> {
    pub(super) fn new(start: &'a Go, is_problem: bool, terms: &'a Options) -> Root<'a> {
        let target = terms.get("target").unwrap_or_default();
        let targets = target
            .split([',', ' '])
            .filter_map(|name| name.parse().ok())
            .collect();
        let mut root = Root {
            start,
            properties: Vec::new(),
            private: Vec::new(),
            targets,
        };
        root.set("RU", header::rule_name(start.rules().scoring()));
        root.set("KM", &start.rules().komi().to_string());
        let stones = start.stones(Colour::Black).len();
        let is_handicap = !is_problem && stones > 1 && start.stones(Colour::White).is_empty();
        if is_handicap {
            root.set("HA", &stones.to_string());
        }
        if is_problem != looks_like_problem(start, if is_handicap { stones } else { 0 }) {
            root.set_private("kind", if is_problem { "problem" } else { "game" });
        }
        root.set_private("ko", start.options().get("ko").unwrap_or_default());
        root.set_private(
            "state",
            start.to_text().splitn(3, ' ').nth(2).unwrap_or_default(),
        );
        terms
            .iter()
            .for_each(|(name, value)| root.set_private(name, value));
        root
    }

    /// Sets a property, unless the text is empty.
    pub(super) fn set(&mut self, name: &'a str, text: &str) {
        self.properties.retain(|(other, _)| *other != name);
        self.properties
            .extend((!text.is_empty()).then(|| (name, text.to_owned())));
    }

    /// Sets a line of `XP`, unless the text is empty.
    pub(super) fn set_private(&mut self, name: &'a str, text: &str) {
        self.private
            .extend((!text.is_empty()).then(|| (name, text.to_owned())));
    }

    /// The record up to its first move.
    pub(super) fn into_text(self) -> String {
        let size = self.start.size();
        let mut out = format!(
            "(;GM[1]FF[4]CA[UTF-8]AP[Parlour:{}]",
            env!("CARGO_PKG_VERSION")
        );
        let _ = match size.width() == size.height() {
            true => write!(out, "SZ[{}]", size.width()),
            false => write!(out, "SZ[{}:{}]", size.width(), size.height()),
        };
        for (name, text) in &self.properties {
            wrap(&mut out);
            push_text(&mut out, name, text);
        }
        if !self.private.is_empty() {
            // One value, since some readers allow no more in a property that they do not know.
            let line = |(name, text): &(&str, String)| format!("{name}:{}", one_line(text));
            push_text(
                &mut out,
                "\nXP",
                &self.private.iter().map(line).collect::<Vec<_>>().join("\n"),
            );
        }
        let empty = Go::new(size, self.start.rules());
        if empty.empty_points() != self.start.empty_points()
            || self.start.to_move() == Colour::White
        {
            out.push('\n');
            push_changes(&mut out, &empty, self.start);
        }
        push_points(&mut out, "MA", self.targets, size);
        out + "\n"
    }
}

fn push_changes(out: &mut String, from: &Go, to: &Go) {
    push_points(
        out,
        "AE",
        to.empty_points() - from.empty_points(),
        to.size(),
    );
    for (name, colour) in [("AB", Colour::Black), ("AW", Colour::White)] {
        push_points(
            out,
            name,
            to.stones(colour) - from.stones(colour),
            to.size(),
        );
    }
    let _ = write!(out, "PL[{}]", to.to_move().initial());
}

pub(super) fn record(record: &Record<Go>) -> Result<Written> {
    let (moves, end) = main_line(record)?;
    let mut root = Root::new(first_position(record), record.is_problem, &record.terms);
    let mut dropped = Vec::new();
    let mut stated_result = None;
    for (name, text) in &record.tags {
        let shared = SHARED_TAGS
            .iter()
            .find(|(shared, _)| shared.eq_ignore_ascii_case(name));
        match shared.map_or(name.as_str(), |(_, property)| property) {
            "RE" => stated_result = Some(text.as_str()),
            "RU" if header::scoring_under(text) != end.rules().scoring() => {}
            "GC" => root.set("GC", text),
            name if header::is_tag(name) => root.set(name, &one_line(text)),
            _ => dropped.push(format!("the tag {}", excerpt(name))),
        }
    }
    let score = score(&end, record.ending.as_ref())?;
    root.set("RE", &result(record.ending.as_ref(), score, stated_result));
    let mut last_node = String::new();
    if let (Some(Ending::Settled(_)), Some(score)) = (&record.ending, score) {
        root.private.push(("dead", score.dead().to_string()));
        for (name, colour) in [("TB", Colour::Black), ("TW", Colour::White)] {
            push_points(&mut last_node, name, score.territory(colour), end.size());
        }
    }
    if record
        .correct
        .iter()
        .any(|mv| record.moves.first() != Some(mv))
    {
        dropped.push("the right answers off the main line".to_owned());
    }
    let mut written = Written::from(root.into_text() + &moves + &last_node + ")\n");
    written.dropped = dropped;
    Ok(written)
}

/// A set-up before the first move takes the place of the start.
fn first_position(record: &Record<Go>) -> &Go {
    let first = record
        .setups
        .iter()
        .take_while(|(before, _)| *before == 0)
        .last();
    first.map_or(&record.start, |(_, position)| position)
}

/// The nodes after the root, and the position that they lead to.
fn main_line(record: &Record<Go>) -> Result<(String, Go)> {
    let (mut out, mut game) = (String::new(), first_position(record).clone());
    let mut setups = record
        .setups
        .iter()
        .skip_while(|(before, _)| *before == 0)
        .peekable();
    for ply in 0..=record.moves.len() {
        let mv = record.moves.get(ply);
        while let Some((_, position)) = setups.next_if(|(before, _)| *before <= ply) {
            if position.size() != game.size() {
                return Err(Error::new(
                    "SGF cannot change the size of the board in a game",
                ));
            }
            // A move tells whose turn it was.
            if mv.is_none() || position.stones != game.with_turn(position.to_move()).stones {
                out.push(';');
                push_changes(&mut out, &game, position);
            }
            game = position.clone();
        }
        if let Some(&mv) = mv {
            let colour = game.to_move();
            game.play(mv)
                .map_err(|why| Error::new(why).at(Place::Move(ply + 1, mv.to_string())))?;
            wrap(&mut out);
            push_move(&mut out, colour, mv, game.size());
        }
    }
    Ok((out, game))
}

/// The count, if that is what ended the game.
fn score(end: &Go, ending: Option<&Ending>) -> Result<Option<Score>> {
    let dead = match ending {
        Some(Ending::Settled(names)) => names.as_slice(),
        None if end.state.is_over() => &[],
        _ => return Ok(None),
    };
    let points: Result<Vec<Point>, _> = dead.iter().map(|name| name.parse()).collect();
    end.score(points.map_err(Error::new)?)
        .map(Some)
        .map_err(Error::new)
}

/// The value of `RE`. The `stated` one may say more, but is stale if the game has changed.
fn result(ending: Option<&Ending>, score: Option<Score>, stated: Option<&str>) -> String {
    let initial = |side| Colour::from(side).initial();
    match (score, ending, stated) {
        (Some(score), ..) => score.result(),
        (.., Some(stated)) if header::declared_ending(stated).as_ref() == ending => {
            one_line(stated)
        }
        (_, Some(Ending::Resigned(side)), _) => format!("{}+R", initial(side.opponent())),
        (_, Some(Ending::Declared(Outcome::Won(side))), _) => format!("{}+", initial(*side)),
        (_, Some(Ending::Declared(Outcome::Drawn)), _) => "0".to_owned(),
        _ => String::new(),
    }
}
