//! Games given as explicit graphs, and their plain exhaustive solution.

use std::fmt::Error;
use std::ops::ControlFlow;
use std::sync::Arc;

use parlour_core::{Game, Outcome, PerfectInformation, Rng, Side, Status, Verdict};

#[derive(Debug)]
pub(crate) struct Node {
    pub(crate) status: Status,
    pub(crate) next: Vec<usize>,
}

/// A token on a graph. A move is the number of an edge.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) nodes: Arc<Vec<Node>>,
    pub(crate) at: usize,
}

impl Graph {
    /// A graph with transpositions, in which turns need not alternate.
    pub(crate) fn random(seed: u64, size: usize, players: usize, has_cycles: bool) -> Graph {
        let rng = &mut Rng::new(seed);
        let ends = match players {
            1 => [Outcome::Won(Side::First), Outcome::Lost, Outcome::Lost],
            _ => [Outcome::Won(Side::First), Outcome::Won(Side::Second), Outcome::Drawn],
        };
        let node = |at: usize| {
            if at + 1 == size || (at > 0 && rng.below(5) == 0) {
                return Node { status: Status::Over(ends[rng.index(3)]), next: Vec::new() };
            }
            let status = Status::Turn(Side::BOTH[rng.index(players)]);
            let edges = 1 + rng.index(3);
            let edge = |_| match has_cycles && rng.below(4) == 0 {
                true => rng.index(size),
                false => at + 1 + rng.index((size - at - 1).min(8)),
            };
            Node { status, next: (0..edges).map(edge).collect() }
        };
        Graph { nodes: Arc::new((0..size).map(node).collect()), at: 0 }
    }

    pub(crate) fn after(&self, line: &[usize]) -> Graph {
        let mut game = self.clone();
        line.iter().for_each(|&mv| game.play(mv).unwrap());
        game
    }

    /// The plies in which `side` can force a win, by working back from the ends.
    pub(crate) fn win_in(&self, side: Side) -> Option<u32> {
        let mut plies = vec![None; self.nodes.len()];
        for round in 0..=self.nodes.len() as u32 {
            let before: Vec<Option<u32>> = plies.clone();
            for (at, node) in self.nodes.iter().enumerate() {
                let mut children = node.next.iter().map(|&child| before[child].is_some());
                let wins = match node.status {
                    Status::Over(outcome) => outcome.winner() == Some(side),
                    Status::Turn(mover) if mover == side => children.any(|wins| wins),
                    Status::Turn(_) => children.all(|wins| wins),
                };
                plies[at] = before[at].or(wins.then_some(round));
            }
        }
        plies[self.at]
    }

    /// The result for `side` between two players. Endless play is a draw.
    pub(crate) fn verdict(&self, side: Side) -> Verdict {
        match (self.win_in(side), self.win_in(side.opponent())) {
            (Some(_), _) => Verdict::Win,
            (_, Some(_)) => Verdict::Loss,
            _ => Verdict::Draw,
        }
    }
}

impl PerfectInformation for Graph {}

impl Game for Graph {
    type Move = usize;
    type Illegal = Error;

    fn status(&self) -> Status {
        self.nodes[self.at].status
    }
    fn visit_moves<B>(&self, visit: impl FnMut(usize) -> ControlFlow<B>) -> ControlFlow<B> {
        (0..self.nodes[self.at].next.len()).try_for_each(visit)
    }
    fn check(&self, edge: usize) -> Result<(), Error> {
        self.nodes[self.at].next.get(edge).map(drop).ok_or(Error)
    }
    fn play_unchecked(&mut self, edge: usize) {
        self.at = self.nodes[self.at].next[edge];
    }
    fn key(&self) -> u64 {
        self.at as u64
    }
}
