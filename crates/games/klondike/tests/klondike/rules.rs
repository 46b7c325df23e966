//! The rules, the notation and what a player is shown.

use std::collections::{HashMap, HashSet};

use parlour_core::{Game, Notation, Observe, Options, Playout, Rng, conformance, perft, playouts};
use parlour_diagram::Style;
use parlour_kit::{Present, Scene};
use parlour_klondike::{Card, Illegal, Invalid, Klondike, Move, Pile, Rules};
use proptest::prelude::*;

use crate::{any_position, every_rule_set, position, table};

const ENDING: &str = "- / (QH) KH / KS QD JC / - / - / - / - | foundations TC JD JH QS \
                      | waste QC | stock KC KD";

fn card(text: &str) -> Card {
    text.parse().unwrap()
}

#[test]
fn perft_gives_the_known_counts() {
    for row in table("perft") {
        let mut game = position(&row[0], &row[1]);
        game.play_line(row[2].split_whitespace()).unwrap();
        assert_eq!(perft(&game, row[3].parse().unwrap()).to_string(), row[4], "{row:?}");
    }
}

#[test]
fn every_rule_set_conforms() {
    for (seed, rules) in (0..).zip(every_rule_set()) {
        for start in [
            Klondike::from_seed(seed, rules),
            position(ENDING, "1").to_setup().with_rules(rules).build().unwrap(),
        ] {
            conformance::rules(&start, 2).unwrap();
            conformance::notation(&start, 1).unwrap();
            conformance::views(&start, 1).unwrap();
            parlour_kit::conformance::presentation(&start, 1).unwrap();
        }
    }
}

#[test]
fn listing_perft_and_playouts_allocate_nothing() {
    let game = Klondike::from_seed(1, Rules::new());
    let counted = allocation_counter::measure(|| {
        game.for_each_move(|mv| assert!(game.check(mv).is_ok()));
        assert!(perft(&game, 6) > 0);
        assert!(playouts(&game, 10, 0).moves > 0);
    });
    assert_eq!(counted.count_total, 0);
    assert_eq!(size_of::<Move>(), 3);
}

#[test]
fn random_moves_are_even() {
    let game = position(ENDING, "1");
    let (mut rng, mut counts) = (Rng::new(0), HashMap::new());
    for _ in 0..1000 * game.count_moves() {
        *counts.entry(game.random_move(&mut rng).unwrap()).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), game.count_moves());
    assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
}

#[test]
fn a_playout_is_the_game_of_random_moves() {
    let mut outcomes = HashSet::new();
    for (seed, rules) in (0..).zip(every_rule_set()) {
        let ending = position(ENDING, "1").to_setup().with_rules(rules).build().unwrap();
        for start in [Klondike::from_seed(seed, rules), ending] {
            for (cap, number) in (0..40).chain([1000; 20]).zip(0..) {
                let mut rng = Rng::stream(seed, number);
                let (mut game, mut plain_rng, mut moves) = (start.clone(), rng.clone(), 0);
                while moves < cap
                    && let Some(mv) = game.random_move(&mut plain_rng)
                {
                    game.play(mv).unwrap();
                    moves += 1;
                }
                let outcome = game.status().outcome();
                assert_eq!(start.playout(&mut rng, cap), Playout::new(moves, outcome), "{start:?}");
                assert_eq!(rng, plain_rng);
                outcomes.insert(format!("{outcome:?}"));
            }
        }
    }
    assert_eq!(outcomes.len(), 3, "some games are won, some lost and some unfinished");
}

#[test]
fn seeds_are_permanent() {
    let start = Klondike::start(&Options::new(), &mut Rng::new(0)).unwrap();
    assert_eq!(start, Klondike::from_seed(0, Rules::new()));
    assert!(start.to_text().starts_with("9C 7S QS 8H KH 9D 9S KD QH 7H 5H 2H TC 3D TD 6C 7D 4S"));
}

#[test]
fn refusals_name_the_rule() {
    let refusal = |game: &Klondike, text| game.check(game.parse_move(text).unwrap()).unwrap_err();
    let game = position(ENDING, "1");
    assert_eq!(refusal(&game, "QH-f"), Illegal::OutOfReach(card("QH")));
    assert_eq!(refusal(&game, "KD-1"), Illegal::OutOfReach(card("KD")));
    assert_eq!(refusal(&game, "QC-1"), Illegal::NotAKing(card("QC")));
    assert_eq!(refusal(&game, "QD-f"), Illegal::Covered(card("QD")));
    assert_eq!(refusal(&game, "KH-2"), Illegal::AlreadyThere(card("KH")));
    assert_eq!(refusal(&game, "QD-2"), Illegal::DoesNotFit { card: card("QD"), on: card("KH") });
    assert_eq!(refusal(&game, "QC-f"), Illegal::OutOfTurn { card: card("QC"), next: card("JC") });
    let strict = Options::new().with("worry-back", "off").with("passes", 1).with("draw", 3);
    let mut game = Klondike::from_text(ENDING, &strict).unwrap();
    game.play(Move::Draw).unwrap();
    assert_eq!(refusal(&game, "QS-2"), Illegal::NoWorryBack(card("QS")));
    assert_eq!(refusal(&game, "draw"), Illegal::NoPassLeft);
}

#[test]
fn impossible_positions_are_refused_with_the_cause() {
    let cause = |from: &str, to: &str| {
        let error = Klondike::from_text(&ENDING.replacen(from, to, 1), &Options::new());
        error.unwrap_err().cause_as::<Invalid>().unwrap().clone()
    };
    assert_eq!(cause("KD", "KC"), Invalid::Repeated(card("KC")));
    assert_eq!(cause(" KD", ""), Invalid::Missing(card("KD")));
    let misspelt = ENDING.replacen("KD", "1X", 1).parse::<Klondike>();
    let not_a_card = parlour_klondike::ParseError::Card("1X".into());
    assert_eq!(misspelt.unwrap_err().cause_as(), Some(&not_a_card));
    assert_eq!(cause("- / ", ""), Invalid::PileCount(6));
    assert_eq!(cause("- / (QH) KH", "(QH) KH / -"), Invalid::TooManyFaceDown(Pile::ALL[0]));
    assert_eq!(cause("- / (QH) KH", "KH / (QH)"), Invalid::TopFaceDown(Pile::ALL[1]));
    assert_eq!(cause("(QH) KH", "KH QH"), Invalid::BrokenRun { card: card("QH"), on: card("KH") });
    assert_eq!(cause("KD", "KD | pass 0"), Invalid::NoSuchPass(0));
}

#[test]
fn typed_moves_are_forgiving() {
    let game = position(ENDING, "1");
    for text in ["QC-2", " qc 2", "Qcx2", "QC2", "Q♣-2", "QC-KH", "qc"] {
        assert_eq!(game.parse_move(text).unwrap(), Move::ToPile(card("QC"), Pile::ALL[1]));
    }
    for text in ["", "QC-8", "QC-", "KH", "QC-QH", "é"] {
        assert!(game.parse_move(text).is_err(), "{text}");
    }
}

#[test]
fn spanish_suits_are_shown_and_read() {
    let (game, spanish) = (position(ENDING, "1"), Options::new().with("suits", "spanish"));
    let mv = game.read_move("kc-1", &spanish).unwrap();
    assert_eq!(mv.card(), Some(card("KH")));
    assert_eq!(game.show_move(Move::ToFoundation(card("TS")), &spanish), "10P-f");
    let refusal = Klondike::explain(&Illegal::Covered(card("KC")), &spanish);
    assert_eq!(refusal, "KT has other cards on it");
}

#[test]
fn moves_are_told_with_card_source_and_destination() {
    let game = position(ENDING, "1");
    let told = |text| game.narrate(game.parse_move(text).unwrap(), &Options::new());
    assert_eq!(told("QC-2"), "QC from the waste to pile 2");
    assert_eq!(told("draw"), "a card from the stock to the waste");
    assert_eq!(told("JC-f"), "JC from pile 3 to its foundation");
    assert_eq!(told("QS-2"), "QS from its foundation to pile 2");
    assert_eq!(told("KS-7"), "KS and the 2 cards on it from pile 3 to pile 7");
}

#[test]
fn a_game_with_nothing_face_down_finishes_by_itself() {
    let mut game = position(ENDING, "1");
    assert_eq!(game.obvious_finish(), None);
    game.play_text("KH-1").unwrap();
    game.obvious_finish().unwrap().into_iter().for_each(|mv| game.play(mv).unwrap());
    assert_eq!(game.check(Move::Draw), Err(Illegal::GameWon));
}

#[test]
fn swapping_suits_keeps_the_canonical_text() {
    let game = Klondike::from_seed(3, Rules::new());
    let swap = |a, b| {
        let text = game.to_text().replace(a, "#").replace(b, a).replace('#', b);
        position(&text, "1").canonical()
    };
    assert_eq!(swap("C", "S"), game.canonical());
    assert_ne!(swap("C", "H"), game.canonical());
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn nothing_shown_depends_on_an_unseen_card(game in any_position(), seed: u64) {
        let (other, none) = (Klondike::sample(&game.view(), &mut Rng::new(seed)), Options::new());
        prop_assert_eq!(format!("{:?}", other.view()), format!("{:?}", game.view()));
        let picture = |game: &Klondike| game.diagram(&Scene::new(game, &[])).to_text(Style::Plain, false);
        prop_assert_eq!(picture(&other), picture(&game));
        for card in Card::deck() {
            for mv in [Move::ToFoundation(card), Move::ToPile(card, Pile::ALL[2])] {
                prop_assert_eq!(other.check(mv), game.check(mv));
                prop_assert_eq!(other.narrate(mv, &none), game.narrate(mv, &none));
            }
        }
    }

    #[test]
    fn serde_gives_back_positions_moves_and_rules(game in any_position()) {
        let value = (game.clone(), game.moves(), game.rules());
        let read: (Klondike, Vec<Move>, Rules) = ron::from_str(&ron::to_string(&value).unwrap()).unwrap();
        prop_assert_eq!(read, value);
    }
}
