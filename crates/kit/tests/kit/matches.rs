use parlour_core::*;
use parlour_kit::*;

use crate::nim::{Formula, nim};

#[test]
fn sides_alternate() {
    let contest = Match::new(nim(9)).with_opening(|_, _| Vec::new());
    let score = contest.with_player(|_| Formula).with_player(|_| Formula).play(7).unwrap();
    assert_eq!((score.wins, score.losses), (4, 3));
}

#[test]
fn the_score_depends_on_the_seed_and_not_the_threads() {
    let play = |seed, threads| {
        let contest = Match::new(nim::<0>(30)).with_player(RandomPlayer::new);
        let contest = contest.with_player(RandomPlayer::new).with_seed(seed);
        contest.with_budget(Budget::new().with_threads(threads)).play(2000).unwrap()
    };
    assert_eq!(play(1, 1), play(1, 3));
    assert_ne!(play(1, 1), play(2, 1));
}

#[test]
fn the_interval_tells_a_stronger_player() {
    let contest = Match::new(nim(41)).with_player(|_| Formula).with_player(RandomPlayer::new);
    let score = contest.play(100).unwrap();
    let (low, high) = score.interval();
    assert!(0.9 < low && low < score.share() && score.share() <= high, "{score:?}");
}

#[test]
fn a_missing_player_is_an_error() {
    let error = Match::new(nim(9)).with_player(|_| Formula).play(1).unwrap_err();
    assert_eq!(error.to_string(), "this game takes 2 player(s), not 1");
}
