//! Searching fights, and noting what the network should have seen in them.

use std::collections::HashSet;

use parlour_core::{Budget, Meter, Rng};
use parlour_search::{Answer, Branch, Prover, Question};

use super::super::bits::Cell;
use super::super::board::{Board, PASS};
use super::super::fight::{Fight, Grounds};
use super::super::net::{Input, Net};
use super::super::sounding::{Edge, Node, Sounding};
use super::problems::Problem;

/// The visits from which a position's result is worth learning.
const LEAST_VISITS: f32 = 20.0;

/// The positions in a proof from which it is worth learning.
const LEAST_PROOF: u32 = 4;

/// The nodes for a problem's proofs, beside those for one of its moves.
const PROOF_SHARE: u64 = 5;

/// By how much the network must underrate a position for that to be a surprise.
const LEAST_SURPRISE: f32 = 0.5;

/// The problems kept whose answer surprised the network.
const MOST_SURPRISES: usize = 6_000;

/// A position, and what a search found out about it.
pub(super) struct Lesson {
    pub(super) input: Input,
    /// The legal moves, by their place among the input's, each with how good it is. These add up
    /// to one. There are none if all are hopeless.
    pub(super) shares: Vec<(u16, f32)>,
    pub(super) chance: f32,
}

impl Lesson {
    fn new<const N: usize>(
        fight: &mut Fight<N>,
        board: &Board<N>,
        chance: f32,
        merit: impl Fn(Cell) -> f32,
    ) -> Option<Lesson> {
        let prospects = fight.arena.judge(board).err()?;
        fight.describe(board, &prospects);
        let legal = || {
            (0..)
                .zip(&fight.features.moves)
                .filter(|(_, (_, is_legal))| *is_legal)
        };
        let total: f32 = legal().map(|(_, mv)| merit(mv.0)).sum();
        let shares = legal()
            .filter(|_| total > 0.0)
            .map(|(at, mv)| (at, merit(mv.0) / total));
        Some(Lesson {
            input: fight.features.input.clone(),
            shares: shares.collect(),
            chance,
        })
    }
}

/// A source of lessons. Clever moves are rare in random fights, so it varies those that had one.
pub(super) struct Teacher {
    surprises: Vec<Problem>,
    rng: Rng,
}

impl Teacher {
    pub(super) fn new(seed: u64) -> Teacher {
        Teacher {
            surprises: Vec::new(),
            rng: Rng::new(seed),
        }
    }

    /// Searches problems, with about `nodes` for each move, until there are `count` lessons.
    pub(super) fn gather(&mut self, net: &Net, count: usize, nodes: u64) -> Vec<Lesson> {
        let (mut lessons, rng) = (Vec::new(), &mut Rng::new(self.rng.next_u64()));
        while lessons.len() < count {
            let known = rng
                .choose(&self.surprises)
                .filter(|_| self.surprises.len() > 200 && rng.below(5) < 3);
            let plies = if known.is_some() { 12 } else { 30 };
            let Some(Problem { arena, board }) = known
                .map(|known| known.varied(rng))
                .or_else(|| Problem::draw(rng))
            else {
                continue;
            };
            let mut fight = Fight::new(arena, net);
            let (sounding, line) = play_out(&mut fight, board, plies, nodes, rng);
            let mut notes = Notes {
                lessons: &mut lessons,
                surprise: None,
                rng,
            };
            notes.review(&mut fight, &sounding);
            // Proofs find the moves that the network would never try, and keep its values honest.
            let (arena, sounded) = (fight.arena.clone(), notes.surprise.take());
            let recorder = Recorder {
                fight,
                notes: &mut notes,
                noted: HashSet::new(),
            };
            let (mut prover, mut meter) =
                (Prover::new(recorder, 1 << 28), meter(nodes * PROOF_SHARE));
            line.iter()
                .rev()
                .all(|&board| prover.prove(board, &mut meter).is_some());
            let rng = notes.rng;
            for (_, board) in sounded.into_iter().chain(notes.surprise) {
                if self.surprises.len() == MOST_SURPRISES {
                    self.surprises.swap_remove(rng.index(MOST_SURPRISES));
                }
                self.surprises.push(Problem {
                    arena: arena.clone(),
                    board,
                });
            }
        }
        lessons
    }
}

/// The lessons from one problem, and the position whose win was the least expected.
struct Notes<'a> {
    lessons: &'a mut Vec<Lesson>,
    surprise: Option<(f32, Board<2>)>,
    rng: &'a mut Rng,
}

impl Notes<'_> {
    /// Takes lessons from a search, by preference where it corrected the network.
    fn review(&mut self, fight: &mut Fight<2>, sounding: &Sounding<2>) {
        let chances = sharpened(sounding);
        for (node, &chance) in sounding.nodes.iter().zip(&chances) {
            let keenness = 0.25 + 3.0 * (chance - node.guess).abs() + node.visits / 200.0;
            let least_visits = if node.is_final { 4.0 } else { LEAST_VISITS };
            if node.visits >= least_visits && self.rng.fraction() < keenness.into() {
                let merit = |cell| {
                    let edge = sounding.edges(node).iter().find(|edge| edge.cell == cell);
                    edge.filter(|_| chance > 0.03)
                        .map_or(0.0, |edge| weight(node, edge, &chances))
                };
                self.lessons
                    .extend(Lesson::new(fight, &node.board, chance, merit));
                if node.visits > 100.0 {
                    self.consider(node.board, chance - node.guess);
                }
            }
        }
    }

    fn consider(&mut self, board: Board<2>, surprise: f32) {
        if surprise
            > self
                .surprise
                .map_or(LEAST_SURPRISE, |(greatest, _)| greatest)
        {
            self.surprise = Some((surprise, board));
        }
    }
}

fn meter(nodes: u64) -> Meter {
    Meter::new(&Budget::new().with_nodes(nodes))
}

/// Plays a fight, in which the side that is far ahead passes, to keep it in the balance. Gives the
/// search and the positions.
fn play_out(
    fight: &mut Fight<2>,
    mut board: Board<2>,
    plies: usize,
    nodes: u64,
    rng: &mut Rng,
) -> (Sounding<2>, Vec<Board<2>>) {
    let (mut sounding, mut passes, mut line) = (Sounding::new(1 << 30), 0, Vec::new());
    for _ in 0..plies {
        let root = sounding.search(fight, board, &mut meter(nodes / 12));
        let passed = fight.arena.play(&board, PASS);
        let is_far_ahead = sounding.nodes[root].chance > 0.9 && passes < plies / 5 && {
            let idle = sounding.search(fight, passed, &mut meter(nodes / 24));
            sounding.nodes[idle].chance < 0.4 || rng.below(4) == 0
        };
        // An answer is likelier to be overlooked than a threat.
        if (0.08..0.85).contains(&sounding.nodes[root].chance) || rng.below(12) == 0 {
            sounding.search(fight, board, &mut meter(nodes));
        }
        let root = &sounding.nodes[root];
        let is_open = !root.is_final && (passes < plies / 5 || (0.02..0.98).contains(&root.chance));
        let Some(cell) = sounding.best(root, |cell| cell != PASS).filter(|_| is_open) else {
            break;
        };
        passes += usize::from(is_far_ahead);
        line.push(board);
        board = if is_far_ahead {
            passed
        } else {
            fight.arena.play(&board, cell)
        };
    }
    // What the later searches found out is carried back to the earlier positions.
    for &earlier in line.iter().rev() {
        let root = sounding.search(fight, earlier, &mut meter(0));
        let more = sounding.nodes[root].visits.min(nodes as f32) as u64 / 3;
        sounding.search(fight, earlier, &mut meter(more));
    }
    (sounding, line)
}

/// The chance of each node, with the moves that were only explored played down at every level.
fn sharpened(sounding: &Sounding<2>) -> Vec<f32> {
    let mut chances: Vec<_> = sounding.nodes.iter().map(|node| node.chance).collect();
    // A node's children mostly come after it, and a second sweep catches up with the others.
    for (at, node) in [(); 2]
        .iter()
        .flat_map(|()| sounding.nodes.iter().enumerate().rev())
    {
        if !node.is_final {
            let (mut sum, mut total) = (node.guess, 1.0);
            for edge in sounding.edges(node) {
                let weight = weight(node, edge, &chances);
                (sum, total) = (sum + weight * after(edge, &chances), total + weight);
            }
            chances[at] = sum / total;
        }
    }
    chances
}

fn after(edge: &Edge, chances: &[f32]) -> f32 {
    chances
        .get(edge.child as usize)
        .map_or(0.0, |chance| 1.0 - chance)
}

/// How much a move counts towards the result of its position.
fn weight(node: &Node<2>, edge: &Edge, chances: &[f32]) -> f32 {
    match (edge.is_lost, node.is_final) {
        (true, _) => 0.0,
        (false, true) => f32::from(u8::from(edge.chance == 1.0)),
        (false, false) => (edge.visits * (after(edge, chances) + 0.15)).powi(2),
    }
}

/// A fight that notes some of its results, the hard and the unexpected ones by preference.
struct Recorder<'a, 'b> {
    fight: Fight<'a, 2>,
    notes: &'a mut Notes<'b>,
    /// The keys of the positions looked at.
    noted: HashSet<u64>,
}

impl Recorder<'_, '_> {
    fn note(&mut self, board: &Board<2>, winning: Option<Cell>, grounds: Grounds<2>) -> Grounds<2> {
        if grounds.size >= LEAST_PROOF
            && self.noted.insert(board.key())
            && let Ok(odds) = self.fight.weigh(board)
        {
            let chance = f32::from(u8::from(winning.is_some()));
            let surprise = chance - Sounding::<2>::chance_of(odds);
            let lag = self
                .fight
                .moves()
                .find(|&(cell, _)| Some(cell) == winning)
                .map_or(0.0, |it| it.1);
            let keenness = grounds.size.min(100) as f32 / 400.0 + 3.0 * surprise.abs() + lag / 20.0;
            if self.notes.rng.fraction() < keenness.into() {
                let merit = |cell| f32::from(u8::from(Some(cell) == winning));
                self.notes
                    .lessons
                    .extend(Lesson::new(&mut self.fight, board, chance, merit));
            }
            self.notes.consider(*board, surprise - 0.2);
        }
        grounds
    }
}

impl Question for Recorder<'_, '_> {
    type Node = Board<2>;
    type Move = Cell;
    type Grounds = Grounds<2>;

    fn key(&self, board: &Board<2>) -> u64 {
        self.fight.key(board)
    }
    fn is_provers_turn(&self, board: &Board<2>) -> bool {
        self.fight.is_provers_turn(board)
    }
    fn play(&self, board: &Board<2>, cell: Cell) -> Board<2> {
        self.fight.play(board, cell)
    }
    fn expand(
        &mut self,
        board: &Board<2>,
        branches: &mut Vec<Branch<Cell>>,
    ) -> Option<Answer<Cell, Grounds<2>>> {
        self.fight.expand(board, branches)
    }
    fn win_grounds(&mut self, board: &Board<2>, cell: Cell, after: Grounds<2>) -> Grounds<2> {
        let grounds = self.fight.win_grounds(board, cell, after);
        self.note(board, Some(cell), grounds)
    }
    fn refuted(
        &mut self,
        board: &Board<2>,
        cell: Cell,
        after: Grounds<2>,
        gathered: &mut Grounds<2>,
        others: &mut [Branch<Cell>],
    ) {
        self.fight.refuted(board, cell, after, gathered, others);
    }
    fn loss_grounds(&mut self, board: &Board<2>, gathered: Grounds<2>) -> Grounds<2> {
        let grounds = self.fight.loss_grounds(board, gathered);
        self.note(board, None, grounds)
    }
    fn repetition_grounds(&mut self, board: &Board<2>) -> Grounds<2> {
        self.fight.repetition_grounds(board)
    }
}
