//! The tests of checkers, through its public interface.

mod engine;
mod model;
mod notation;
mod pdn;
mod pdn_trees;
mod puzzles;
mod rules;
mod tables;
mod themes;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex};

use parlour_checkers::{Checkers, Colour, Endgames, Piece, Setup, Square};
use parlour_kit::Cache;
use proptest::prelude::*;

fn endgames() -> Arc<Endgames> {
    static BUILT: LazyLock<Arc<Endgames>> = LazyLock::new(|| Arc::new(Endgames::build()));
    BUILT.clone()
}

#[derive(Default)]
struct Shelf(Mutex<BTreeMap<String, Vec<u8>>>);

impl Cache for Shelf {
    fn load(&self, name: &str) -> Option<Vec<u8>> {
        self.0.lock().unwrap().get(name).cloned()
    }
    fn store(&self, name: &str, bytes: &[u8]) {
        self.0.lock().unwrap().insert(name.to_owned(), bytes.to_vec());
    }
}

fn position(fen: &str) -> Checkers {
    fen.parse().unwrap()
}

fn square(number: u8) -> Square {
    Square::new(number).unwrap()
}

fn with_pieces(pieces: impl Iterator<Item = (Square, Piece)>) -> Setup {
    pieces.fold(Setup::new(), |setup, (square, piece)| setup.with(square, piece))
}

/// The rows of a table, without its heading.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

/// Positions of any density, with many kings and long jumps, which games seldom reach.
fn any_position() -> impl Strategy<Value = Checkers> {
    let pieces = [
        Piece::Man(Colour::Black),
        Piece::Man(Colour::White),
        Piece::King(Colour::Black),
        Piece::King(Colour::White),
    ];
    let kinds = prop_oneof![0..2usize, 0..4usize];
    (prop::collection::btree_map(1..=32u8, kinds, 1..20), any::<bool>(), any::<bool>())
        .prop_filter_map("too many pieces", move |(placed, is_black, has_kings)| {
            let placed = placed.into_iter().filter_map(|(number, kind)| {
                let piece = pieces[if has_kings { kind } else { kind % 2 }];
                let is_uncrowned = match piece {
                    Piece::Man(Colour::Black) => number > 28,
                    Piece::Man(Colour::White) => number < 5,
                    Piece::King(_) => false,
                };
                (!is_uncrowned).then_some((square(number), piece))
            });
            let side = if is_black { Colour::Black } else { Colour::White };
            with_pieces(placed).with_turn(side).build().ok()
        })
}
