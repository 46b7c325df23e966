//! Best-first search guided by the network, which finds good moves long before any proof does.
//!
//! It is PUCT on a graph, so transpositions share their values. A position's value is the mean of
//! its moves' values, weighted by their visits.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Mutex;

use parlour_core::{Meter, locked_briefly};

use super::bits::Cell;
use super::board::Board;
use super::fight::{Advice, Fight};
use crate::problems::network::{exp2, log2};

/// Below the root, only so many of the network's likeliest moves are tried.
const MOST_MOVES: usize = 18;

const EXPLORATION: f32 = 1.8;

/// An answer is seldom the obvious move, so the network's logarithms for moves are scaled by this.
const FAITH_IN_MOVES: f32 = 0.6;

/// Added to every move's prior, and again at the root.
const PRIOR_FLOOR: f32 = 0.01;
const ROOT_PRIOR_FLOOR: f32 = 0.03;

/// An untried move is taken to keep this share of its position's chance.
const UNTRIED_SHARE: f32 = 0.7;

/// The visits from which a position's result is better than the network's guess.
const VISITS_TO_ADVISE: f32 = 6.0;

/// The visits from which a position is worth looking up among the proved ones.
const VISITS_TO_LEARN: f32 = 3.0;

/// How far a proof puts an advised move ahead, for each doubling of a sure position's visits.
const ADVICE_LEAD: f32 = 0.7;

const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) cell: Cell,
    /// Whether it is known to lose. Its visits then count for nothing.
    pub(crate) is_lost: bool,
    /// The threads that have gone this way and are yet to report. Until then each counts as a loss.
    pending: u8,
    pub(crate) prior: f32,
    pub(crate) visits: f32,
    /// The mover's chance after it, when it was last taken.
    pub(crate) chance: f32,
    pub(crate) child: u32,
}

pub(crate) struct Node<const N: usize> {
    pub(crate) board: Board<N>,
    first_edge: u32,
    edges: u16,
    /// Whether the result is known.
    pub(crate) is_final: bool,
    is_on_path: bool,
    /// The network's guess at the mover's chance, and the search's.
    pub(crate) guess: f32,
    pub(crate) chance: f32,
    pub(crate) visits: f32,
}

/// Keys are hashes already.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// The nodes on the way down, each with the edge taken.
type Path = Vec<(usize, usize)>;

/// The mover's chance, and whether it is certain.
type Report = (f32, bool);

pub(crate) struct Puct<const N: usize> {
    pub(crate) nodes: Vec<Node<N>>,
    edges: Vec<Edge>,
    places: HashMap<u64, u32, BuildHasherDefault<Unhashed>>,
    memory: usize,
}

impl<const N: usize> Puct<N> {
    pub(crate) fn new(memory: usize) -> Puct<N> {
        let places = HashMap::default();
        Puct { nodes: Vec::new(), edges: Vec::new(), places, memory }
    }

    /// The chance that the network's odds stand for.
    pub(crate) fn chance_of(odds: f32) -> f32 {
        1.0 / (1.0 + exp2(-odds.clamp(-15.0, 15.0)))
    }

    pub(crate) fn edges(&self, node: &Node<N>) -> &[Edge] {
        &self.edges[node.first_edge as usize..][..usize::from(node.edges)]
    }

    /// The move that wins, or else the one with the best chance, less a margin for few visits.
    pub(crate) fn best(&self, node: &Node<N>, is_wanted: impl Fn(Cell) -> bool) -> Option<Cell> {
        let merit = |edge: &&Edge| match (edge.is_lost, node.is_final) {
            (true, _) => -10.0 - 1.0 / (1.0 + edge.visits),
            (false, true) => edge.chance,
            (false, false) => edge.chance - 3.0 / (edge.visits + 1.0).sqrt() + edge.prior * 1e-3,
        };
        let wanted = self.edges(node).iter().filter(|edge| is_wanted(edge.cell));
        wanted.max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|edge| edge.cell)
    }

    /// What it has found out, for a proof to follow.
    pub(crate) fn advice(&self) -> HashMap<u64, Advice> {
        let advise = |(&key, &place): (&u64, &u32)| {
            let node = &self.nodes[place as usize];
            let is_known = node.is_final || node.visits >= VISITS_TO_ADVISE;
            let best = is_known.then(|| self.best(node, |_| true))??;
            let chance = node.chance.clamp(0.001, 0.999);
            let certainty = if node.is_final { 8.0 } else { log2(node.visits) };
            let odds = log2(chance / (1.0 - chance));
            Some((key, Advice { best, odds, lead: chance * certainty * ADVICE_LEAD }))
        };
        self.places.iter().filter_map(advise).collect()
    }

    /// Takes over what a proof of `fight` has found: whether the mover wins, and with which move.
    pub(crate) fn learn(
        &mut self,
        fight: &Fight<N>,
        result_of: impl Fn(&Board<N>) -> Option<(bool, Option<Cell>)>,
    ) {
        for (&key, &place) in &self.places {
            let node = &mut self.nodes[place as usize];
            if !node.is_final
                && node.visits >= VISITS_TO_LEARN
                && key == fight.key_on_terms(&node.board)
                && let Some((wins, best)) = result_of(&node.board)
            {
                (node.chance, node.is_final) = (f32::from(u8::from(wins)), true);
                let edges = &mut self.edges[node.first_edge as usize..][..usize::from(node.edges)];
                for edge in edges.iter_mut().filter(|edge| !wins || Some(edge.cell) == best) {
                    (edge.chance, edge.is_lost) = (node.chance, !wins);
                }
            }
        }
    }

    /// The place of a position's node, if it has one.
    pub(crate) fn find(&self, fight: &Fight<N>, board: &Board<N>) -> Option<usize> {
        self.places.get(&fight.key_on_terms(board)).map(|&place| place as usize)
    }

    /// Adds a position whose moves' priors are half the network's and half `suggested`.
    pub(crate) fn add_root(
        &mut self,
        fight: &mut Fight<N>,
        board: Board<N>,
        suggested: impl Fn(Cell) -> f32,
    ) {
        let first_edge = self.edges.len();
        self.find_or_add(fight, board);
        for edge in &mut self.edges[first_edge..] {
            edge.prior = (edge.prior + suggested(edge.cell)) / 2.0;
        }
    }

    /// Searches until the result is known, or the meter or the memory runs out. Gives the
    /// place of the position's node.
    pub(crate) fn search(
        &mut self,
        fight: &mut Fight<N>,
        board: Board<N>,
        meter: &mut Meter,
    ) -> usize {
        let root = self.find_or_add(fight, board);
        let puct = Mutex::new(self);
        if meter.remaining().threads() > 1 {
            meter.on_threads(|_, meter| Self::grow(&puct, &mut fight.clone(), root, meter));
        } else {
            Self::grow(&puct, fight, root, meter);
        }
        root
    }

    /// One thread's search. It holds the graph except while the network runs.
    fn grow(shared: &Mutex<&mut Self>, fight: &mut Fight<N>, root: usize, meter: &mut Meter) {
        let (mut puct, mut path) = (locked_briefly(shared), Path::new());
        while !puct.nodes[root].is_final && puct.has_room() && meter.tick() {
            let report = match puct.descend(fight, root, &mut path) {
                Ok(report) => report,
                Err(board) => {
                    drop(puct);
                    let guess = Self::guess(fight, &board, MOST_MOVES);
                    puct = locked_briefly(shared);
                    let place = puct.find(fight, &board);
                    let place = place.unwrap_or_else(|| puct.add(fight, board, guess));
                    if let Some(&(_, edge)) = path.last() {
                        puct.edges[edge].child = place as u32;
                    }
                    (puct.nodes[place].chance, puct.nodes[place].is_final)
                }
            };
            puct.back_up(&mut path, report);
        }
    }

    fn has_room(&mut self) -> bool {
        // The index takes up to 48 bytes a node, while it moves to larger quarters.
        let bytes = size_of::<Node<N>>() + MOST_MOVES * size_of::<Edge>() + 48;
        let most = (self.memory / 8 * 7 / bytes).min(UNSEEN as usize / 2 / MOST_MOVES);
        // The lists take their full size while they are still small, so they never move again.
        let spare = most.saturating_sub(self.nodes.len());
        let is_small = self.nodes.len() < most / 32 || self.nodes.capacity() >= most;
        let is_reserved = is_small
            || (self
                .edges
                .try_reserve_exact((most * MOST_MOVES).saturating_sub(self.edges.len()))
                .is_ok()
                && self.nodes.try_reserve_exact(spare).is_ok());
        is_reserved && spare > 0 && self.edges.len() < (most - 1) * MOST_MOVES
    }

    /// Goes down to a position that has news for the path, or to one that is yet to be seen.
    fn descend(
        &mut self,
        fight: &Fight<N>,
        root: usize,
        path: &mut Path,
    ) -> Result<Report, Board<N>> {
        let mut at = root;
        let end = loop {
            self.nodes[at].is_on_path = true;
            let index = self.most_urgent(&self.nodes[at], at == root);
            path.push((at, index));
            let edge = self.edges[index];
            self.edges[index].pending = edge.pending.wrapping_add(1);
            if edge.child == UNSEEN {
                let board = fight.arena.play(&self.nodes[at].board, edge.cell);
                let Some(place) = self.find(fight, &board) else { break Err(board) };
                self.edges[index].child = place as u32;
            }
            at = self.edges[index].child as usize;
            let child = &self.nodes[at];
            if child.is_on_path {
                break Ok((f32::from(u8::from(child.board.mover() != fight.prover)), false));
            }
            // A child that has been searched more, by other routes, has news enough already.
            if child.is_final || child.visits > edge.visits + f32::from(edge.pending) {
                break Ok((child.chance, child.is_final));
            }
        };
        path.iter().for_each(|&(at, _)| self.nodes[at].is_on_path = false);
        end
    }

    fn back_up(&mut self, path: &mut Path, (mut chance, mut is_final): Report) {
        while let Some((at, index)) = path.pop() {
            let (node, edge) = (&self.nodes[at], &mut self.edges[index]);
            edge.pending = edge.pending.wrapping_sub(1);
            // Another thread may have settled this move, or the whole position, in the meantime.
            if !node.is_final && !edge.is_lost {
                (edge.visits, edge.chance) = (edge.visits + 1.0, 1.0 - chance);
                edge.is_lost = is_final && chance == 1.0;
                let report = if is_final && chance == 0.0 { (1.0, true) } else { self.mean(node) };
                let node = &mut self.nodes[at];
                (node.chance, node.is_final) = report;
                node.visits += 1.0;
            }
            (chance, is_final) = (self.nodes[at].chance, self.nodes[at].is_final);
        }
    }

    /// A node's chance, and whether every move is known to lose.
    fn mean(&self, node: &Node<N>) -> (f32, bool) {
        let (mut sum, mut weight, mut is_lost) = (node.guess, 1.0, true);
        for edge in self.edges(node).iter().filter(|edge| !edge.is_lost) {
            // Good moves count for more than their visits, which brings the mean nearer minimax.
            let say = edge.visits * (edge.chance + 0.5);
            (sum, weight, is_lost) = (sum + say * edge.chance, weight + say, false);
        }
        if is_lost { (0.0, true) } else { ((sum / weight).clamp(1e-6, 1.0 - 1e-6), false) }
    }

    fn most_urgent(&self, node: &Node<N>, is_root: bool) -> usize {
        // Where the result seems sure, small differences are all there is to go on.
        let spread = (node.chance * (1.0 - node.chance)).sqrt() + 0.1;
        let exploration = EXPLORATION * spread * node.visits.sqrt();
        // A problem's answer is a move that does not look the part, so the root tries all.
        let (exploration, floor) =
            if is_root { (exploration * 2.0, ROOT_PRIOR_FLOOR) } else { (exploration, 0.0) };
        let untried = node.chance * UNTRIED_SHARE;
        let (mut best, mut highest) = (0, f32::MIN);
        for (index, edge) in self.edges(node).iter().enumerate() {
            let chance = if edge.visits > 0.0 { edge.chance } else { untried };
            let (reported, all) = (1.0 + edge.visits, 1.0 + edge.visits + f32::from(edge.pending));
            let urgency = (chance * reported + exploration * (edge.prior + floor)) / all;
            if urgency > highest && !edge.is_lost {
                (best, highest) = (index, urgency);
            }
        }
        node.first_edge as usize + best
    }

    /// The place of a position's node. A new one gets all its moves.
    fn find_or_add(&mut self, fight: &mut Fight<N>, board: Board<N>) -> usize {
        self.find(fight, &board).unwrap_or_else(|| {
            let guess = Self::guess(fight, &board, usize::MAX);
            self.add(fight, board, guess)
        })
    }

    /// What a position seems worth. Unless that is certain, the fight is left with its moves.
    fn guess(fight: &mut Fight<N>, board: &Board<N>, most_moves: usize) -> Report {
        match fight.evaluate(board) {
            Err((winner, _)) => (f32::from(u8::from(winner == board.mover())), true),
            Ok(_) if fight.moves().next().is_none() => (0.0, true),
            Ok(odds) => {
                fight.keep_likeliest(most_moves);
                (Self::chance_of(odds), false)
            }
        }
    }

    /// Adds the position that was last guessed at.
    fn add(&mut self, fight: &Fight<N>, board: Board<N>, (guess, is_final): Report) -> usize {
        let (place, first_edge) = (self.nodes.len(), self.edges.len());
        if !is_final {
            let share = |lag: f32| exp2(-lag * FAITH_IN_MOVES) + PRIOR_FLOOR;
            let total: f32 = fight.moves().map(|(_, lag)| share(lag)).sum();
            self.edges.extend(fight.moves().map(|(cell, lag)| {
                let prior = share(lag) / total;
                Edge {
                    cell,
                    is_lost: false,
                    pending: 0,
                    prior,
                    visits: 0.0,
                    chance: 0.0,
                    child: UNSEEN,
                }
            }));
        }
        self.places.insert(fight.key_on_terms(&board), place as u32);
        self.nodes.push(Node {
            board,
            first_edge: first_edge as u32,
            edges: (self.edges.len() - first_edge) as u16,
            is_final,
            is_on_path: false,
            guess,
            chance: guess,
            visits: 1.0,
        });
        place
    }
}
