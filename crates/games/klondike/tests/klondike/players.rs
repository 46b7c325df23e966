//! The players, and what a person is told in play.

use std::collections::HashSet;

use parlour_core::{Budget, Game, Notation, Observe, Options, Player, Rng, Solver, Verdict};
use parlour_kit::{Match, Present, Scene};
use parlour_klondike::{
    BestPlayer, Draw, Klondike, KlondikeSolver, Move, Reason, Rules, SimplePlayer,
};
use proptest::prelude::*;

use crate::{any_position, every_rule_set, position};

/// No card fits on another, and the aces are face down.
const BLOCKED: &str = "2C 2D 2S AC AD 4C AH AS 2H 4S 3D 3H 4D 4H 6C 5D 5H 6D 6H 7D 6S 7H 8D 8H 9D \
                       9H TD 8C 3C 3S 5C 5S 7C 7S 8S 9C 9S TC TS TH JC JD JH JS QC QD QH QS KC KD \
                       KH KS";

fn play_out(mut game: Klondike, mut player: impl Player<Klondike>, budget: &Budget) -> Vec<Move> {
    let mut moves = Vec::new();
    while let Some(advice) = player.choose(&game.view(), budget) {
        game.play(advice.mv).unwrap();
        moves.push(advice.mv);
        assert!(moves.len() < game.ply_limit() as usize, "no end to {game:?}");
    }
    moves
}

#[test]
fn simple_keeps_to_its_order() {
    let game = position(
        "QS / (QH) JD / KS / KD / (KC JC) TC / KH / (JH) TS | foundations 9C 9D 9H 8S \
         | waste QC QD JS TH TD | stock 9S",
        "1",
    );
    let moves = game.line_text(&play_out(game.clone(), SimplePlayer::new(), &Budget::new()));
    // The waste goes up first, then the piles; a card is turned before a pile is emptied.
    assert_eq!(moves[..6], ["TD-f", "TH-f", "TC-f", "JC-f", "JD-f", "QH-3"]);
}

#[test]
fn simple_stops_after_a_pass_with_no_progress() {
    let moves = play_out(position(BLOCKED, "1"), SimplePlayer::new(), &Budget::new());
    assert_eq!(moves, [Move::Draw; 24]);
}

#[test]
fn simple_never_moves_a_card_back() {
    for (seed, rules) in (0..160).zip(every_rule_set().into_iter().cycle()) {
        let mut game = Klondike::from_seed(seed, rules);
        let mut met = HashSet::new();
        for mv in play_out(game.clone(), SimplePlayer::new(), &Budget::new()) {
            game.play(mv).unwrap();
            let table = game.to_text().split("| waste").next().map(String::from);
            let talon = game.stock().count() + game.waste().count();
            assert!(mv == Move::Draw || met.insert((table, talon)), "seed {seed}");
        }
    }
}

#[test]
fn best_ends_under_every_rule_set_even_with_no_budget() {
    for (seed, rules) in (0..64).zip(every_rule_set().into_iter().cycle()) {
        let budget = Budget::new().with_nodes(seed / 16 * 200);
        let moves = play_out(Klondike::from_seed(seed, rules), BestPlayer::new(seed), &budget);
        assert!(!moves.is_empty());
    }
}

#[test]
fn best_ends_when_each_move_is_a_fresh_hint() {
    for (seed, rules) in (0..32).zip(every_rule_set().into_iter().cycle()) {
        let (mut game, budget) = (Klondike::from_seed(seed, rules), Budget::new().with_nodes(100));
        let mut hint = |_: &u32| {
            let advice = BestPlayer::new(0).choose(&game.view(), &budget);
            advice.is_some_and(|advice| game.play(advice.mv).is_ok())
        };
        assert!(
            (0..1000).take_while(&mut hint).count() < 1000,
            "seed {seed}: {game:?} {:?}",
            BestPlayer::new(0).choose(&game.view(), &budget)
        );
    }
}

#[test]
fn best_wins_far_more_than_simple() {
    let rules = Rules::new().with_draw(Draw::Three);
    let series = || Match::dealt(|seed| Ok(Klondike::from_seed(seed, rules)));
    let budget = Budget::new().with_nodes(1000);
    let best = series().with_player(BestPlayer::new).with_budget(budget).play(100).unwrap();
    let simple = series().with_player(|_| SimplePlayer::new()).play(100).unwrap();
    assert!(best.wins >= 38 && best.wins > 2 * simple.wins, "{best:?} {simple:?}");
    assert_eq!(best.unfinished + simple.unfinished, 0);
}

#[test]
fn best_looks_through_the_stock_and_then_sees_that_it_is_stuck() {
    let mut game = position(BLOCKED, "3");
    let is_told = |game: &Klondike| {
        game.diagram(&Scene::new(game, &[]))
            .notes
            .iter()
            .any(|note| note.starts_with("No progress"))
    };
    for _ in 0..8 {
        assert!(!is_told(&game));
        let advice = BestPlayer::new(0).choose(&game.view(), &Budget::new()).unwrap();
        assert_eq!((advice.mv, advice.reason), (Move::Draw, Reason::LearnsStock));
        game.play(advice.mv).unwrap();
    }
    assert!(is_told(&game));
    assert_eq!(BestPlayer::new(0).choose(&game.view(), &Budget::new()), None);
}

#[test]
fn winnable_deals_can_be_won() {
    let options = Options::new().with("draw", 3).with("passes", 2).with("winnable", "on");
    for seed in 0..10 {
        let game = Klondike::start(&options, &mut Rng::new(seed)).unwrap();
        assert_eq!(KlondikeSolver::new().solve(&game, &Budget::new()).verdict, Verdict::Win);
    }
    let pysol = |number| Klondike::start(&options.clone().with("pysol", number), &mut Rng::new(0));
    let refusal = (1..20).find_map(|number| pysol(number).err()).unwrap();
    assert!(refusal.to_string().ends_with("cannot be won"));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn the_move_is_the_same_however_the_unseen_cards_lie(game in any_position(), seed: u64) {
        let other = Klondike::sample(&game.view(), &mut Rng::new(seed));
        let budget = Budget::new().with_nodes(2000);
        let best = |game: &Klondike| BestPlayer::new(1).choose(&game.view(), &budget);
        let simple = |game: &Klondike| SimplePlayer::new().choose(&game.view(), &budget);
        prop_assert_eq!(best(&other), best(&game));
        prop_assert_eq!(simple(&other), simple(&game));
        prop_assert_eq!(other.is_stuck(), game.is_stuck());
    }

    #[test]
    fn a_stuck_game_is_lost(game in any_position()) {
        if game.is_stuck() {
            prop_assert_eq!(KlondikeSolver::new().solve(&game, &Budget::new()).verdict, Verdict::Loss);
        }
    }
}
