//! The tests of checkers, through its public interface.

mod engine;
mod model;
mod notation;
mod pdn;
mod puzzles;
mod rules;

use std::sync::{Arc, LazyLock};

use parlour_checkers::{BLACK, Checkers, Endgames, Piece, Rules, Square, WHITE};
use proptest::prelude::*;

fn endgames() -> Arc<Endgames> {
    static BUILT: LazyLock<Arc<Endgames>> = LazyLock::new(|| Arc::new(Endgames::build()));
    BUILT.clone()
}

fn position(fen: &str) -> Checkers {
    fen.parse().unwrap()
}

fn square(number: u8) -> Square {
    Square::new(number).unwrap()
}

/// The rows of a table, without its heading.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

/// Positions of any density, with many kings and long jumps, which games seldom reach.
fn any_position() -> impl Strategy<Value = Checkers> {
    let pieces = [Piece::Man(BLACK), Piece::Man(WHITE), Piece::King(BLACK), Piece::King(WHITE)];
    let kinds = prop_oneof![0..2usize, 0..4usize];
    (prop::collection::btree_map(1..=32u8, kinds, 1..20), any::<bool>(), any::<bool>())
        .prop_filter_map("too many pieces", move |(placed, is_black, has_kings)| {
            let placed = placed.into_iter().filter_map(|(number, kind)| {
                let piece = pieces[if has_kings { kind } else { kind % 2 }];
                let is_uncrowned = match piece {
                    Piece::Man(BLACK) => number > 28,
                    Piece::Man(WHITE) => number < 5,
                    Piece::King(_) => false,
                };
                (!is_uncrowned).then_some((square(number), piece))
            });
            let side = if is_black { BLACK } else { WHITE };
            Checkers::from_pieces(placed, side, Rules::default()).ok()
        })
}
