//! `parlour puzzle list` and `show`.

use parlour::text::one_line;
use parlour::trainer::{Listing, PuzzleId, Store};
use parlour::{Puzzle, Result};
use serde::Serialize;

use super::select::is_wanted;
use crate::args::Call;
use crate::output::write;
use crate::words;

#[derive(Serialize)]
struct Row<'a> {
    id: i64,
    game: &'a str,
    title: &'a str,
    author: &'a str,
    level: u8,
}

#[derive(Serialize)]
struct Whole<'a> {
    id: i64,
    #[serde(flatten)]
    puzzle: &'a Puzzle,
    #[serde(skip_serializing_if = "Option::is_none")]
    svg: Option<&'a str>,
}

pub(crate) fn list(call: &Call<'_>, store: &Store, game: Option<&str>) -> Result<()> {
    let games = match game {
        Some(name) => vec![call.games.get(name)?],
        None => call.games.iter().collect(),
    };
    let (wanted, mut lines) = (call.value("level"), String::new());
    for game in games.iter().map(|game| game.name()) {
        for listing in store
            .list(game)?
            .iter()
            .filter(|it| is_wanted(wanted, it.level))
        {
            let Listing {
                id: PuzzleId(id),
                level,
                title,
                author,
                ..
            } = listing;
            lines += &call.out.format(
                &Row {
                    id: *id,
                    game,
                    title,
                    author,
                    level: *level,
                },
                || {
                    let by = if author.is_empty() {
                        String::new()
                    } else {
                        format!(" ({author})")
                    };
                    format!(
                        "{id:>5}  {game}  level {level}  {}",
                        one_line(&format!("{title}{by}"))
                    )
                },
            )?;
        }
    }
    write(&lines)
}

pub(crate) fn show(call: &Call<'_>, store: &Store, id: PuzzleId) -> Result<()> {
    let puzzle = store.puzzle(id)?;
    let session = call
        .games
        .get(&puzzle.game)?
        .position(&puzzle.position, &puzzle.options)?;
    let diagram = session.diagram(true).cropped();
    let has_solution = call.flag("solution");
    let svg = call.flag("svg").then(|| diagram.to_svg());
    call.out.report(
        &Whole {
            id: id.0,
            puzzle: &puzzle,
            svg: svg.as_deref(),
        },
        || {
            if let Some(svg) = &svg {
                return svg.trim_end().to_owned();
            }
            let (heading, task) = (words::heading(id, &puzzle), words::task(&puzzle, &*session));
            let text = format!("{heading}\n{}\n{task}", call.out.picture(&diagram));
            if has_solution {
                format!("{text}\n{}", words::lines(&puzzle))
            } else {
                text
            }
        },
    )
}
