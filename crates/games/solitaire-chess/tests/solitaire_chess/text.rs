//! Notation, serde and pictures.

use parlour_core::{Notation, Options};
use parlour_diagram::Style;
use parlour_kit::Session;
use parlour_solitaire_chess::{Invalid, Move, Rules, SolitaireChess};
use proptest::prelude::*;

use crate::{square, under};

#[test]
fn typed_text_is_forgiving() {
    let game = under(Rules::SOLO_CHESS, " 2r1 / 1q2/p.../3n  C4 = 1 , a2=2 ");
    assert_eq!(game.to_text(), "2R1/1Q2/P3/3N c4=1,a2=2");
    for typed in ["B3xC4", " b3 c4 ", "b3c4", "b3 - c4", "Qb3xc4"] {
        assert_eq!(game.parse_move(typed).unwrap().to_string(), "b3-c4");
    }
    for typed in ["", "b3", "b0-a1", "i1-a1", "b3-c4-d4", "é-a1", "Rb3xc4"] {
        assert!(game.parse_move(typed).is_err(), "{typed}");
    }
}

#[test]
fn moves_are_read_and_shown_as_in_chess() {
    use parlour_core::{Game, Options};
    use parlour_kit::Present;

    let game = under(Rules::new(), "R1B1/2N1/1P2/R2R");
    for (shown, mv) in [
        ("Rxc4", "a4-c4"),
        ("Rdxa1", "d1-a1"),
        ("bxc3", "b2-c3"),
        ("Raxa1", "a4-a1"),
        ("Nxd1", "c3-d1"),
    ] {
        let read = game.parse_move(shown).unwrap();
        assert_eq!(
            (game.move_text(read), game.show_move(read, &Options::new())),
            (mv.into(), shown.into())
        );
    }
    for typed in ["nxd1", "Nd1", "N x d1!", "Ncxd1", "Nc3xd1"] {
        assert_eq!(game.parse_move(typed).unwrap().to_string(), "c3-d1");
    }
    let refusal = |typed| game.parse_move(typed).unwrap_err().to_string();
    assert_eq!(refusal("Rxa1"), "say which rook takes: Rdxa1 or Raxa1");
    assert_eq!(refusal("Qxa1"), "there is no queen on the board");
    let empty = game.check(game.parse_move("Bxd3").unwrap()).unwrap_err();
    assert_eq!(empty, parlour_solitaire_chess::Illegal::NoCapture("d3".parse().unwrap()));
}

#[test]
fn each_bad_position_has_its_reason() {
    let reasons = [
        ("", Invalid::Size { width: 0, height: 1 }),
        ("8R/9/9/9", Invalid::Size { width: 9, height: 4 }),
        ("4/4/RP1/4", Invalid::RankLength { rank: 2, found: 3, width: 4 }),
        ("4/4/4/RPX1", Invalid::Character { rank: 1, found: 'X' }),
        ("4/4/4/4", Invalid::NoPieces),
        ("4/4/4/RP2 a1=x", Invalid::CapturesText("a1=x".into())),
        ("4/4/4/RP2 a1=1,a1=2", Invalid::CapturesText("a1=2".into())),
        ("4/4/4/RP2 c1=1", Invalid::CapturesOfNothing(square("c1"))),
        ("4/4/4/RP2 a1=3", Invalid::TooManyCaptures(square("a1"))),
    ];
    for (text, reason) in reasons {
        assert_eq!(SolitaireChess::parse(text, Rules::SOLO_CHESS), Err(reason));
    }
    let unlimited = "4/4/4/RP2 a1=1".parse::<SolitaireChess>();
    assert_eq!(unlimited.unwrap_err().cause_as(), Some(&Invalid::CapturesUnlimited(square("a1"))));
}

#[test]
fn serde_round_trips_and_validates() {
    let game = under(Rules::SOLO_CHESS, "5/5/K4/RP3 a1=1");
    let all = (game, "a1-b1".parse::<Move>().unwrap(), game.rules());
    assert_eq!(ron::from_str(&ron::to_string(&all).unwrap()), Ok(all));
    assert!(ron::from_str::<SolitaireChess>(r#"(position: "4/4/4/4")"#).is_err());
}

#[test]
fn a_pawn_allows_only_the_mirror_from_left_to_right() {
    let canonical = |text| under(Rules::new(), text).canonical();
    assert_eq!(canonical("4/4/1N2/P3"), canonical("4/4/2N1/3P"));
    assert_ne!(canonical("4/4/1N2/P3"), canonical("P3/1N2/4/4"));
    assert_eq!(canonical("4/4/4/RN2"), canonical("3R/3N/4/4"));
}

#[test]
fn pieces_keep_their_numbers_in_the_classic_style() {
    let mut session = Session::new(under(Rules::new(), "R3/3R/4/PK2"));
    session.play("a4-a1".parse().unwrap()).unwrap();
    let picture = session.diagram(&Options::new(), false).to_text(Style::Classic, false);
    assert!(picture.contains("|$$2|") && picture.contains("1 ($$1)###|"), "{picture}");
}

proptest! {
    #[test]
    fn no_text_makes_a_reader_panic(
        text in "([KP1-4é]{1,4}/){2,9}R3( [a-e][0-5]=[0-9]{1,3},?){0,2}|[a-iNxé=0-9 -]{0,7}|.*",
    ) {
        if let Ok(read) = SolitaireChess::parse(&text, Rules::SOLO_CHESS) {
            prop_assert_eq!(under(Rules::SOLO_CHESS, &read.to_text()), read);
        }
        if let Ok(read) = under(Rules::new(), "4/4/4/NP2").parse_move(&text) {
            prop_assert_eq!(read.to_string().parse().ok(), Some(read));
        }
    }
}
