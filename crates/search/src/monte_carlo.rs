//! Monte Carlo tree search, over sampled states where something is hidden.

use parlour_core::{Advice, Budget, Game, Meter, Observe, Outcome, Player, Rng, Side};
use parlour_core::{accelerated, map_on_threads};

use crate::limits::{NODES_FOR_A_MOVE, has_room, share_at_once, threads};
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
        MonteCarlo {
            simulator: Blind,
            exploration: EXPLORATION,
            rng: Rng::new(seed),
        }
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
        MonteCarlo {
            simulator,
            exploration: self.exploration,
            rng: self.rng,
        }
    }

    /// Sets the weight of the UCB1 term that favours little-tried moves. The default is 0.6.
    #[must_use]
    pub fn with_exploration(self, exploration: f64) -> MonteCarlo<S> {
        MonteCarlo {
            exploration,
            ..self
        }
    }

    fn grow<G: Observe>(&self, view: &G::View, mut rng: Rng, budget: &Budget) -> Tree<G::Move>
    where
        S: Simulator<G>,
    {
        let mut tree = Tree::new(budget.memory());
        let mut meter = Meter::new(budget);
        accelerated(
            #[inline(always)]
            || {
                while meter.tick() {
                    let mut game = G::sample(view, &mut rng);
                    tree.descend(&mut game, self.exploration, &mut rng);
                    let simulation = self.simulator.simulate(&game, &mut rng);
                    meter.spend(u64::from(simulation.nodes) + tree.path.len() as u64);
                    tree.reward(simulation.reward);
                }
            },
        );
        tree
    }
}

impl<G: Observe, S: Simulator<G>> Player<G> for MonteCarlo<S> {
    type Reason = Forecast;

    fn choose(&mut self, view: &G::View, budget: &Budget) -> Option<Advice<G::Move, Forecast>> {
        let moves = G::sample(view, &mut self.rng).moves();
        if let [] | [_] = moves[..] {
            return Some(Advice::new(*moves.first()?, Forecast::OnlyMove));
        }
        let budget = budget.or_nodes(NODES_FOR_A_MOVE);
        let (share, seed, this) = (share_at_once(&budget), self.rng.next_u64(), &*self);
        let trees = map_on_threads(threads(&budget), threads(&budget), |thread| {
            this.grow::<G>(view, Rng::stream(seed, thread as u64), &share)
        });
        let tally = |mv: G::Move| {
            let nodes = trees
                .iter()
                .filter_map(|tree| Some(&tree.nodes[tree.child(tree.first, mv)?]));
            nodes.fold((0.0, 0.0, mv), |sum, node| {
                (sum.0 + node.visits, sum.1 + node.reward, mv)
            })
        };
        let (visits, reward, mv) = (moves.into_iter().rev().map(tally))
            .max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        let reason = match visits as u64 {
            0 => Forecast::Unclear,
            playouts => Forecast::Sampled {
                percent: (reward / visits * 100.0) as u8,
                playouts,
            },
        };
        Some(Advice::new(mv, reason))
    }
}

const NONE: u32 = u32::MAX;

struct Node<M> {
    mv: M,
    first_child: u32,
    next_sibling: u32,
    visits: f64,
    /// The sum of the rewards of the side that made the move.
    reward: f64,
    /// The times that the move could have been chosen, which differs from sample to sample.
    chances: u64,
}

struct Tree<M> {
    nodes: Vec<Node<M>>,
    /// The root's first child.
    first: u32,
    path: Vec<(usize, Side)>,
    legal: Vec<M>,
    bytes: usize,
}

impl<M: Copy + Eq> Tree<M> {
    fn new(bytes: usize) -> Tree<M> {
        Tree {
            nodes: Vec::new(),
            first: NONE,
            path: Vec::new(),
            legal: Vec::new(),
            bytes,
        }
    }

    #[inline(always)]
    fn siblings(&self, first: u32) -> impl Iterator<Item = usize> {
        let link = |index: u32| (index != NONE).then_some(index as usize);
        std::iter::successors(link(first), move |&index| {
            link(self.nodes[index].next_sibling)
        })
    }

    fn child(&self, first: u32, mv: M) -> Option<usize> {
        self.siblings(first)
            .find(|&index| self.nodes[index].mv == mv)
    }

    /// Plays down the tree, and adds a node at its edge while memory lasts.
    #[inline(always)]
    fn descend<G: Observe<Move = M>>(&mut self, game: &mut G, exploration: f64, rng: &mut Rng) {
        self.path.clear();
        while let Some(side) = game.status().turn() {
            let parent = self.path.last().map(|&(index, _)| index);
            let first = parent.map_or(self.first, |index| self.nodes[index].first_child);
            let best = self.most_urgent(game, first, exploration);
            let has_room = has_room(&self.nodes, 1, self.bytes) && self.nodes.len() < NONE as usize;
            let untried = rng.choose(&self.legal).copied().filter(|_| has_room);
            let Some(index) = untried.map(|mv| self.add(parent, mv)).or(best) else {
                return;
            };
            self.path.push((index, side));
            game.play_unchecked(self.nodes[index].mv);
            if untried.is_some() {
                return;
            }
        }
    }

    /// The legal child with the highest upper bound. The moves with no node are left in `legal`.
    #[inline(always)]
    fn most_urgent<G: Observe<Move = M>>(
        &mut self,
        game: &G,
        first: u32,
        exploration: f64,
    ) -> Option<usize> {
        self.legal.clear();
        let is_complete = !G::HIDES && self.siblings(first).count() == game.count_moves();
        if !is_complete {
            game.for_each_move(|mv| self.legal.push(mv));
        }
        let (mut best, mut highest, mut index) = (None, f64::NEG_INFINITY, first as usize);
        while let Some(node) = self.nodes.get_mut(index) {
            let place = self.legal.iter().position(|&mv| mv == node.mv);
            if is_complete || place.map(|place| self.legal.swap_remove(place)).is_some() {
                node.chances += 1;
                let doubt = (rough_ln(node.chances) / node.visits).sqrt();
                let bound = node.reward / node.visits + exploration * doubt;
                if bound > highest {
                    (best, highest) = (Some(index), bound);
                }
            }
            index = node.next_sibling as usize;
        }
        best
    }

    fn add(&mut self, parent: Option<usize>, mv: M) -> usize {
        let index = self.nodes.len();
        let link = parent.map_or(&mut self.first, |parent| {
            &mut self.nodes[parent].first_child
        });
        let next_sibling = std::mem::replace(link, index as u32);
        self.nodes.push(Node {
            mv,
            first_child: NONE,
            next_sibling,
            visits: 0.0,
            reward: 0.0,
            chances: 1,
        });
        index
    }

    #[inline(always)]
    fn reward(&mut self, first_sides: f64) {
        for &(index, side) in &self.path {
            let node = &mut self.nodes[index];
            node.visits += 1.0;
            node.reward += if side == Side::First {
                first_sides
            } else {
                1.0 - first_sides
            };
        }
    }
}

/// The logarithm to within 0.06, read off a float's bits. `ln` differs between platforms.
#[inline(always)]
fn rough_ln(count: u64) -> f64 {
    let log2 = f64::from((count as f32).to_bits() - 1_f32.to_bits()) / f64::from(1 << 23);
    log2 * std::f64::consts::LN_2
}
