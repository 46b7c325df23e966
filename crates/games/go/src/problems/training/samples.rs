//! Noting what the network should have seen in the positions of a search.

use std::collections::HashSet;

use parlour_core::{Meter, Rng};
use parlour_search::{Answer, Branch, Prover, Question};

use crate::problems::local_search::bits::Cell;
use crate::problems::local_search::board::Board;
use crate::problems::local_search::fight::{Fight, Grounds};
use crate::problems::local_search::puct::{Edge, Node, Puct};
use crate::problems::network::Input;

/// The visits from which a position's result is worth learning.
const LEAST_VISITS: f32 = 20.0;

/// The positions in a proof from which it is worth learning.
const LEAST_PROOF: u32 = 4;

/// By how much the network must underrate a position for that to be a surprise.
const LEAST_SURPRISE: f32 = 0.5;

/// Far more than any one proof of the training needs.
const PROOF_MEMORY: usize = 1 << 26;

/// A position, and what a search found out about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// The position.
    pub input: Input,
    /// The legal moves, by their place among the input's, each with how good it is. These add up
    /// to one. There are none if all are hopeless.
    pub shares: Vec<(u16, f32)>,
    /// The chance that the side to move wins.
    pub chance: f32,
}

impl Sample {
    pub(super) fn new<const N: usize>(
        fight: &mut Fight<N>,
        board: &Board<N>,
        chance: f32,
        merit: impl Fn(Cell) -> f32,
    ) -> Option<Sample> {
        let prospects = fight.arena.judge(board).err()?;
        fight.describe(board, &prospects);
        let legal = || (0..).zip(&fight.features.moves).filter(|(_, (_, is_legal))| *is_legal);
        let total: f32 = legal().map(|(_, mv)| merit(mv.0)).sum();
        let shares = legal().filter(|_| total > 0.0).map(|(at, mv)| (at, merit(mv.0) / total));
        Some(Sample { input: fight.features.input.clone(), shares: shares.collect(), chance })
    }
}

/// The samples from one problem, and the position whose win was the least expected.
pub(super) struct Notes<'a, const N: usize> {
    pub(super) samples: &'a mut Vec<Sample>,
    pub(super) surprise: Option<(f32, Board<N>)>,
    pub(super) rng: &'a mut Rng,
}

impl<const N: usize> Notes<'_, N> {
    /// Takes samples from a search, by preference where it corrected the network.
    pub(super) fn review(&mut self, fight: &mut Fight<N>, puct: &Puct<N>) {
        let chances = sharpened(puct);
        for (node, &chance) in puct.nodes.iter().zip(&chances) {
            let keenness = 0.25 + 3.0 * (chance - node.guess).abs() + node.visits / 200.0;
            let least_visits = if node.is_final { 4.0 } else { LEAST_VISITS };
            if node.visits >= least_visits && self.rng.fraction() < keenness.into() {
                let merit = |cell| {
                    let edge = puct.edges(node).iter().find(|edge| edge.cell == cell);
                    edge.filter(|_| chance > 0.03).map_or(0.0, |edge| weight(node, edge, &chances))
                };
                self.samples.extend(Sample::new(fight, &node.board, chance, merit));
                if node.visits > 100.0 {
                    self.consider(node.board, chance - node.guess);
                }
            }
        }
    }

    /// Takes samples from proofs of a line's positions, from the last back. Proofs find the moves
    /// that the network would never try, and keep its values honest.
    pub(super) fn prove(&mut self, fight: &Fight<N>, line: &[Board<N>], meter: &mut Meter) {
        let recorder = Recorder {
            fight: Fight::new(fight.arena.clone(), fight.net.clone()),
            notes: self,
            noted: HashSet::new(),
        };
        let mut prover = Prover::new(recorder, PROOF_MEMORY);
        line.iter().rev().all(|&board| prover.prove(board, meter).is_some());
    }

    fn consider(&mut self, board: Board<N>, surprise: f32) {
        if surprise > self.surprise.map_or(LEAST_SURPRISE, |(greatest, _)| greatest) {
            self.surprise = Some((surprise, board));
        }
    }
}

/// The chance of each node, with the moves that were only explored played down at every level.
fn sharpened<const N: usize>(puct: &Puct<N>) -> Vec<f32> {
    let mut chances: Vec<_> = puct.nodes.iter().map(|node| node.chance).collect();
    // A node's children mostly come after it, and a second sweep catches up with the others.
    for (at, node) in [(); 2].iter().flat_map(|()| puct.nodes.iter().enumerate().rev()) {
        if !node.is_final {
            let (mut sum, mut total) = (node.guess, 1.0);
            for edge in puct.edges(node) {
                let weight = weight(node, edge, &chances);
                (sum, total) = (sum + weight * after(edge, &chances), total + weight);
            }
            chances[at] = sum / total;
        }
    }
    chances
}

fn after(edge: &Edge, chances: &[f32]) -> f32 {
    chances.get(edge.child as usize).map_or(0.0, |chance| 1.0 - chance)
}

/// How much a move counts towards the result of its position.
fn weight<const N: usize>(node: &Node<N>, edge: &Edge, chances: &[f32]) -> f32 {
    match (edge.is_lost, node.is_final) {
        (true, _) => 0.0,
        (false, true) => f32::from(u8::from(edge.chance == 1.0)),
        (false, false) => (edge.visits * (after(edge, chances) + 0.15)).powi(2),
    }
}

/// A fight that notes some of its results, the hard and the unexpected ones by preference.
struct Recorder<'a, 'b, const N: usize> {
    fight: Fight<N>,
    notes: &'a mut Notes<'b, N>,
    /// The keys of the positions looked at.
    noted: HashSet<u64>,
}

impl<const N: usize> Recorder<'_, '_, N> {
    fn note(&mut self, board: &Board<N>, winning: Option<Cell>, grounds: Grounds<N>) -> Grounds<N> {
        if grounds.size >= LEAST_PROOF
            && self.noted.insert(board.key())
            && let Ok(odds) = self.fight.evaluate(board)
        {
            let chance = f32::from(u8::from(winning.is_some()));
            let surprise = chance - Puct::<N>::chance_of(odds);
            let lag =
                self.fight.moves().find(|&(cell, _)| Some(cell) == winning).map_or(0.0, |it| it.1);
            let keenness = grounds.size.min(100) as f32 / 400.0 + 3.0 * surprise.abs() + lag / 20.0;
            if self.notes.rng.fraction() < keenness.into() {
                let merit = |cell| f32::from(u8::from(Some(cell) == winning));
                self.notes.samples.extend(Sample::new(&mut self.fight, board, chance, merit));
            }
            self.notes.consider(*board, surprise - 0.2);
        }
        grounds
    }
}

impl<const N: usize> Question for Recorder<'_, '_, N> {
    type Node = Board<N>;
    type Move = Cell;
    type Grounds = Grounds<N>;

    fn key(&self, board: &Board<N>) -> u64 {
        self.fight.key(board)
    }
    fn is_provers_turn(&self, board: &Board<N>) -> bool {
        self.fight.is_provers_turn(board)
    }
    fn play(&self, board: &Board<N>, cell: Cell) -> Board<N> {
        self.fight.play(board, cell)
    }
    fn expand(
        &mut self,
        board: &Board<N>,
        branches: &mut Vec<Branch<Cell>>,
    ) -> Option<Answer<Cell, Grounds<N>>> {
        self.fight.expand(board, branches)
    }
    fn win_grounds(&mut self, board: &Board<N>, cell: Cell, after: Grounds<N>) -> Grounds<N> {
        let grounds = self.fight.win_grounds(board, cell, after);
        self.note(board, Some(cell), grounds)
    }
    fn refuted(
        &mut self,
        board: &Board<N>,
        cell: Cell,
        after: Grounds<N>,
        gathered: &mut Grounds<N>,
        others: &mut [Branch<Cell>],
    ) {
        self.fight.refuted(board, cell, after, gathered, others);
    }
    fn loss_grounds(&mut self, board: &Board<N>, gathered: Grounds<N>) -> Grounds<N> {
        let grounds = self.fight.loss_grounds(board, gathered);
        self.note(board, None, grounds)
    }
    fn repetition_grounds(&mut self, board: &Board<N>) -> Grounds<N> {
        self.fight.repetition_grounds(board)
    }
}
