use parlour_core::{Notation, Options, Rng};
use parlour_diagram::Style;
use parlour_go::{Go, Invalid, KoRule, Move, Point, PointSet, Rules, Size};
use parlour_kit::{Present, Scene};
use proptest::prelude::*;

use crate::{after, at, position};

#[test]
fn a_position_records_only_what_there_is() {
    assert_eq!(after("3x2", Rules::new(), "B2").to_text(), ".X./... w");
    let ko = after("4x3", Rules::new(), "A1 B1 B2 A2 C1 D3 A1");
    assert_eq!(ko.to_text(), "...O/OX../X.X. w ko=B1 prisoners=1:1");
    assert_eq!(after("2", Rules::new(), "pass").to_text(), "../.. w passes=1");
    assert_eq!(position(" ...o / ox.. /x.x.   White  KO=b1 Prisoners=1:1 "), ko);
}

#[test]
fn a_bad_position_gets_its_cause_and_place() {
    let error = |text: &str| text.parse::<Go>().unwrap_err();
    assert_eq!(error("../... b").to_string(), "row 2: it has 3 points, and the first row has 2");
    assert!(error("../.é b").to_string().starts_with("row 2: 'é' is not a point"));
    assert!(error("../.. red").to_string().contains("not a colour"));
    assert!(error("../.. b komi=3").to_string().contains("\"komi=3\" cannot follow"));
    assert_eq!(error("").cause_as(), Some(&Invalid::Size { width: 0, height: 1 }));
    assert_eq!(error("XO/O. b").cause_as(), Some(&Invalid::NoLiberty(at("A2"))));
    assert_eq!(error("../.. b ko=A1").cause_as(), Some(&Invalid::Ko(at("A1"))));
    assert_eq!(error("../.. b ko=Z25").cause_as(), Some(&Invalid::Ko(at("Z25"))));
    assert_eq!(error("../.. b passes=3").cause_as(), Some(&Invalid::Passes));
}

#[test]
fn bad_options_and_points_are_refused() {
    for (name, value) in
        [("size", "1"), ("size", "9x26"), ("komi", "NaN"), ("handicap", "10"), ("ko", "x")]
    {
        let error = Go::start(&Options::new().with(name, value), &mut Rng::new(0)).unwrap_err();
        assert!(error.to_string().starts_with(&format!("option {name}: ")), "{error}");
    }
    assert!("I5".parse::<Point>().unwrap_err().to_string().contains("no column I"));
    assert!(
        ["", "A", "A0", "A26", "4D", "A+1", "é1"].iter().all(|text| text.parse::<Move>().is_err())
    );
}

#[test]
fn serde_round_trips_and_validates() {
    let rules = Rules::new().with_ko(KoRule::Situational).with_komi(-0.25).unwrap();
    let values = (after("4", rules, ""), rules, Move::Pass, at("T19"), Size::THIRTEEN);
    assert_eq!(ron::from_str(&ron::to_string(&values).unwrap()), Ok(values));
    assert!(ron::from_str::<Rules>("(komi: inf)").is_err());
    assert!(ron::from_str::<Go>(r#"(position: "XO/O. b")"#).is_err());
}

#[test]
fn turned_and_recoloured_positions_are_the_same_puzzle() {
    let canonical = |text| position(text).canonical();
    assert_eq!(canonical("XO./... b"), canonical("../.X/.O w"));
    assert_ne!(canonical("XO./... b"), canonical("XO./... w"));
}

#[test]
fn the_picture_shows_moves_prisoners_and_ko() {
    let (start, mut game) = (after("4x3", Rules::new(), ""), after("4x3", Rules::new(), ""));
    let moves = game.play_line("A1 B1 B2 A2 C1 D3 A1".split(' ')).unwrap();
    let text = game.diagram(&Scene::new(&start, &moves)).to_text(Style::Plain, false);
    for note in ["Moves: A1 B1 B2 A2 C1 D3 A1", "Black has 1, White has 1", "White may not play B1"]
    {
        assert!(text.contains(note), "{text}");
    }
}

#[test]
fn point_sets_keep_to_the_largest_board() {
    assert_eq!(PointSet::from(at("Z25")).neighbours().to_string(), "Z24 Y25");
    assert_eq!(PointSet::rectangle(at("B2"), at("A3")).to_string(), "A2 B2 A3 B3");
    assert_eq!(PointSet::from_iter([at("Z1"), at("A2"), at("A3")]).components().count(), 2);
    assert!(position("X./.. w").chain(at("Z25")).is_empty());
}

proptest! {
    #[test]
    fn no_text_makes_the_reader_panic(text in "[XO./]{0,12}( (b|w|ko=[A-Z][0-9]|passes=[0-9]|\\PC{0,3})){0,3}") {
        if let Ok(game) = text.parse::<Go>() {
            prop_assert_eq!(position(&game.to_text()), game);
        }
    }
}
