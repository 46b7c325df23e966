//! The solver and the players.

use parlour_bounce::{BestPlayer, Bounce, BounceSolver, EasyPlayer, GreedyPlayer, Reason};
use parlour_core::{Budget, Game, Player, Solver, Verdict};
use parlour_kit::Match;

use crate::{game, start, table};

fn children(game: &Bounce) -> impl Iterator<Item = Bounce> {
    game.moves().into_iter().map(|mv| game.clone().with_move(mv, |child| *child).unwrap())
}

/// Whether the side to move wins within so many of its moves, by plain minimax.
pub(crate) fn wins_within(game: &Bounce, moves: u32) -> bool {
    let is_lost = |child: Bounce| {
        child.status().is_over()
            || (moves > 1
                && children(&child).all(|at| !at.status().is_over() && wins_within(&at, moves - 1)))
    };
    children(game).any(is_lost)
}

#[test]
fn the_solver_agrees_with_the_table_and_plays_the_game_out() {
    for row in table("solved.tsv") {
        let mut game = game(&row[0]);
        let (side, solution) = (game.side(), BounceSolver::new().solve(&game, &Budget::new()));
        assert_eq!(solution.verdict.to_string(), row[1], "{game}");
        solution.line.iter().for_each(|&mv| game.play(mv).unwrap());
        assert_eq!(Verdict::of(game.status().outcome().unwrap(), side), solution.verdict);
    }
}

#[test]
fn a_spent_budget_proves_nothing() {
    let solution = BounceSolver::new().solve(&start(8), &Budget::new().with_nodes(1000));
    assert_eq!(solution.verdict, Verdict::Unknown);
    assert_eq!(start(8).check(solution.best.unwrap()), Ok(()));
}

#[test]
fn the_simple_players_do_as_they_say() {
    let budget = Budget::new();
    assert_eq!(EasyPlayer::new().choose(&start(6), &budget).unwrap().mv, start(6).moves()[0]);
    let advice = GreedyPlayer::new().choose(&game("R.RB/BR.B/B..R/R..B r"), &budget).unwrap();
    assert_eq!((advice.mv.to_string(), advice.reason), ("a1-b4".into(), Reason::LargestGroup(4)));
    let advice = GreedyPlayer::new().choose(&game("RRB./BB../...B/..BR r"), &budget).unwrap();
    assert_eq!((advice.mv.to_string(), advice.reason), ("xd1".into(), Reason::FewestStrays));
}

#[test]
fn best_beats_greedy() {
    let series = Match::new(start(8))
        .with_player(|_| BestPlayer::new())
        .with_player(|_| GreedyPlayer::new());
    let score = series.with_budget(Budget::new().with_nodes(2000)).play(20).unwrap();
    assert!(score.wins >= 17, "{score:?}");
}
