//! The menu that `parlour` alone opens.

use parlour::Result;
use parlour::any::AnyGame;

use super::keeping::typed_path;
use super::{Console, library, new_game, play, train};
use crate::args::Call;
use crate::args::start::Start;

type Action = fn(&Call<'_>, &mut Console) -> Result<()>;

const ITEMS: [(&str, &str, Option<Action>); 6] = [
    ("new game", "", Some(new_game::new_game)),
    ("load", "a saved game, or a PDN or SGF file", Some(load)),
    (
        "train",
        "solve puzzles and rise through the levels",
        Some(train_any),
    ),
    (
        "puzzles",
        "list, import, export and edit them",
        Some(library::puzzles),
    ),
    ("profiles", "the people who train", Some(library::profiles)),
    ("quit", "", None),
];

pub(crate) fn menu(call: &Call<'_>) -> Result<()> {
    let mut console = Console::new(call.out);
    let choices = ITEMS.map(|(name, about, _)| (name, about));
    while let Some(action) = console
        .choose("Parlour", &choices, None)?
        .and_then(|it| ITEMS[it].2)
    {
        let done = action(call, &mut console);
        console.tolerate(done)?;
    }
    Ok(())
}

pub(super) fn choose_game<'a>(
    call: &Call<'a>,
    console: &mut Console,
) -> Result<Option<&'a dyn AnyGame>> {
    let choices: Vec<_> = call.games.iter().map(|game| (game.name(), "")).collect();
    Ok(console
        .choose("Which game?", &choices, None)?
        .and_then(|it| call.games.iter().nth(it)))
}

fn load(call: &Call<'_>, console: &mut Console) -> Result<()> {
    let Some(file) = console.ask("File: ")?.filter(|file| !file.is_empty()) else {
        return Ok(());
    };
    // As a path it cannot mean standard input, which the menu is reading.
    let path = typed_path(if file == "-" { "./-" } else { &file });
    play(call, console, Start::resume(call, &path)?, Vec::new()).map(drop)
}

fn train_any(call: &Call<'_>, console: &mut Console) -> Result<()> {
    choose_game(call, console)?.map_or(Ok(()), |game| train(call, console, game))
}
