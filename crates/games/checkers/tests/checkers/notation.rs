//! Positions and moves as people type them, and as they are shown.

use parlour_checkers::{Checkers, FenFault, Illegal, Move, ParseError, Rules, Square};
use parlour_core::{Notation, Options};
use parlour_diagram::{Change, Style};
use parlour_kit::{Present, Scene};
use proptest::prelude::*;

use crate::{any_position, position, square};

#[test]
fn a_fen_is_read_in_all_its_forms() {
    let forms = ["W:B22,9,K18:WK30.", " w : wk30 : b9, k18, 22 ", "W:WK30:R9,K18,22:H0:F1"];
    for form in forms {
        assert_eq!(position(form).to_text(), "W:WK30:B9,K18,22");
    }
    assert_eq!(position("B:W21-32:B1-12."), Checkers::default());
    for bad in ["", "W::.", "?:W30:B1", "B:W33:B1", "B:W30", "B:W30:W29", "B:W30-21:B1"] {
        assert!(bad.parse::<Checkers>().is_err(), "{bad}");
    }
}

#[test]
fn a_move_is_read_in_all_its_forms() {
    for form in ["11-15", " 11 15 ", "11x15", "1115", "c3-d4", "C3D4", "11 - 15"] {
        assert_eq!(Checkers::default().parse_move(form).unwrap().to_string(), "11-15");
    }
    let game = position("B:W6,14,15,22,23:B1");
    for form in ["1x10x17x26", "1:10:17:26", "1-17-26", "1101726"] {
        assert_eq!(game.parse_move(form).unwrap().to_string(), "1x10x17x26");
    }
    let error = game.parse_move("1x26").unwrap_err().to_string();
    assert!(error.contains("1x10x17x26") && error.contains("1x10x19x26"), "{error}");
}

#[test]
fn parse_errors_keep_their_cause() {
    let cause = |error: parlour_core::Error| error.cause_as::<ParseError>().cloned().unwrap();
    let game = position("B:W6,14,15,22,23:B1");
    let refusal = |text| cause(game.parse_move(text).unwrap_err());
    assert_eq!(refusal("1-z9"), ParseError::Square("z9".into()));
    assert_eq!(refusal("c3"), ParseError::Move("c3".into()));
    assert!(matches!(refusal("1x26"), ParseError::Ambiguous(moves) if moves.len() == 2));
    let fen = cause("B:W30".parse::<Checkers>().unwrap_err());
    assert_eq!(fen, ParseError::Fen("B:W30".into(), FenFault::MissingList));
}

#[test]
fn a_gesture_touches_each_landing_by_its_number() {
    let game = position("B:W18,26:B15");
    let gesture = game.gesture("15x22x31".parse().unwrap()).unwrap();
    assert_eq!(gesture.places, ["15", "22", "31"]);
    let changes = [
        Change::moved(15, 22),
        Change::removed(18),
        Change::moved(22, 31),
        Change::removed(26),
        Change::crowned(31),
    ];
    assert_eq!(gesture.changes, changes);
    let algebraic = Options::new().with("notation", "algebraic");
    let mut scene = Scene::new(&game, &[]);
    scene.options = &algebraic;
    assert!(game.diagram(&scene).layout().rect("15").is_some());
    assert_eq!([0, 1, 2].map(|plies| game.move_number(plies)), ["1.", "1...", "2."]);
}

#[test]
fn chess_coordinates_have_black_at_the_bottom() {
    assert_eq!([4, 1, 29].map(|number| format!("{:#}", square(number))), ["a1", "g1", "h8"]);
    for square in Square::all() {
        assert_eq!(Square::at(square.file(), square.rank()), Some(square));
    }
    let options = Options::new().with("notation", "algebraic");
    assert_eq!(
        Checkers::explain(&Illegal::NoPiece(square(11)), &options),
        "there is no piece on c3"
    );
}

#[test]
fn the_picture_numbers_the_squares_in_reading_order() {
    let game = position("B:WK30:B9");
    let text = game.diagram(&Scene::new(&game, &[])).to_text(Style::Plain, false);
    let numbers: Vec<u8> = text.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    assert!(numbers.len() >= 30 && numbers.is_sorted(), "{text}");
}

#[test]
fn swapping_the_colours_is_the_one_symmetry() {
    assert_eq!(position("W:WK30:B9").canonical(), position("B:W24:BK3").canonical());
    assert_ne!(position("W:WK30:B9").canonical(), position("B:WK30:B9").canonical());
}

#[test]
fn moves_and_rules_go_through_serde() {
    let pair: (Move, Rules) = ron::from_str(r#"("10x17x26", (draw_rules: false))"#).unwrap();
    assert_eq!(ron::to_string(&pair).unwrap(), r#"("10x17x26",(draw_rules:false))"#);
    assert!(ron::from_str::<Move>(r#""10x26""#).is_err());
    assert!(ron::from_str::<Square>("33").is_err());
}

proptest! {
    #[test]
    fn positions_go_through_serde(game in any_position()) {
        prop_assert_eq!(ron::from_str::<Checkers>(&ron::to_string(&game)?)?, game);
    }

    #[test]
    fn any_text_is_read_or_refused(game in any_position(), text in "[0-9a-hxBWK:,. é-]{0,24}") {
        if let Ok(read) = text.parse::<Checkers>() {
            prop_assert_eq!(position(&read.to_text()), read);
        }
        if let Ok(mv) = game.parse_move(&text) {
            prop_assert_eq!(mv.to_string().parse::<Move>()?, mv);
        }
    }
}
