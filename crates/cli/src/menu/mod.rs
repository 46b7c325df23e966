//! The menu that `parlour` alone opens.

mod library;
mod new_game;

use parlour::Result;

use self::new_game::choose_game;
use crate::args::Call;
use crate::console::Console;
use crate::exit::Exit;
use crate::prompt::{play, train};
use crate::start::Start;
use crate::typed::typed_path;

type Action = fn(&Call<'_>, &mut Console) -> Result<()>;

const ITEMS: [(&str, &str, Option<Action>); 6] = [
    ("new game", "", Some(new_game::new_game)),
    ("load", "a saved game, or a PDN or SGF file", Some(load)),
    ("train", "solve puzzles and rise through the levels", Some(train_any)),
    ("puzzles", "list, import, export and edit them", Some(library::puzzles)),
    ("profiles", "the people who train", Some(library::profiles)),
    ("quit", "", None),
];

pub(crate) fn run(call: &Call<'_>) -> Result<Exit> {
    let mut console = Console::new(call.out);
    let choices = ITEMS.map(|(name, about, _)| (name, about));
    while let Some(action) = console
        .choose(&crate::words::capitalised(call.program), &choices, None)?
        .and_then(|it| ITEMS[it].2)
    {
        let done = action(call, &mut console);
        console.tolerate(done)?;
    }
    Ok(Exit::Done)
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
