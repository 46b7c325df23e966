//! Known counts, the laws of every game, and the reasons for refusals.

use std::ops::ControlFlow;

use parlour_core::{Game, conformance, perft, playouts};
use parlour_solitaire_chess::{
    Change, Illegal, Invalid, Move, Piece, Rules, Setup, SolitaireChess,
};
use proptest::prelude::*;

use crate::{any_position, counted_positions, square, under};

/// Every move captures, so the sequences that leave one piece are the solutions.
#[test]
fn perft_to_the_end_counts_the_solutions() {
    for (game, solutions) in counted_positions() {
        if solutions < 100_000 {
            assert_eq!(perft(&game, game.piece_count() as u8 - 1), solutions, "{game:?}");
        }
    }
}

/// Compares the children that share work, down to the end, with those made one at a time.
fn compare_children(game: &mut SolitaireChess, plain: SolitaireChess) {
    assert_eq!((&*game, game.count_moves()), (&plain, plain.moves().len()));
    let mut moves = Vec::new();
    let _: ControlFlow<()> = game.visit_children(|mv, child| {
        let mut next = plain;
        next.play(mv).unwrap();
        compare_children(child, next);
        moves.push(mv);
        ControlFlow::Continue(())
    });
    assert_eq!(moves, plain.moves(), "{plain:?}");
}

#[test]
fn children_that_share_work_are_the_plain_ones() {
    for (game, _) in counted_positions().into_iter().filter(|(game, _)| game.piece_count() <= 6) {
        compare_children(&mut { game }, game);
    }
}

proptest! {
    #[test]
    fn it_obeys_the_laws_of_every_game(start in any_position(14)) {
        conformance::rules(&start, 2).unwrap();
        conformance::notation(&start, 1).unwrap();
        conformance::views(&start, 1).unwrap();
        parlour_kit::conformance::presentation(&start, 1).unwrap();
    }
}

#[test]
fn moves_perft_and_playouts_allocate_nothing() {
    for rules in [Rules::new(), Rules::SOLO_CHESS] {
        let start = under(rules, "BRQ1/P1B1/1P1R/2K1");
        let allocations = allocation_counter::measure(|| {
            start.for_each_move(|mv| assert!(start.check(mv).is_ok()));
            assert!(perft(&start, 7) > 0);
            assert_eq!(playouts(&start, 100, 1).unfinished, 0);
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn each_refusal_has_its_reason() {
    let game = under(Rules::SOLO_CHESS, "QPPN/K3/1B2/2R1 b2=2");
    let reasons = [
        ("a4-e4", Illegal::OffBoard(square("e4"))),
        ("a1-a3", Illegal::NoPiece(square("a1"))),
        ("c1-a1", Illegal::NoCapture(square("a1"))),
        ("b4-a3", Illegal::OutOfReach { piece: Piece::Pawn, from: square("b4"), to: square("a3") }),
        ("a4-d4", Illegal::Blocked(square("b4"))),
        ("a4-a3", Illegal::KingIsSafe(square("a3"))),
        ("b2-c1", Illegal::OutOfCaptures(square("b2"))),
    ];
    for (mv, reason) in reasons {
        assert_eq!(game.check(mv.parse().unwrap()), Err(reason));
    }
}

#[test]
fn the_board_is_built_and_read_through_types() {
    let (from, to) = (square("a1"), square("a5"));
    let setup = Setup::new().with(from, Piece::Rook).with(to, Piece::Pawn);
    assert_eq!(setup.build(), Err(Invalid::OffBoard(to)));
    let setup = setup.with_size(4, 5);
    let game = setup.build().unwrap();
    assert_eq!((game.to_setup(), game.piece_at(square("h8"))), (setup.clone(), None));
    let changes = vec![
        Change::Removed { piece: Piece::Pawn, square: to },
        Change::Moved { piece: Piece::Rook, from, to },
    ];
    assert_eq!(game.changes(Move { from, to }), Ok(changes));
    for limit in [0, 32] {
        assert_eq!(Rules::new().with_captures(limit), Err(Invalid::CaptureLimit(limit)));
        assert!(ron::from_str::<Rules>(&format!("(captures: Some({limit}))")).is_err());
    }
    assert_eq!(size_of::<Move>(), 2);
}
