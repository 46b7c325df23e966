use std::convert::Infallible;
use std::ops::ControlFlow;

use parlour_core::{Budget, Game, Outcome, Side, Status, Verdict};
use parlour_search::{DepthFirst, Guide};
use proptest::prelude::*;

use crate::graph::Graph;
use crate::toys::Stairs;

const WON: Option<Outcome> = Some(Outcome::Won(Side::First));

/// The winning lines of at most `length` moves.
fn solutions_within(game: &Graph, length: usize) -> u128 {
    let mut counts = vec![0_u128; game.nodes.len()];
    for _ in 0..=length {
        let count = |node: &crate::graph::Node| {
            let onward: u128 = node.next.iter().map(|&child| counts[child]).sum();
            onward + u128::from(node.status.outcome() == WON)
        };
        counts = game.nodes.iter().map(count).collect();
    }
    counts[game.at]
}

proptest! {
    #[test]
    fn agrees_with_exhaustive_search(seed: u64, size in 2..30_usize, has_cycles: bool) {
        let game = Graph::random(seed, size, 1, has_cycles);
        let (search, budget) = (DepthFirst::new(), Budget::new());
        let fewest = game.win_in(Side::First);
        let (shortest, counted) = (search.shortest(&game, &budget), search.count(&game, &budget));
        for solution in [&search.find(&game, &budget), &shortest, &counted] {
            prop_assert_eq!(solution.verdict, fewest.map_or(Verdict::Loss, |_| Verdict::Win));
            prop_assert_eq!(game.after(&solution.line).status().outcome() == WON, fewest.is_some());
        }
        prop_assert_eq!(shortest.plies, fewest);
        let count = solutions_within(&game, size);
        let is_finite = count == solutions_within(&game, 2 * size);
        prop_assert_eq!(counted.solutions, is_finite.then_some(count));
    }

    #[test]
    fn a_tight_budget_never_gives_a_false_answer(seed: u64, nodes in 0..300_u64, bytes in 0..20_000_usize) {
        let game = Graph::random(seed, 60, 1, true);
        let (search, budget) = (DepthFirst::new(), Budget::new().with_nodes(nodes).with_memory(bytes));
        let truth = game.win_in(Side::First).map_or(Verdict::Loss, |_| Verdict::Win);
        for run in [DepthFirst::find, DepthFirst::shortest, DepthFirst::count] {
            let solution = run(&search, &game, &budget);
            prop_assert!(solution.nodes <= nodes);
            prop_assert!(solution.verdict == truth || (solution.verdict == Verdict::Unknown && solution.best.is_some()));
        }
    }
}

#[test]
fn a_very_long_line_does_not_overflow_the_stack() {
    assert_eq!(DepthFirst::new().find(&Stairs(300_000), &Budget::new()).line.len(), 300_000);
}

#[test]
fn a_count_too_large_to_hold_is_not_given() {
    let solution = DepthFirst::new().count(&Stairs(200), &Budget::new());
    assert_eq!((solution.verdict, solution.solutions), (Verdict::Win, None));
}

/// Blocks to go, south and east, to a corner of a town.
#[derive(Clone)]
struct Blocks([u8; 2]);

impl Game for Blocks {
    type Move = usize;
    type Illegal = Infallible;

    fn status(&self) -> Status {
        WON.filter(|_| self.0 == [0, 0]).map_or(Status::Turn(Side::First), Status::Over)
    }
    fn visit_moves<B>(&self, visit: impl FnMut(usize) -> ControlFlow<B>) -> ControlFlow<B> {
        (0..2).filter(|&way| self.0[way] > 0).try_for_each(visit)
    }
    fn check(&self, _: usize) -> Result<(), Infallible> {
        Ok(())
    }
    fn play_unchecked(&mut self, way: usize) {
        self.0[way] -= 1;
    }
    fn key(&self) -> u64 {
        u16::from_le_bytes(self.0).into()
    }
}

/// It knows that there is one way along an edge of the town, if it is told to.
struct Map(bool);

impl Guide<Blocks> for Map {
    const IS_LAYERED: bool = true;

    fn solutions(&self, game: &Blocks) -> Option<u64> {
        (self.0 && game.0.contains(&0)).then_some(1)
    }
}

proptest! {
    /// The longest walks have more than 2⁶⁴ routes, which the layers cannot hold.
    #[test]
    fn layers_count_as_the_plain_search_does(south in 0..45_u8, east in 0..45_u8, knows: bool) {
        let (game, budget) = (Blocks([south, east]), Budget::new());
        let counted = DepthFirst::guided(Map(knows)).count(&game, &budget);
        prop_assert_eq!(counted.solutions, DepthFirst::new().count(&game, &budget).solutions);
        prop_assert_eq!(counted.line.len(), usize::from(south + east));
    }
}
