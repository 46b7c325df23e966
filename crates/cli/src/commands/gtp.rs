//! `parlour gtp`.

use std::io;

use clap::Command;
use parlour::any::Games;
use parlour::go::{self, Go, GtpEngine};
use parlour::{Notation, Result, Rng, Scope, fs};

use crate::args::{self, Call, budget, context, options, switch, valued};
use crate::exit::{Exit, usage};

pub(super) fn command(games: &Games) -> Command {
    let about = "Runs the Go engine, for Sabaki, GoGui and other programs that speak GTP";
    let command = args::command("gtp", about, "gtp --time 2 --scoring area")
        .arg(valued("player", "NAME", "Who plays; `games` lists them").default_value("best"))
        .arg(switch("no-resign", "Plays a hopeless game to its end"))
        .arg(args::seed())
        .args(budget::flags());
    games.get(Go::NAME).into_iter().fold(command, |it, go| options::add(it, go, &[Scope::Rule]))
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    if call.out.is_json {
        return Err(usage("--json would have no effect: the answers are in GTP"));
    }
    let (options, seed) = (options::given(call, call.games.get(Go::NAME)?), call.seed_or_fresh());
    let rules = Go::start(&options, &mut Rng::new(seed))?.rules();
    let player = go::kit().player(&call.required::<String>("player")?, &context(options, seed))?;
    GtpEngine::new(player, budget::for_one(call), seed)
        .with_rules(rules)
        .with_resignation(!call.flag("no-resign"))
        .with_file_reader(|path| fs::read(path))
        .serve_live(io::stdin().lock(), io::stdout())?;
    Ok(Exit::Done)
}
