//! Known counts, the laws of every game, and the reasons for refusals.

use parlour_bounce::{Change, Colour, Illegal, Move, Square};
use parlour_core::{Game, Outcome, Side, Status, conformance, perft, playouts};

use crate::{game, start, table};

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

#[test]
fn perft_from_the_start_gives_the_published_counts() {
    let published: [(usize, &[u64]); 4] = [
        (4, &[12, 216, 1956, 23_608, 177_800, 1_467_512]),
        (6, &[32, 1536, 45_364, 1_909_536, 56_287_560]),
        (8, &[60, 5400, 312_492, 26_278_948]),
        (10, &[96, 13_824, 1_299_972, 179_470_428]),
    ];
    for (size, counts) in published {
        for (depth, &count) in (1..).zip(counts) {
            assert_eq!(perft(&start(size), depth), count, "size {size}, depth {depth}");
        }
    }
}

#[test]
fn perft_from_later_positions_agrees_with_the_table() {
    for row in table("perft.tsv") {
        assert_eq!(perft(&game(&row[0]), row[1].parse().unwrap()).to_string(), row[2], "{row:?}");
    }
}

#[test]
fn it_obeys_the_laws_of_every_game() {
    for (size, games) in [(4, 20), (8, 3), (10, 1)] {
        conformance::rules(&start(size), games).unwrap();
        conformance::notation(&start(size), games).unwrap();
        conformance::views(&start(size), games).unwrap();
        parlour_kit::conformance::presentation(&start(size), games).unwrap();
    }
}

#[test]
fn moves_perft_and_playouts_allocate_nothing() {
    for start in [start(8), start(12)] {
        let allocations = allocation_counter::measure(|| {
            start.for_each_move(|mv| assert!(start.check(mv).is_ok()));
            assert!(perft(&start, 3) > 0);
            assert_eq!(playouts(&start, 10, 1).unfinished, 0);
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn a_removal_can_win() {
    let mut game = game("RB../B.../...B/..BR r");
    assert_eq!(game.moves(), [Move::Remove(square("d1")), Move::Remove(square("a4"))]);
    game.play(Move::Remove(square("a4"))).unwrap();
    assert_eq!(game.status(), Status::Over(Outcome::Won(Side::First)));
    assert_eq!(game.check(Move::Remove(square("b4"))), Err(Illegal::GameOver));
}

#[test]
fn each_refusal_has_its_reason() {
    let reasons = [
        ("b1-e1", Illegal::OffBoard(square("e1"))),
        ("a1-d1", Illegal::NoChecker(square("a1"))),
        ("c1-a1", Illegal::NotYours(square("c1"))),
        ("b1-b2", Illegal::Occupied(square("b2"))),
        ("b1-d1", Illegal::NoGrowth { from: square("b1"), before: 1, after: 1 }),
        ("xb1", Illegal::MustMove { example: "b1-a1".parse().unwrap() }),
    ];
    for (mv, reason) in reasons {
        assert_eq!(start(4).check(mv.parse().unwrap()), Err(reason));
    }
}

#[test]
fn the_board_reads_through_types() {
    let game = game("BB.R/..BR/RBBB/.RRR b");
    let sizes = |colour| game.groups(colour).iter().map(Vec::len).collect::<Vec<_>>();
    assert_eq!((sizes(Colour::Red), sizes(Colour::Blue)), (vec![3, 2, 1], vec![4, 2]));
    assert_eq!(game.group_at(square("d4")), [square("d3"), square("d4")]);
    assert_eq!((game.checker_at(square("p16")), game.group_at(square("i1"))), (None, vec![]));
    assert_eq!(game.to_setup().build(), Ok(game));
    let (from, to) = (square("a4"), square("b3"));
    let moved = Change::Moved { colour: Colour::Blue, from, to };
    assert_eq!(game.changes(Move::Shift { from, to }), Ok(vec![moved]));
    assert_eq!(size_of::<Move>(), 3);
}
