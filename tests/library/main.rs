//! Tests of what joins the crates: the erased layer, files, and the trainer.

mod alike;
mod any_game;
mod bundled;
mod documents;
mod editing;
mod exercises;
mod frozen;
mod fuzzing;
mod misuse;
mod sheets;
mod sittings;
mod store;
mod training;

use std::path::{Path, PathBuf};

use parlour::any::Games;
use parlour::solitaire_chess::SolitaireChess;
use parlour::trainer::Store;
use parlour::{Kit, Line, Notation, Options, Puzzle};
use tempfile::TempDir;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

/// One game, with no bundled puzzles.
fn bare_games() -> Games {
    Games::new().with(Kit::<SolitaireChess>::new())
}

fn open(folder: &TempDir) -> parlour::Result<Store> {
    Store::open(folder.path().join("store"), bare_games())
}

fn empty_store() -> (Store, TempDir) {
    let folder = TempDir::new().unwrap();
    (open(&folder).unwrap(), folder)
}

/// One of 625 different one-move puzzles.
fn puzzle(number: usize, level: u8) -> Puzzle {
    let piece = |place: u32| char::from(b"QRBNP"[number / 5usize.pow(place) % 5]);
    let position = format!("{}{}{}1/4/4/R{}2", piece(0), piece(1), piece(2), piece(3));
    let mut puzzle = Puzzle::new(&SolitaireChess::from_text(&position, &Options::new()).unwrap());
    (puzzle.title, puzzle.level) = (format!("Number {number}"), level);
    puzzle.lines.push(Line::right(vec!["a1-b1".into()], ""));
    puzzle
}
