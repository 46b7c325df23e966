use parlour_core::{Budget, Game, Side, Solver, Status, Verdict, mix};
use parlour_search::{AlphaBeta, Blind, Evaluator, Shortcut};
use proptest::prelude::*;

use crate::graph::Graph;
use crate::toys::Nim;

fn noise(game: &Graph) -> i32 {
    (mix(game.key()) % 201) as i32 - 100
}

/// Knowledge that is all wrong, which may slow a search but must not mislead it.
struct Misleading;

impl Evaluator<Graph> for Misleading {
    fn evaluate(&self, game: &Graph) -> i32 {
        noise(game) * 1000
    }
    fn priority(&self, game: &Graph, mv: usize) -> i16 {
        mix(game.key() + mv as u64) as i16
    }
    fn is_quiet(&self, game: &Graph) -> bool {
        !game.at.is_multiple_of(3) || game.nodes[game.at].next.iter().any(|&next| next <= game.at)
    }
    fn reduction(&self, _: &Graph, _: usize, _: u32, rank: usize) -> u32 {
        rank as u32
    }
    fn extends(&self, game: &Graph, _: usize) -> bool {
        !self.is_quiet(game)
    }
    fn shortcut(&self, game: &Graph, depth: u32) -> Option<Shortcut> {
        (game.at % 2 == 1).then(|| Shortcut::new(depth / 2, noise(game)))
    }
}

/// Plain minimax, with a win as 1000.
fn minimax(game: &Graph, side: Side, depth: u32) -> i32 {
    let mover = match game.status() {
        Status::Over(end) => {
            return end.winner().map_or(0, |won| if won == side { 1000 } else { -1000 });
        }
        Status::Turn(mover) => mover,
    };
    let children = game.moves().into_iter().map(|mv| game.after(&[mv]));
    let score = match depth {
        0 => noise(game),
        _ => children.map(|child| minimax(&child, mover, depth - 1)).max().unwrap(),
    };
    if mover == side { score } else { -score }
}

/// The graph unfolded, so that no deeper result can reach a position through the table.
fn unfolded(game: &Graph, depth: u32, nodes: &mut Vec<crate::graph::Node>) -> usize {
    let moves = if depth == 0 { Vec::new() } else { game.moves() };
    let next = moves.iter().map(|&mv| unfolded(&game.after(&[mv]), depth - 1, nodes)).collect();
    nodes.push(crate::graph::Node { status: game.status(), next });
    nodes.len() - 1
}

proptest! {
    #[test]
    fn proves_what_exhaustive_search_does(seed: u64, size in 2..30_usize, has_cycles: bool) {
        let game = Graph::random(seed, size, 2, has_cycles);
        let (side, budget) = (game.side(), Budget::new().with_nodes(1_000_000));
        let blind = AlphaBeta::new(Blind).solve(&game, &budget);
        let misled = AlphaBeta::new(Misleading).solve(&game, &budget);
        let truth = game.verdict(side);
        // A draw by repetition is beyond alpha-beta once a guess goes round the cycle.
        let may_miss = has_cycles && truth == Verdict::Draw;
        for verdict in [blind.verdict, misled.verdict] {
            prop_assert!(verdict == truth || (may_miss && verdict == Verdict::Unknown));
        }
        let plies = game.win_in(side).or(game.win_in(side.opponent()));
        prop_assert!(blind.plies.is_none() || blind.plies == plies);
        for length in 0..=blind.line.len() {
            prop_assert_eq!(game.after(&blind.line[..length]).verdict(side), truth);
        }
        prop_assert!(plies.is_none() || game.after(&blind.line).status().is_over());
    }

    #[test]
    fn scores_as_minimax_does(seed: u64, depth in 1..7_u32) {
        let mut nodes = Vec::new();
        let at = unfolded(&Graph::random(seed, 80, 2, true), depth, &mut nodes);
        let tree = Graph { nodes: nodes.into(), at };
        let analysis = AlphaBeta::new(noise).with_depth(depth).analyse(&tree, &Budget::new());
        prop_assert_eq!(analysis.score.clamp(-1000, 1000), minimax(&tree, tree.side(), depth));
    }
}

#[test]
fn a_line_longer_than_the_stack_allows_is_unknown() {
    let solution = AlphaBeta::new(Blind).solve(&Nim::new(100_000), &Budget::new());
    assert_eq!(solution.verdict, Verdict::Unknown);
    assert!(solution.best.is_some());
}
