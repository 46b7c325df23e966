//! What a person may type during a game.

use std::ops::ControlFlow;

use parlour::play::{Command, Phase};
use parlour::{Error, Query, Result};

use super::screen::MARKING_HELP;
use super::table::Table;
use crate::typed::split_command;
use crate::unsaved::Work;
use crate::{analysis, words};

const HELP: &[(&str, &str)] = &[
    ("MOVE", "plays it; `rules` shows how to type one"),
    ("moves", "lists the legal moves"),
    ("hint [PLAYER]", "suggests a move"),
    ("solve", "tells whether the game can still be won (it peeks at hidden cards)"),
    ("analyse [N]", "ranks the best moves"),
    ("review", "judges every move of the game"),
    ("undo, redo", "takes your last move back, or plays it again"),
    ("goto N", "goes to the position after N moves"),
    ("board, history", "shows the position, or the moves so far"),
    ("save FILE", "saves the game; a name ending in .sgf, .pdn or .svg gives that format"),
    ("rules", "explains the game"),
    ("resign", "gives up"),
    ("quit", "leaves, after offering to save"),
];

const GO_ON: Result<ControlFlow<()>> = Ok(ControlFlow::Continue(()));
const LEAVE: Result<ControlFlow<()>> = Ok(ControlFlow::Break(()));

/// Runs one search, or reads one line and obeys it. It breaks when the person has left.
pub(super) fn take_turn(table: &mut Table<'_>) -> Result<ControlFlow<()>> {
    if let Some(search) = table.play.take_search() {
        let done = table.run(search);
        return match table.is_attended() {
            true => table.console.tolerate(done).and(GO_ON),
            false => done.and(GO_ON),
        };
    }
    if !table.is_attended() {
        return LEAVE;
    }
    let phase = table.play.phase();
    let prompt = match phase {
        Phase::Over => "Type review, save FILE, undo, or press Enter to leave> ".to_owned(),
        Phase::Marking => "dead> ".to_owned(),
        _ => words::prompt(table.play.session()),
    };
    let line = table.console.ask(&prompt)?;
    let typed = line.as_deref().map(split_command);
    let done = match (typed.as_ref().map(|(word, rest)| (word.as_str(), *rest)), phase) {
        (None | Some(("" | "done" | "quit" | "exit", "")), Phase::Marking) => {
            table.send(Command::Score)
        }
        (Some(("" | "quit" | "exit", "")), Phase::Over) => return LEAVE,
        (None | Some(("quit" | "exit", "")), _) => return table.leave(),
        (Some((word, rest)), _) => obey(table, word, rest, line.as_deref().unwrap_or_default()),
    };
    table.console.tolerate(done).and(GO_ON)
}

fn obey(table: &mut Table<'_>, word: &str, rest: &str, line: &str) -> Result<()> {
    let (console, session) = (&*table.console, table.play.session());
    let is_marking = table.play.phase() == Phase::Marking;
    match (word, rest) {
        ("", _) => table.send(Command::Resume),
        ("help" | "?", _) if is_marking => console.say(MARKING_HELP),
        ("help" | "?", _) => console.say(words::glossary(HELP)),
        ("rules", "") => console.say(table.game.rules().trim_end()),
        ("moves", "") => console.say(words::wrapped(words::legal_moves(session), "  ")),
        ("board", "") => table.screen.draw(session),
        ("history", "") => table.screen.list_moves(&table.play),
        ("hint", "") => table.send(Command::Hint(None)),
        ("hint", player) => table.send(Command::Hint(Some(player.to_owned()))),
        ("solve" | "winnable", "") => {
            table.send(Command::Solve)?;
            analysis::admit_peeking(table.console.out, table.game)
        }
        ("analyse" | "analyze", "") => table.analyse(Query::<()>::default().top),
        ("analyse" | "analyze", top) => {
            let unnumbered = |_| Error::new("give a number of moves, as in: analyse 3");
            table.analyse(top.parse().map_err(unnumbered)?)
        }
        ("review", "") => table.review(),
        ("undo", "") => table.send(Command::Undo),
        ("redo", "") => table.send(Command::Redo),
        ("goto" | "jump", ply) => {
            let unnumbered = |_| Error::new("give a number of moves, as in: goto 12");
            table.send(Command::GoToPly(ply.parse().map_err(unnumbered)?))
        }
        ("save", file) => table.save(file),
        ("resign", "") => table.send(Command::Resign),
        _ if is_marking => mark(table, line),
        _ => table.send(Command::Type(line.to_owned())),
    }
}

/// Changes the mark at each of some points, and shows the board once.
fn mark(table: &mut Table<'_>, points: &str) -> Result<()> {
    let mut points = points.split([' ', ',']).filter(|point| !point.is_empty());
    let toggle = |point: &str| table.play.handle(Command::ToggleDead(point.to_owned())).map(drop);
    let marked = points.try_for_each(toggle);
    table.console.tolerate(marked)?;
    table.screen.show_dead(table.play.session(), &table.play.view().dead)
}
