use parlour_core::{Analyser, Budget, Cancel, Game, Notation, Options, Query, Ranking, Verdict};
use parlour_go::{Go, GoAnalyser, GoSolver, Move, Rules, Size};
use parlour_kit::{Puzzle, verify};

use crate::{after, position, random_position};

/// Whoever plays D1 decides White's only group, and with it the game.
const VITAL_POINT: &str = ".X.X.XX/XXXXXXX/OOOOOOO/OOOOOOO/OO...OO";

/// White's corner lives or dies by B1.
const CORNER: &str =
    "....XO.../.X..XO.O./....XO.../.X..XO.O./....XO.../XXXXXO.O./XXXXXO.../OOOOXO.O./...OXO...";

fn rank(game: &Go, query: &Query<Move>, budget: &Budget) -> Ranking<Move> {
    GoAnalyser::new(0).analyse_with(game, query, budget, &mut |_| {}).unwrap()
}

fn missed(game: &Go, mv: &str) -> Option<Puzzle> {
    parlour_go::kit().critic().unwrap()(game, mv.parse().unwrap(), &Budget::new())
}

#[test]
fn the_vital_point_wins_and_the_move_asked_about_loses() {
    for side in ["b", "w"] {
        let (game, wrong) = (position(&format!("{VITAL_POINT} {side}")), "C1".parse().unwrap());
        let ranking = rank(&game, &Query::top(1).and(wrong), &Budget::new().with_nodes(800));
        let [best, asked] = &ranking.moves[..] else { panic!("{ranking:?}") };
        assert_eq!((best.mv.to_string().as_str(), asked.mv), ("D1", wrong));
        assert!(best.chance > 0.8 && asked.chance < 0.3, "{ranking:?}");
        assert_eq!((ranking.verdict, best.verdict), (Verdict::Unknown, Verdict::Unknown));
    }
}

#[test]
fn every_legal_move_can_be_asked_about() {
    let rules = Rules::new().with_suicide(true);
    for seed in 0..12 {
        let game = random_position(Size::new(4, 4).unwrap(), rules, 8 + 2 * seed, seed as u64);
        for mv in game.moves() {
            let ranking = rank(&game, &Query::top(2).and(mv), &Budget::new().with_nodes(60));
            assert_eq!(ranking.moves.iter().filter(|it| it.mv == mv).count(), 1, "{game} {mv}");
            for ranked in &ranking.moves {
                let mut game = game.clone();
                assert_eq!(ranked.line.iter().try_for_each(|&mv| game.play(mv)), Ok(()));
            }
        }
    }
}

#[test]
fn any_budget_gives_a_ranking_and_progress_is_reported() {
    let (game, cancel) = (random_position(Size::NINE, Rules::new(), 10, 0), Cancel::new());
    let (mut reports, budget) = (Vec::new(), Budget::new().with_cancel(cancel.clone()));
    let mut progress = |so_far: &Ranking<Move>| {
        reports.push(so_far.nodes);
        (reports.len() == 3).then(|| cancel.cancel());
    };
    GoAnalyser::new(0).analyse_with(&game, &Query::default(), &budget, &mut progress).unwrap();
    assert!(reports.len() == 3 && reports.is_sorted(), "{reports:?}");
    let few = Budget::new().with_nodes(41);
    for budget in
        [budget, few.clone().with_memory(0), few.with_threads(3), Budget::new().with_nodes(1)]
    {
        let ranking = rank(&game, &Query::default(), &budget);
        assert!(ranking.moves.len() == 5 && ranking.nodes <= 41, "{ranking:?}");
    }
}

#[test]
fn a_settled_game_is_passed_and_counted_without_its_dead_stones() {
    let mut game =
        Go::from_text(".X.XO.O./XXXXOOO./.O.XO.O./XXXXOOOO b", &Options::new().with("komi", -1.5))
            .unwrap();
    let budget = Budget::new().with_nodes(1000);
    game.play(Move::Pass).unwrap();
    let ranking = rank(&game, &Query::top(1).and(Move::Pass), &budget);
    assert!(ranking.get(&Move::Pass).unwrap().chance < 0.1, "{ranking:?}");
    game.play(Move::Pass).unwrap();
    let ranking = rank(&game, &Query::default(), &budget);
    assert_eq!(
        (ranking.verdict, ranking.facts.to_string()),
        (Verdict::Unknown, "score B+2.5".to_owned())
    );
}

#[test]
fn a_group_that_could_have_lived_or_died_makes_a_sound_puzzle() {
    for (side, elsewhere, goal) in
        [("b", "C7", "kill the group at D1"), ("w", "H7", "live with the group at D1")]
    {
        let game = position(&format!("{CORNER} {side}"));
        assert_eq!(missed(&game, "B1"), None);
        for played in [elsewhere, "A1", "pass"] {
            let puzzle = missed(&game, played).unwrap();
            assert_eq!(
                (puzzle.goal.as_str(), puzzle.solution().unwrap().moves.to_vec()[0].as_str()),
                (goal, "B1")
            );
            let mut solver = GoSolver::from_options(&puzzle.terms).unwrap();
            assert_eq!(verify::<Go>(&puzzle, &mut solver, &Budget::new()).unwrap(), []);
        }
    }
}

#[test]
fn a_missed_capture_is_found_unless_the_move_gains_more() {
    let game = after("9", Rules::new(), "D4 D5 E4 E5 F4 F5 D6 C3 E6 G3 F6 C7 C5 G7");
    assert_eq!(missed(&game, "G5"), None);
    assert_eq!(missed(&game, "B8").unwrap().goal, "capture the stones at D5");

    // Both of White's chains are in atari, and taking the larger is no mistake.
    let both = position(
        "........./XXXXXXX../OOOOOOO../XXXXXXX../........./....XX.../...XOO.O./....XX.../.......O. b",
    );
    assert_eq!(missed(&both, "H7"), None);
}
