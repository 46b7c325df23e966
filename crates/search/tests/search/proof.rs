use parlour_core::{Budget, Game, Meter, Side, Solver, Verdict};
use parlour_search::{Answer, Branch, ProofNumber, Prover, Question};
use proptest::prelude::*;

use crate::graph::Graph;
use crate::toys::Nim;

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn proves_what_exhaustive_search_does(seed: u64, size in 2..50_usize, has_cycles: bool) {
        let game = Graph::random(seed, size, 2, has_cycles);
        let solution = ProofNumber::new().solve(&game, &Budget::new().with_nodes(1_000_000));
        for length in 0..=solution.line.len() {
            prop_assert_eq!(game.after(&solution.line[..length]).verdict(game.side()), solution.verdict);
        }
        prop_assert!(solution.verdict == Verdict::Draw || game.after(&solution.line).status().is_over());
    }

    #[test]
    fn a_tight_budget_never_gives_a_false_answer(seed: u64, nodes in 0..2000_u64, bytes in 0..100_000_usize) {
        let game = Graph::random(seed, 120, 2, true);
        let solution = ProofNumber::new().solve(&game, &Budget::new().with_nodes(nodes).with_memory(bytes));
        prop_assert!(solution.nodes <= nodes && solution.best.is_some());
        prop_assert!([Verdict::Unknown, game.verdict(game.side())].contains(&solution.verdict));
    }
}

#[test]
fn a_very_long_line_does_not_overflow_the_stack() {
    let solution = ProofNumber::new().solve(&Nim::new(3001), &Budget::new());
    assert_eq!((solution.verdict, solution.best), (Verdict::Win, Some(1)));
}

#[test]
fn two_threads_prove_the_same_within_the_budget() {
    for seed in 0..100 {
        let game = Graph::random(seed, 120, 2, true);
        for nodes in [seed, 1_000_000] {
            let solution =
                ProofNumber::new().solve(&game, &Budget::new().with_nodes(nodes).with_threads(2));
            let may_give_up = nodes < 100 && solution.verdict == Verdict::Unknown;
            assert!(may_give_up || solution.verdict == game.verdict(game.side()), "{seed}");
            assert!(solution.nodes <= nodes);
        }
    }
}

#[derive(Clone)]
struct Wins(Side);

impl Question for Wins {
    type Node = Graph;
    type Move = <Graph as Game>::Move;
    type Grounds = ();

    fn key(&self, game: &Graph) -> u64 {
        game.key()
    }

    fn is_provers_turn(&self, game: &Graph) -> bool {
        game.side() == self.0
    }

    fn play(&self, game: &Graph, mv: Self::Move) -> Graph {
        game.after(&[mv])
    }

    fn expand(
        &mut self,
        game: &Graph,
        branches: &mut Vec<Branch<Self::Move>>,
    ) -> Option<Answer<Self::Move, ()>> {
        // It makes the threads interleave.
        std::thread::yield_now();
        branches.extend(game.moves().into_iter().map(Branch::new));
        game.status().outcome().map(|outcome| Answer::new(outcome.winner() == Some(self.0), ()))
    }
}

#[test]
fn threads_that_share_a_proof_agree_with_exhaustive_search() {
    for seed in 0..300 {
        let game = Graph::random(seed, 120, 2, seed % 2 == 0);
        let mut prover = Prover::new(Wins(game.side()), 1 << 20);
        let slices = (0..20).map(|doubling| 5 << doubling);
        let answer = slices.into_iter().find_map(|nodes| {
            let budget = Budget::new().with_nodes(nodes).with_threads(2 + seed as usize % 3);
            let mut meter = Meter::new(&budget);
            let answer = prover.prove_on_threads(game.clone(), &mut meter);
            assert!(meter.nodes() <= nodes);
            answer
        });
        let wins = game.verdict(game.side()) == Verdict::Win;
        assert_eq!(answer.map(|answer| answer.is_proved), Some(wins), "{seed}");
    }
}
