//! Every analyser, against plain exhaustive search.

use parlour_core::{Analyser, Budget, Cancel, Game, Query, Ranking, Verdict};
use parlour_search::{Blind, DepthFirst, Generalist, Ranker, SolvingRanker, Undecided};
use proptest::prelude::*;

use crate::graph::Graph;
use crate::toys::Nim;

/// Checks every claim of a ranking, and that it answers the query.
fn audit(
    game: &Graph,
    query: &Query<usize>,
    ranking: &Ranking<usize>,
    truth: impl Fn(&Graph) -> Verdict,
) {
    assert!([Verdict::Unknown, truth(game)].contains(&ranking.verdict));
    assert!(ranking.moves.len() >= query.top.min(game.count_moves()));
    assert!(ranking.moves.len() <= query.top + 1 && ranking.get(&0).is_some());
    assert!(ranking.moves.is_sorted_by(|a, b| a.chance >= b.chance));
    for ranked in &ranking.moves {
        let truth = truth(&game.after(&[ranked.mv]));
        assert!([Verdict::Unknown, truth].contains(&ranked.verdict), "{ranked:?}");
        assert_eq!(ranked.line[0], ranked.mv);
        game.after(&ranked.line);
    }
}

fn assert_all_proved(ranking: &Ranking<usize>) {
    assert_ne!(ranking.verdict, Verdict::Unknown);
    assert_eq!(ranking.moves[0].verdict, ranking.verdict);
    assert!(ranking.moves.iter().all(|mv| mv.verdict != Verdict::Unknown));
}

proptest! {
    #[test]
    fn two_players(seed: u64, size in 2..40usize, top in 1..4usize, nodes in 0..200u64, threads in 1..3usize) {
        let (game, query) = (Graph::random(seed, size, 2, false), Query::top(top).and(0));
        let noise = |game: &Graph| (parlour_core::mix(game.key()) % 200) as i32 - 100;
        let analysers: [Box<dyn Analyser<Graph>>; 2] =
            [Box::new(Ranker::new(noise, 100.0)), Box::new(Generalist::new(seed))];
        for mut analyser in analysers {
            for nodes in [nodes, 40_000] {
                let budget = Budget::new().with_nodes(nodes).with_threads(threads);
                let ranking = analyser.analyse_with(&game, &query, &budget, &mut |_| {})?;
                audit(&game, &query, &ranking, |at| at.verdict(game.side()));
                if nodes == 40_000 {
                    assert_all_proved(&ranking);
                }
            }
        }
    }

    #[test]
    fn no_false_proof_where_positions_repeat(seed: u64, size in 2..30usize, top in 1..4usize) {
        let (game, query) = (Graph::random(seed, size, 2, true), Query::top(top).and(0));
        let budget = Budget::new().with_nodes(5000);
        let ranking = Ranker::new(Blind, 1.0).analyse_with(&game, &query, &budget, &mut |_| {})?;
        for ranked in ranking.moves.iter().filter(|mv| mv.verdict != Verdict::Unknown) {
            let truth = game.after(&[ranked.mv]).verdict(game.side());
            prop_assert_eq!(ranked.verdict, truth);
        }
        prop_assert!([Verdict::Unknown, game.verdict(game.side())].contains(&ranking.verdict));
    }

    #[test]
    fn one_player(seed: u64, size in 2..60usize, top in 1..4usize, has_cycles: bool) {
        let (game, query) = (Graph::random(seed, size, 1, has_cycles), Query::top(top).and(0));
        let mut analyser = SolvingRanker::new(DepthFirst::new(), Undecided::EVEN);
        let ranking = analyser.analyse_with(&game, &query, &Budget::new(), &mut |_| {})?;
        let truth = |at: &Graph| at.win_in(game.side()).map_or(Verdict::Loss, |_| Verdict::Win);
        audit(&game, &query, &ranking, truth);
        assert_all_proved(&ranking);
    }
}

#[test]
fn progress_is_reported_and_can_cancel_the_search() {
    let analysers: [Box<dyn Analyser<Nim>>; 2] =
        [Box::new(Ranker::new(Blind, 1.0)), Box::new(Generalist::new(0))];
    for mut analyser in analysers {
        let (cancel, mut reports) = (Cancel::new(), 0);
        let budget = Budget::new().with_nodes(100_000).with_cancel(cancel.clone());
        let mut stop = |_: &Ranking<u32>| {
            reports += 1;
            cancel.cancel();
        };
        let ranking = analyser.analyse_with(&Nim::new(200), &Query::top(2), &budget, &mut stop);
        let ranking = ranking.unwrap();
        assert_eq!((reports, ranking.verdict, ranking.moves.len()), (1, Verdict::Unknown, 2));
    }
}

#[test]
fn a_finished_game_has_a_result_and_no_moves() {
    let ranking = Generalist::new(0).analyse(&Nim::new(0), &Budget::new()).unwrap();
    assert_eq!((ranking.verdict, ranking.moves.len()), (Verdict::Loss, 0));
}
