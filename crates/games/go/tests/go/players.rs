use parlour_core::{Budget, Cancel, Game, Player, RandomPlayer};
use parlour_go::{BestPlayer, Go, KoRule, Move, Reason, Rules, Size, dead_stones};
use parlour_kit::Match;

use crate::{after, position, random_position};

fn best(game: &Go, nodes: u64) -> Move {
    BestPlayer::new(1).choose(game, &Budget::new().with_nodes(nodes)).unwrap().mv
}

#[test]
fn the_search_finds_the_vital_point_from_either_side() {
    for side in ["b", "w"] {
        let game = position(&format!(".X.X.XX/XXXXXXX/OOOOOOO/OOOOOOO/OO...OO {side}"));
        assert_eq!(best(&game, 500).to_string(), "D1");
    }
}

#[test]
fn the_search_passes_only_when_the_borders_are_settled() {
    let settled = position("..XO.O./X.XOOO./.XXO.O./X.XOOO. w");
    let advice = BestPlayer::new(0).choose(&settled, &Budget::new()).unwrap();
    assert_eq!((advice.mv, advice.reason), (Move::Pass, Reason::Settled));
    assert_ne!(best(&after("9", Rules::new(), "E5 pass"), 300), Move::Pass);
}

#[test]
fn any_budget_gives_a_legal_move_on_any_board() {
    let cancel = Cancel::new();
    cancel.cancel();
    let few = Budget::new().with_nodes(40);
    let budgets =
        [Budget::new().with_cancel(cancel), few.clone().with_memory(0), few.with_threads(3)];
    let mut player = BestPlayer::new(0);
    for (size, plies) in [("2", 3), ("13", 20), ("19", 0), ("25x4", 90)] {
        let game = random_position(size.parse().unwrap(), Rules::new(), plies, 0);
        for budget in &budgets {
            assert_eq!(game.check(player.choose(&game, budget).unwrap().mv), Ok(()));
        }
    }
    assert!(player.choose(&after("5", Rules::new(), "pass pass"), &Budget::new()).is_none());
}

#[test]
fn the_same_seed_gives_the_same_search() {
    let game = random_position(Size::NINE, Rules::new(), 10, 0);
    let search = || BestPlayer::new(5).choose(&game, &Budget::new().with_nodes(300));
    assert_eq!(search(), search());
}

#[test]
fn the_search_beats_random_play_under_superko() {
    let start = after("5", Rules::new().with_ko(KoRule::Positional), "");
    let series = Match::dealt(|_| Ok(start.clone()))
        .with_player(BestPlayer::new)
        .with_player(RandomPlayer::new)
        .with_referee(|game, rng, budget| {
            dead_stones(game, rng, budget).iter().map(String::from).collect()
        })
        .with_budget(Budget::new().with_nodes(400));
    assert_eq!(series.play(6).unwrap().wins, 6);
}
