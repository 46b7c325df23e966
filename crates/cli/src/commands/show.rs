//! `parlour show`.

use clap::Command;
use parlour::any::{AnySession, Games};
use parlour::{Facts, Outcome, Result};
use serde::Serialize;

use crate::args::{self, Call, switch};
use crate::exit::Exit;
use crate::start::{self, Start};
use crate::words;

/// A position and how its game stands.
#[derive(Serialize)]
pub(super) struct Report {
    position: String,
    to_move: Option<&'static str>,
    winner: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(flatten)]
    facts: Facts,
    #[serde(skip_serializing_if = "Option::is_none")]
    svg: Option<String>,
}

impl Report {
    pub(super) fn new(session: &dyn AnySession) -> Report {
        let (status, name) = (session.status(), |side| session.side_name(side));
        Report {
            position: session.position(),
            to_move: status.turn().map(name),
            winner: status.outcome().and_then(Outcome::winner).map(name),
            seed: session.seed(),
            facts: session.facts(),
            svg: None,
        }
    }
}

pub(super) fn command(games: &Games) -> Command {
    let example = "show go --size 9 --moves \"E5 C3\" --svg > board.svg";
    let command = args::command("show", "Draws a position", example)
        .arg(switch("svg", "Draws it as SVG").conflicts_with("style"))
        .arg(switch("open", "Shows the hidden cards"));
    start::add(command, games, |command, _| command)
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let Start { game, session, .. } = Start::open(call)?;
    let (is_svg, is_open) = (call.flag("svg"), call.flag("open"));
    call.refuse_unread()?;
    let diagram = session.diagram(is_open);
    let report = Report { svg: is_svg.then(|| diagram.to_svg()), ..Report::new(&*session) };
    call.out.report(&report, || {
        if let Some(svg) = &report.svg {
            return svg.trim_end().to_owned();
        }
        let picture = format!("{}\n{}", call.out.picture(&diagram), words::status(&*session));
        let may_tell_all = !game.hides() || is_open;
        if may_tell_all { format!("{picture}\nPosition: {}", report.position) } else { picture }
    })?;
    Ok(Exit::Done)
}
