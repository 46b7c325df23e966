//! A game at the prompt: a view of [`Play`].

mod commands;
mod file;
mod screen;
mod table;

use parlour::any::AnySession;
use parlour::play::{HUMAN, Play, TooManyPlayers};
use parlour::{Result, mix};

use self::file::GameFile;
use self::screen::Screen;
use self::table::Table;
use crate::args::{Call, ENGINE, budget, context, fresh_seed};
use crate::console::Console;
use crate::exit::usage;
use crate::start::Start;
use crate::unsaved::Work;

/// Plays a game until the person leaves, and returns it as it then stands.
pub(crate) fn play(
    call: &Call<'_>,
    console: &mut Console,
    start: Start<'_>,
    mut players: Vec<String>,
) -> Result<Box<dyn AnySession>> {
    let seed = call.value("seed").or(start.session.seed());
    let context = context(start.options.clone(), mix(seed.unwrap_or_else(fresh_seed)));
    let screen = Screen::new(call);
    let engine = call.read_engine(start.game);
    let flags = start.display_flags().chain(screen.flag()).chain(engine.clone()).collect();
    let is_loaded = start.loaded.is_some();
    let (recorded, origin) = start.loaded.map(|it| (it.players, it.origin)).unzip();
    if players.is_empty() {
        players = recorded.unwrap_or_default();
    }
    if players.is_empty() && !engine.is_empty() {
        players = [HUMAN, ENGINE].map(String::from).into();
    }
    let play = Play::new(call.games.clone(), start.session, &players, context).map_err(
        |error| match error.cause_as::<TooManyPlayers>() {
            Some(mistake) => usage(mistake.to_string()),
            None => error,
        },
    )?;
    let mut table = Table {
        file: GameFile::new(call, origin.flatten()),
        budget: budget::for_one(call),
        game: start.game,
        call,
        console,
        screen,
        play,
        flags,
    };
    call.refuse_unread()?;
    table.screen.open(table.console, table.game, &table.play, is_loaded)?;
    table.protected(commands::take_turn)?;
    Ok(table.play.session().fork())
}
