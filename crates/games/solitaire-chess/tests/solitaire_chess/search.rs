//! The solver and the player.

use parlour_core::{Budget, Game, Outcome, Player, Side, Solver, Verdict, perft};
use parlour_search::DepthFirst;
use parlour_solitaire_chess::{BestPlayer, Rules, SolitaireChessSolver};
use proptest::prelude::*;

use crate::{any_position, counted_positions, under};

#[test]
fn the_counts_agree_with_the_table() {
    for (game, solutions) in counted_positions() {
        let counted = SolitaireChessSolver::new().count(&game, &Budget::new()).unwrap();
        assert_eq!(counted.solutions, Some(solutions.into()), "{game:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(3000))]

    /// A wrong pruning rule, or two positions wrongly sharing a key, would change a count.
    #[test]
    fn the_solver_agrees_with_a_search_that_prunes_nothing(mut game in any_position(8)) {
        let solutions = perft(&game, game.piece_count() as u8 - 1);
        let counted = SolitaireChessSolver::new().count(&game, &Budget::new()).unwrap();
        prop_assert_eq!(counted.solutions, Some(solutions.into()));
        prop_assert_eq!(counted.verdict, if solutions > 0 { Verdict::Win } else { Verdict::Loss });
        counted.line.iter().for_each(|&mv| game.play(mv).unwrap());
        prop_assert_eq!(game.piece_count() == 1, solutions > 0);
    }
}

#[test]
fn hard_solo_chess_boards_are_decided() {
    let lost = under(Rules::SOLO_CHESS, "8/3KB3/2QRN3/2Q1Q3/1B1B4/2P5/3Q4/5N2");
    let apart = under(Rules::SOLO_CHESS, "QQQ5/QQQ5/QQQ5/QQ6/8/8/8/7K");
    let budget = Budget::new().with_nodes(500_000);
    assert_eq!(SolitaireChessSolver::new().solve(&lost, &budget).verdict, Verdict::Loss);
    assert_eq!(SolitaireChessSolver::new().solve(&apart, &budget).nodes, 0);
}

#[test]
fn little_memory_slows_a_count_but_does_not_change_it() {
    let game = under(Rules::new(), "BRQ1/P1B1/1P1R/2K1");
    let budget = Budget::new().with_memory(50_000);
    assert_eq!(SolitaireChessSolver::new().count(&game, &budget).unwrap().solutions, Some(12_165));
    assert_eq!(DepthFirst::new().count(&game, &budget).solutions, Some(12_165));
    assert_eq!(
        SolitaireChessSolver::new().count(&game, &budget.with_nodes(500)).unwrap().solutions,
        None
    );
}

#[test]
fn best_wins_what_can_be_won() {
    let mut game = under(Rules::new(), "NP1K/1B1P/R2Q/2R1");
    while let Some(advice) = BestPlayer::new().choose(&game, &Budget::new()) {
        game.play(advice.mv).unwrap();
    }
    assert_eq!(game.status().outcome(), Some(Outcome::Won(Side::First)));
}
