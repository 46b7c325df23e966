//! The tree of one guided search.

use parlour_core::batch::reward;
use parlour_core::{Encode, Rng, Side};

use super::visits::{MoveVisits, Visits};

/// The edges followed from the root, each as its node and its index there.
type Path = Vec<(usize, usize)>;

/// A position as its mover sees it. All rewards in it are for that side.
struct Node<M> {
    side: Side,
    /// The caller's value, or `None` while that is awaited.
    estimate: Option<f32>,
    edges: Vec<Edge<M>>,
}

struct Edge<M> {
    mv: M,
    action: usize,
    prior: f32,
    visits: u32,
    /// The simulations that are on their way through here. Each counts as a loss meanwhile, which
    /// sends the next one elsewhere.
    pending: u32,
    total: f64,
    /// The node of each view that has followed the move, by its key. There is one at most, unless
    /// the move can reveal something.
    children: Vec<(u64, usize)>,
}

/// Where a simulation stops.
pub(super) enum Stop<G> {
    /// At the end of a game, whose result has been counted.
    Ended,
    /// At a position to [evaluate](Tree::evaluate).
    Leaf(G, Leaf),
    /// At a position that another simulation is already waiting for. It does not count.
    Collided,
}

pub(super) struct Leaf {
    path: Path,
    side: Side,
    /// There is none once memory is full.
    node: Option<usize>,
}

pub(super) struct Tree<G: Encode> {
    view: G::View,
    nodes: Vec<Node<G::Move>>,
    bytes_left: usize,
    rng: Rng,
}

impl<G: Encode> Tree<G> {
    pub(super) fn new(view: G::View, bytes: usize, rng: Rng) -> Tree<G> {
        Tree { view, nodes: Vec::new(), bytes_left: bytes, rng }
    }

    /// Follows the most promising moves from a new sample of the root. The first call stops there.
    pub(super) fn simulate(&mut self, exploration: f32) -> Stop<G> {
        let (mut game, mut path) = (G::sample(&self.view, &mut self.rng), Path::new());
        let (mut known, mut key) = ((!self.nodes.is_empty()).then_some(0), 0);
        while let Some(node) = known {
            let Some(index) = self.nodes[node].select(exploration, worst_reward::<G>()) else {
                return Stop::Collided;
            };
            let edge = &self.nodes[node].edges[index];
            game.play_unchecked(edge.mv);
            path.push((node, index));
            if let Some(outcome) = game.status().outcome() {
                self.back_up(&path, |side| reward(outcome, side));
                return Stop::Ended;
            }
            key = view_key(&game);
            let mut children = edge.children.iter();
            known = children.find(|child| child.0 == key).map(|child| child.1);
        }
        for &(node, index) in &path {
            self.nodes[node].edges[index].pending += 1;
        }
        let (side, node) = (game.side(), self.add_node(&game, path.last(), key));
        Stop::Leaf(game, Leaf { path, side, node })
    }

    /// Takes a prior for each action, and a value for the leaf's side to move.
    pub(super) fn evaluate(&mut self, leaf: &Leaf, priors: &[f32], value: f32) {
        if let Some(node) = leaf.node.map(|node| &mut self.nodes[node]) {
            let weight = |edge: &Edge<_>| f64::from(priors[edge.action]);
            let (sum, count) = (node.edges.iter().map(weight).sum::<f64>(), node.edges.len());
            for edge in &mut node.edges {
                let share = (sum > 0.0).then(|| weight(edge) / sum);
                edge.prior = share.unwrap_or(1.0 / count as f64) as f32;
            }
            node.estimate = Some(value);
        }
        for &(node, index) in &leaf.path {
            self.nodes[node].edges[index].pending -= 1;
        }
        let value_for = |side| if side == leaf.side { value } else { -value };
        self.back_up(&leaf.path, value_for);
    }

    pub(super) fn visits(&self) -> Visits<G::Move> {
        let Some(root) = self.nodes.first() else {
            return Visits::new(Vec::new(), 0.0);
        };
        let visited = |edge: &Edge<_>| MoveVisits {
            mv: edge.mv,
            action: edge.action,
            prior: edge.prior,
            visits: edge.visits,
            value: (edge.visits > 0).then(|| (edge.total / f64::from(edge.visits)) as f32),
        };
        Visits::new(root.edges.iter().map(visited).collect(), root.mean() as f32)
    }

    fn back_up(&mut self, path: &Path, value_for: impl Fn(Side) -> f32) {
        for &(node, index) in path {
            let node = &mut self.nodes[node];
            node.edges[index].visits += 1;
            node.edges[index].total += f64::from(value_for(node.side));
        }
    }

    /// The root is added whatever the limit on memory.
    fn add_node(&mut self, game: &G, parent: Option<&(usize, usize)>, key: u64) -> Option<usize> {
        let (count, added) = (game.count_moves(), self.nodes.len());
        // The lists of nodes and of children double as they grow, the second from four.
        let overhead = 2 * size_of::<Node<G::Move>>() + 4 * size_of::<(u64, usize)>();
        let bytes = overhead + count * size_of::<Edge<G::Move>>();
        if let Some(&(node, index)) = parent {
            self.bytes_left = self.bytes_left.checked_sub(bytes)?;
            self.nodes[node].edges[index].children.push((key, added));
        }
        let mut edges = Vec::with_capacity(count);
        game.for_each_move(|mv| {
            edges.push(Edge {
                mv,
                action: game.action_of(mv),
                prior: 0.0,
                visits: 0,
                pending: 0,
                total: 0.0,
                children: Vec::new(),
            });
        });
        self.nodes.push(Node { side: game.side(), estimate: None, edges });
        Some(added)
    }
}

impl<M> Node<M> {
    /// The mean of the caller's value and of every simulation through here.
    fn mean(&self) -> f64 {
        let first = (f64::from(self.estimate.unwrap_or(0.0)), 1.0);
        let (total, count) = self.edges.iter().fold(first, |(total, count), edge| {
            (total + edge.total, count + f64::from(edge.visits))
        });
        total / count
    }

    /// The edge with the best PUCT score, unless the priors are still awaited. A move that has not
    /// been tried is taken to be as good as the position.
    fn select(&self, exploration: f32, worst: f64) -> Option<usize> {
        self.estimate?;
        let tries = |edge: &Edge<M>| f64::from(edge.visits) + f64::from(edge.pending);
        let all_tries = 1.0 + self.edges.iter().map(tries).sum::<f64>();
        let (untried, reach) = (self.mean(), f64::from(exploration) * all_tries.sqrt());
        let score = |edge: &Edge<M>| {
            let mean = match tries(edge) {
                0.0 => untried,
                tries => (edge.total + worst * f64::from(edge.pending)) / tries,
            };
            mean + reach * f64::from(edge.prior) / (1.0 + tries(edge))
        };
        let scores = self.edges.iter().map(score).enumerate().rev();
        scores.max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
    }
}

fn worst_reward<G: Encode>() -> f64 {
    if G::SIDES.len() > 1 { -1.0 } else { 0.0 }
}

/// Tells apart what a move may reveal: equal views give equal samples.
fn view_key<G: Encode>(game: &G) -> u64 {
    match G::HIDES {
        true => G::sample(&game.view(), &mut Rng::new(0)).key(),
        false => 0,
    }
}
