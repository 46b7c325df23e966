//! Published counts, the laws of every game, and each refusal.

use parlour_checkers::{Change, Checkers, Colour, Draw, Illegal, Invalid, Move, Piece, Rules};
use parlour_core::{Game, Notation, Outcome, Side, Status, conformance, perft, playouts};

use crate::{position, rows, square};

#[test]
fn perft_matches_the_published_table() {
    let published = [7, 49, 302, 1469, 7361, 36768, 179_740, 845_931, 3_963_680, 18_391_564];
    for (depth, leaves) in (1..).zip(published) {
        assert_eq!(perft(&Checkers::default(), depth), leaves);
    }
}

#[test]
fn perft_matches_other_programs_in_mid_game() {
    for row in rows(include_str!("../../../../../fixtures/checkers/perft.tsv")) {
        let leaves = perft(&position(row[0]), row[1].parse().unwrap());
        assert_eq!(leaves.to_string(), row[2], "from {}", row[0]);
    }
}

#[test]
fn it_obeys_the_laws_of_every_game() -> parlour_core::Result<()> {
    let endless = Checkers::new(Rules::new().with_draw_rules(false));
    for start in [Checkers::default(), endless, position("W:WK29,K30,21:BK3,K4,12")] {
        conformance::rules(&start, 20)?;
        conformance::notation(&start, 10)?;
        conformance::views(&start, 3)?;
        parlour_kit::conformance::presentation(&start, 3)?;
    }
    Ok(())
}

#[test]
fn moves_perft_and_playouts_allocate_nothing() {
    let game = Checkers::default();
    let allocations = allocation_counter::measure(|| {
        game.for_each_move(|mv| assert!(game.check(mv).is_ok()));
        assert_eq!(perft(&game, 7), 179_740);
        assert_eq!(playouts(&game, 200, 1).playouts, 200);
    });
    assert_eq!(allocations.count_total, 0);
    assert_eq!(size_of::<Move>(), 8);
}

#[test]
fn each_refused_move_has_its_reason() {
    let cases = [
        ("B:W18:B", "18-14", Illegal::GameOver),
        ("B:W30:B10", "11-15", Illegal::NoPiece(square(11))),
        ("B:W30:B10", "11-32", Illegal::NoPiece(square(11))),
        ("B:W30:B10", "30-26", Illegal::NotYours(square(30))),
        ("B:W30:B10", "10-6", Illegal::Backward(square(10))),
        ("B:W30:B10", "10-11", Illegal::OutOfReach { from: square(10), to: square(11) }),
        ("B:W30:B5", "5-12", Illegal::OutOfReach { from: square(5), to: square(12) }),
        ("B:W22:B9", "9-13 22-18", Illegal::JoinedStep { from: square(9), to: square(13) }),
        ("B:W14:B10", "10x17-21", Illegal::JoinedStep { from: square(17), to: square(21) }),
        ("B:W30:B10,14", "10-14", Illegal::Occupied(square(14))),
        ("B:W30:B10,14", "10x17", Illegal::NothingToJump(square(14))),
        ("B:W14:BK10", "10x17x10", Illegal::NothingToJump(square(14))),
        ("B:W14:B10", "10-15", Illegal::MustCapture("10x17".parse().unwrap())),
        ("B:W14,22:B10", "10x17", Illegal::Unfinished(square(17))),
        ("B:W26,27:B22", "22x31x24", Illegal::EndsAtCrowning(square(31))),
    ];
    for (fen, text, reason) in cases {
        let error = position(fen).play_text(text).unwrap_err();
        assert_eq!(error.cause_as(), Some(&reason), "{text} in {fen}");
    }
}

#[test]
fn each_refused_position_has_its_reason() {
    let cases = [
        ("B:W10:B10", Invalid::Twice(square(10))),
        ("W:W3:B12", Invalid::Uncrowned(square(3))),
        ("B:W20-32:B1", Invalid::TooMany(Colour::White)),
        ("B:W:B", Invalid::Empty),
    ];
    for (fen, reason) in cases {
        assert_eq!(fen.parse::<Checkers>().unwrap_err().cause_as(), Some(&reason));
    }
}

#[test]
fn a_blocked_side_loses_only_on_its_turn() {
    assert_eq!(position("W:W5,6,10:B1").status(), Status::Turn(Side::Second));
    assert_eq!(position("B:W5,6,10:B1").status(), Status::Over(Outcome::Won(Side::Second)));
}

#[test]
fn a_king_goes_round_a_ring_both_ways() {
    let mut game = position("B:W14,15,22,23:BK10");
    assert_eq!(format!("{:?}", game.moves()), "[10x17x26x19x10, 10x19x26x17x10]");
    game.play_text("10x10").unwrap();
    assert_eq!(game, position("W:W:BK10"));
}

#[test]
fn the_third_occurrence_draws_unless_waived() {
    let shuffle = ["4-8", "29-25", "8-4", "25-29"].repeat(2);
    let mut game = position("B:WK29:BK4");
    game.play_line(&shuffle).unwrap();
    assert_eq!(game.draw(), Some(Draw::Repetition));
    game.waive_claims();
    game.play_line(shuffle.repeat(20)).unwrap();
    assert_eq!(game.status(), Status::Turn(Side::First));
}

#[test]
fn changes_come_in_order() {
    let game = position("B:W18,K26:B15");
    let changes = [
        Change::Moved { piece: Piece::Man(Colour::Black), from: square(15), to: square(22) },
        Change::Removed { piece: Piece::Man(Colour::White), square: square(18) },
        Change::Moved { piece: Piece::Man(Colour::Black), from: square(22), to: square(31) },
        Change::Removed { piece: Piece::King(Colour::White), square: square(26) },
        Change::Crowned { square: square(31) },
    ];
    assert_eq!(game.changes(game.moves()[0]).unwrap(), changes);
}
