use parlour_core::{Game, Notation, Options, Outcome, Rng, Side, conformance, perft, playouts};
use parlour_go::{Change, Colour, Go, Illegal, Invalid, KoRule, Move, Rules, Scoring, Setup, Size};
use parlour_kit::Present;

use crate::{after, at, position};

#[test]
fn perft_matches_the_table() {
    for row in include_str!("../../../../../fixtures/go/perft.tsv").lines().skip(1) {
        let [size, moves, depth, nodes] = row.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        let game = after(size, Rules::new(), moves.trim_matches('-'));
        assert_eq!(perft(&game, depth.parse().unwrap()).to_string(), nodes, "{row}");
    }
}

#[test]
fn it_conforms() {
    for (size, ko, games) in [
        ("3", KoRule::Positional, 10),
        ("4x3", KoRule::Situational, 10),
        ("5", KoRule::Simple, 10),
        ("10x4", KoRule::Simple, 2),
        ("3x21", KoRule::Simple, 1),
    ] {
        let start = after(size, Rules::new().with_ko(ko), "");
        conformance::rules(&start, games).unwrap();
        conformance::notation(&start, games).unwrap();
        conformance::views(&start, games).unwrap();
        parlour_kit::conformance::presentation(&start, games).unwrap();
    }
}

#[test]
fn each_refusal_names_its_rule() {
    let refusal = |moves, mv: &str| after("5", Rules::new(), moves).play(mv.parse().unwrap()).err();
    assert_eq!(refusal("C3", "C3"), Some(Illegal::Occupied(at("C3"))));
    assert_eq!(refusal("", "F1"), Some(Illegal::OffBoard(at("F1"))));
    assert_eq!(refusal("A2 A1 B1", "A1"), Some(Illegal::Suicide(at("A1"))));
    assert_eq!(refusal("A1 B1 B2 A2 C1 E5 A1", "B1"), Some(Illegal::Ko(at("B1"))));
    assert_eq!(refusal("A1 B1 B2 A2 C1 E5 A1 E4 D4", "B1"), None);
    assert_eq!(refusal("B1 A2 A3 B2 B3 C1 C2 A1", "B1"), None, "a snapback is no ko");
    assert_eq!(refusal("pass pass", "pass"), Some(Illegal::GameOver));
}

#[test]
fn superko_forbids_longer_cycles() {
    // Black's last move takes three stones and brings back the board after its first.
    let verdict =
        |ko| after("2", Rules::new().with_ko(ko), "A1 B2 B1 A2 A1 B1").check(at("A1").into());
    assert_eq!(verdict(KoRule::Simple), Ok(()));
    assert_eq!(verdict(KoRule::Positional), Err(Illegal::Superko(at("A1"))));
    assert_eq!(verdict(KoRule::Situational), Err(Illegal::Superko(at("A1"))));
}

#[test]
fn a_move_tells_what_it_changes() {
    let game = position("XOO./.XX./..../.... b");
    let placed = Change::Placed { colour: Colour::Black, point: at("D4") };
    let removed = |name| Change::Removed { colour: Colour::White, point: at(name) };
    assert_eq!(game.changes(at("D4").into()), Ok(vec![placed, removed("B4"), removed("C4")]));
    assert_eq!(game.narrate(at("D4").into(), &Options::new()), "D4, capturing 2 stones");
    assert_eq!(game.changes(Move::Pass), Ok(Vec::new()));
    let gesture = game.gesture(at("D4").into()).unwrap();
    assert_eq!((gesture.places, gesture.changes.len()), (vec!["D4".to_owned()], 3));
    assert_eq!(game.targets(&Options::new().with("target", "B4,A1")), ["B4", "C4"]);
}

#[test]
fn handicap_stones_stand_where_gtp_puts_them() {
    let stones = |size: &str, count| {
        let game = Setup::new(size.parse().unwrap()).with_handicap(count)?.build()?;
        assert_eq!(game.to_move(), Colour::White);
        Ok(game.stones(Colour::Black).to_string())
    };
    assert_eq!(stones("19", 3), Ok("D4 D16 Q16".into()));
    assert_eq!(stones("19", 7), Ok("D4 Q4 D10 K10 Q10 D16 Q16".into()));
    assert_eq!(stones("9", 5), Ok("C3 G3 E5 C7 G7".into()));
    assert!(matches!(stones("8", 5), Err(Invalid::Handicap { most: 4, .. })));
    assert!(matches!(stones("6", 2), Err(Invalid::Handicap { most: 0, .. })));
}

#[test]
fn dead_stones_change_the_result() {
    let text = "..XO./O.XO./O.XO. b prisoners=1:2 passes=2";
    let game = Go::from_text(text, &Options::new().with("komi", 0.5)).unwrap();
    assert_eq!(game.status().outcome(), Some(Outcome::Won(Side::Second)));
    let settled = game.settle(&["a1".into()]).unwrap().unwrap();
    assert_eq!(
        (settled.outcome, settled.dead),
        (Outcome::Won(Side::First), vec!["A1".into(), "A2".into()])
    );
    assert_eq!(
        settled.summary,
        "Black 9 (territory 6, prisoners 3), White 5.5 (territory 3, prisoners 2, komi 0.5): \
         Black wins by 3.5"
    );
    let by_area = game.to_setup().with_rules(game.rules().with_scoring(Scoring::Area));
    assert_eq!(by_area.build().unwrap().score([at("A1")]).unwrap().result(), "B+2.5");
    assert_eq!(game.score([at("B1")]), Err(Invalid::NoStone(at("B1"))));
    assert_eq!(game.score([at("Z25")]), Err(Invalid::OffBoard(at("Z25"))));
}

#[test]
fn white_wins_a_tie() {
    let game = after("9", Rules::new().with_komi(0.0).unwrap(), "pass pass");
    assert_eq!(game.status().outcome(), Some(Outcome::Won(Side::Second)));
}

#[test]
fn playouts_are_as_long_as_games_of_random_moves() {
    let start = Go::new(Size::NINE, Rules::new());
    let fast = playouts(&start, 2000, 0);
    let mut plain = 0;
    for seed in 0..2000 {
        let (mut game, mut rng) = (start.clone(), Rng::new(seed));
        let plies =
            (0..start.ply_limit()).map_while(|_| game.play(game.random_move(&mut rng)?).ok());
        plain += plies.count() as u64;
    }
    assert_eq!(fast.unfinished, 0);
    assert!((110..=112).contains(&(fast.moves / 2000)) && fast.moves.abs_diff(plain) < 3000);
}

#[test]
fn a_playout_is_scored_by_area() {
    // Black has more stones, and White more territory and prisoners. Neither can move.
    let text = ".XXXXO.O./XXXXXOOOO/.XXXXO.O. b prisoners=0:30";
    for ko in ["simple", "positional"] {
        let game = Go::from_text(text, &Options::new().with("ko", ko).with("komi", 2.5)).unwrap();
        assert_eq!((playouts(&game, 3, 0).wins, playouts(&game, 3, 0).moves), ([3, 0], 6));
    }
}

#[test]
fn suicide_is_an_option_for_two_stones_or_more() {
    let under =
        |text, allowed| Go::from_text(text, &Options::new().with("suicide", allowed)).unwrap();
    let (text, mv) = ("X.O/OO./... b", Move::from(at("B3")));
    assert_eq!(under(text, "off").check(mv), Err(Illegal::Suicide(at("B3"))));
    assert_eq!(under("O.O/OO./... b", "on").check(mv), Err(Illegal::Suicide(at("B3"))));
    let mut game = under(text, "on");
    assert_eq!(game.narrate(mv, &Options::new()), "B3, a suicide of 2 stones");
    game.play(mv).unwrap();
    assert_eq!(game.to_text(), "..O/OO./... w prisoners=0:2");
    let start = after("4x3", Rules::new().with_suicide(true), "");
    conformance::rules(&start, 10).unwrap();
    conformance::notation(&start, 10).unwrap();
    parlour_kit::conformance::presentation(&start, 10).unwrap();
}
