//! Monte Carlo tree search, over sampled states where something is hidden.

mod tree;

use parlour_core::{Advice, Budget, Game, Meter, Observe, Outcome, Player, Rng, Side};
use parlour_core::{RankedMove, Ranking, accelerated, map_on_threads};

use tree::Tree;

use crate::limits::{NODES_FOR_A_MOVE, threads};
use crate::{Blind, Forecast};

const EXPLORATION: f64 = 0.6;

/// How a [`Simulator`] thinks that a game would end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Simulation {
    /// The reward of [`Side::First`], from 0 for a loss to 1 for a win. The other gets the rest.
    pub reward: f64,
    /// The positions that it looked at.
    pub nodes: u32,
}

impl Simulation {
    /// A reward, and the positions looked at to find it.
    pub const fn new(reward: f64, nodes: u32) -> Simulation {
        Simulation { reward, nodes }
    }
}

/// Judges the positions at the edge of a [`MonteCarlo`] tree. [`Blind`] plays a random game.
pub trait Simulator<G: Game>: Send + Sync {
    /// Plays on, or guesses, from a position that may already be finished.
    fn simulate(&self, game: &G, rng: &mut Rng) -> Simulation;
}

impl<G: Game> Simulator<G> for Blind {
    #[inline(always)]
    fn simulate(&self, game: &G, rng: &mut Rng) -> Simulation {
        let playout = game.playout(rng, game.ply_limit());
        let reward = match playout.outcome {
            Some(Outcome::Won(Side::First)) => 1.0,
            Some(Outcome::Drawn) | None if G::SIDES.len() > 1 => 0.5,
            _ => 0.0,
        };
        Simulation::new(reward, playout.moves)
    }
}

/// Monte Carlo tree search: a [`Player`] that needs no evaluation.
///
/// Each playout starts from a new [sample](Observe::sample) of what the player may see, and all
/// share one tree of moves. Each thread grows a tree of its own, and their votes are added.
///
/// ```
/// use parlour_core::{Budget, Player};
/// use parlour_search::MonteCarlo;
/// # mod toys { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/search/toys.rs")); }
/// # use toys::*;
///
/// let budget = Budget::new().with_nodes(20_000);
/// let advice = Player::<Nim>::choose(&mut MonteCarlo::new(1), &Nim::new(8), &budget);
/// assert_eq!(advice.map(|advice| advice.mv), Some(2));
/// ```
#[derive(Clone, Debug)]
pub struct MonteCarlo<S = Blind> {
    simulator: S,
    exploration: f64,
    rng: Rng,
}

impl MonteCarlo {
    /// A player that plays random games to the end.
    pub fn new(seed: u64) -> MonteCarlo {
        MonteCarlo { simulator: Blind, exploration: EXPLORATION, rng: Rng::new(seed) }
    }
}

impl<S> MonteCarlo<S> {
    /// Judges positions with a game's own knowledge.
    ///
    /// ```
    /// use parlour_core::{Budget, Game, Player, Rng, Side};
    /// use parlour_search::{MonteCarlo, Simulation, Simulator};
    /// # mod toys { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/search/toys.rs")); }
    /// # use toys::*;
    ///
    /// /// Plays nothing out: an unfinished game counts as even.
    /// struct Glance;
    ///
    /// impl Simulator<Nim> for Glance {
    ///     fn simulate(&self, game: &Nim, _: &mut Rng) -> Simulation {
    ///         let winner = game.status().outcome().and_then(|outcome| outcome.winner());
    ///         Simulation::new(winner.map_or(0.5, |side| f64::from(side == Side::First)), 1)
    ///     }
    /// }
    ///
    /// let mut player = MonteCarlo::new(1).with_simulator(Glance).with_exploration(1.0);
    /// let advice = Player::<Nim>::choose(&mut player, &Nim::new(5), &Budget::new().with_nodes(5000));
    /// assert_eq!(advice.map(|advice| advice.mv), Some(2));
    /// ```
    pub fn with_simulator<T>(self, simulator: T) -> MonteCarlo<T> {
        MonteCarlo { simulator, exploration: self.exploration, rng: self.rng }
    }

    /// Sets the weight of the UCB1 term that favours little-tried moves. The default is 0.6.
    #[must_use]
    pub fn with_exploration(self, exploration: f64) -> MonteCarlo<S> {
        MonteCarlo { exploration, ..self }
    }

    /// A tree from each thread, over the positions that `sample` gives, and the nodes used.
    fn search<G: Game>(
        &mut self,
        sample: impl Fn(&mut Rng) -> G + Sync,
        is_sampled: bool,
        budget: &Budget,
    ) -> (Vec<Tree<G::Move>>, u64)
    where
        S: Simulator<G>,
    {
        let (ways, seed) = (threads(budget), self.rng.next_u64());
        let share = budget.per_thread(ways);
        let grow = |thread| {
            let mut rng = Rng::stream(seed, thread as u64);
            let mut tree = Tree::new(share.memory(), is_sampled);
            let mut meter = Meter::new(&share);
            accelerated(
                #[inline(always)]
                || {
                    while meter.tick() {
                        let mut game = sample(&mut rng);
                        tree.descend(&mut game, self.exploration, &mut rng);
                        let simulation = self.simulator.simulate(&game, &mut rng);
                        meter.spend(u64::from(simulation.nodes) + tree.depth() as u64);
                        tree.reward(simulation.reward);
                    }
                },
            );
            (tree, meter.nodes())
        };
        let (trees, nodes): (_, Vec<u64>) = map_on_threads(ways, ways, grow).into_iter().unzip();
        (trees, nodes.into_iter().sum())
    }

    /// Every move with its mean reward as its chance, seeing all of the position.
    pub(crate) fn estimate<G: Game>(&mut self, game: &G, budget: &Budget) -> Ranking<G::Move>
    where
        S: Simulator<G>,
    {
        let (trees, nodes) = self.search(|_| game.clone(), false, budget);
        let estimate = |mv| {
            let (visits, reward) = totals(&trees, mv);
            // One win and one loss are added, so that a few lucky games count for little.
            RankedMove::estimated(mv, (reward + 1.0) / (visits + 2.0))
                .followed_by(trees[0].line_after(mv))
                .with_nodes(visits as u64)
        };
        let moves = game.moves().into_iter().map(estimate).collect();
        Ranking::new(moves, game.count_moves(), nodes)
    }
}

fn totals<M: Copy + Eq>(trees: &[Tree<M>], mv: M) -> (f64, f64) {
    let each = trees.iter().map(|tree| tree.totals(mv));
    each.fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1))
}

impl<G: Observe, S: Simulator<G>> Player<G> for MonteCarlo<S> {
    type Reason = Forecast;

    fn choose(&mut self, view: &G::View, budget: &Budget) -> Option<Advice<G::Move, Forecast>> {
        let moves = G::sample(view, &mut self.rng).moves();
        if let [] | [_] = moves[..] {
            return Some(Advice::new(*moves.first()?, Forecast::OnlyMove));
        }
        let budget = budget.or_nodes(NODES_FOR_A_MOVE);
        let (trees, _) = self.search(|rng| G::sample(view, rng), G::HIDES, &budget);
        let tallies = moves.into_iter().rev().map(|mv| (totals(&trees, mv), mv));
        let ((visits, reward), mv) =
            tallies.max_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        let reason = match visits as u64 {
            0 => Forecast::Unclear,
            playouts => Forecast::Sampled { percent: (reward / visits * 100.0) as u8, playouts },
        };
        Some(Advice::new(mv, reason))
    }
}
