//! Makes `weights.bin`: the solver searches random problems, and the network learns from that.
//!
//! `cargo test --release -p parlour-go --lib -- --ignored train` gives it one more round.

use std::collections::HashSet;

use parlour_core::{Budget, Game, Meter, Rng, accelerated};
use parlour_search::{Answer, Branch, Prover, Question};

use super::bits::{Cell, Window};
use super::board::{Arena, Board, PASS};
use super::features::FACTS;
use super::fight::{Fight, Grounds};
use super::net::*;
use super::sounding::{Edge, Sounding};
use crate::generate::sketch::{Style, sketch, skirmish};
use crate::solve::frame::{Aim, Frame};
use crate::solve::survey::{Survey, grown};
use crate::{Colour, Go, Move, PointSet, Size};

const BATCH: usize = 128;

#[test]
#[ignore = "rewrites weights.bin, and takes about two minutes"]
fn train() -> std::io::Result<()> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/solve/reading/weights.bin");
    let bytes = std::fs::read(path)?;
    let rng = &mut Rng::new(
        bytes.iter().fold(0, |seed, &byte| parlour_core::mix(seed ^ u64::from(byte))),
    );
    let mut pupil = Pupil::new(&bytes, rng);
    let lessons = gather(&pupil.net, 600_000, 16, 500, rng);
    let [moves, chances] = pupil.study(&lessons, 1_500_000, 0.0015, rng);
    println!("cross-entropy of moves {moves}, squared error of chances {chances}");
    std::fs::write(path, pupil.to_bytes())
}

/// A position, and what a search found out about it.
pub(crate) struct Lesson {
    input: Input,
    /// By spot, how good each move is, adding up to one. It is empty if all are hopeless.
    shares: Vec<f32>,
    chance: f32,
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
        let input = fight.features.input.clone();
        let total: f32 = input.spots.iter().map(|spot| merit(spot.cell)).sum();
        let shares = input
            .spots
            .iter()
            .filter(|_| total > 0.0)
            .map(|spot| merit(spot.cell) / total)
            .collect();
        Some(Lesson { input, shares, chance })
    }
}

/// A fight that notes some of its results, the hard ones by preference.
struct Recorder<'a, const N: usize> {
    fight: Fight<'a, N>,
    lessons: &'a mut Vec<Lesson>,
    /// The keys of the positions noted.
    noted: HashSet<u64>,
    rng: Rng,
}

impl<const N: usize> Recorder<'_, N> {
    fn note(&mut self, board: &Board<N>, winning: Option<Cell>, grounds: Grounds<N>) -> Grounds<N> {
        // The more that one problem has given, the larger a proof must be to count.
        if self.rng.index(32 + self.noted.len()) < grounds.size.min(64) as usize
            && self.noted.insert(board.key())
        {
            let merit = |cell| f32::from(u8::from(Some(cell) == winning));
            self.lessons.extend(Lesson::new(
                &mut self.fight,
                board,
                f32::from(u8::from(winning.is_some())),
                merit,
            ));
        }
        grounds
    }
}

impl<const N: usize> Question for Recorder<'_, N> {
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

/// The position with one more stone, of either colour, in contact near the group.
fn scuffle(game: &Go, group: PointSet, rng: &mut Rng) -> Go {
    let mut game = game.with_turn(Colour::BOTH[rng.index(2)]);
    let near = (0..3).fold(group, |near, _| grown(near, game.size().points()));
    let contact = game.stones(game.to_move().opponent()).neighbours() & game.empty_points() & near;
    let points: Vec<_> = contact.iter().filter(|point| point.row() > 0).collect();
    if let Some(&point) = rng.choose(&points) {
        game.play(Move::Place(point)).ok();
    }
    game
}

/// A random question about a position.
fn pose(game: &Go, defender: Colour, seeds: PointSet, rng: &mut Rng) -> Option<Frame> {
    let survey = Survey::new(game);
    // Now and then the stones at stake are some that the group itself has shut in.
    let captives = survey.groups(defender.opponent(), 8);
    let captive = rng.choose(&captives).filter(|group| group.stones.len() > 1 && rng.below(4) == 0);
    let (defender, seeds) = captive.map_or((defender, seeds), |group| (group.colour, group.stones));
    let own = game.stones(defender);
    let chains: Vec<_> = (seeds & own).flood(own).components().collect();
    let chain = *rng.choose(&chains)?;
    let largest = chains.iter().copied().max_by_key(|chain| chain.len())?;
    let group = survey.group_of(defender, seeds & own, 4);
    let area = survey.area(&group, [1, 1, 2, 2, 2][rng.index(5)]);
    let walled =
        |aim, target, rng: &mut Rng| survey.frame(&group, aim, target, area, rng.below(2) == 0);
    Some(match rng.below(20) {
        0 => Frame::open(game, defender, Aim::Link, chain | largest, area),
        1..=2 => {
            let colour = Colour::BOTH[rng.index(2)];
            let liberties = |chain: &PointSet| (chain.neighbours() & game.empty_points()).len();
            let weak: Vec<_> =
                game.stones(colour).components().filter(|chain| liberties(chain) <= 3).collect();
            let target = *rng.choose(&weak)?;
            let area = (0..5).fold(target, |area, _| grown(area, game.size().points()));
            Frame::open(
                game,
                colour,
                Aim::Chase { liberties: liberties(&target) as u8 + 2 },
                target,
                area,
            )
        }
        3..=5 => walled(Aim::Stones, chain | largest, rng),
        6 | 7 => walled(Aim::Life, largest, rng),
        _ => walled(Aim::Life, group.stones, rng),
    })
}

/// Searches random problems until there are `count` lessons.
pub(crate) fn gather(
    net: &Net,
    count: usize,
    most_room: usize,
    nodes: u64,
    rng: &mut Rng,
) -> Vec<Lesson> {
    let mut lessons = Vec::new();
    while lessons.len() < count {
        let style =
            Style { room: 4 + rng.index(most_room - 3), looseness: rng.fraction(), has_cuts: true };
        let drawn = match rng.below(10) {
            0 => skirmish(Size::NINE, 8 + rng.index(20), rng)
                .map(|game| (game.clone(), game.stones(Colour::White))),
            _ => sketch(Size::THIRTEEN, Colour::White, style, rng),
        };
        let Some((mut game, seeds)) = drawn else { continue };
        for _ in 0..rng.below(3) * rng.below(5) {
            game = scuffle(&game, seeds, rng);
        }
        let Some(frame) = pose(&game, Colour::White, seeds, rng) else { continue };
        let window = Window::about(frame.region | frame.target, game.size());
        if window.cells() <= 128 {
            let (mut arena, board) = Arena::<2>::new(&game, &frame, window);
            arena.threats = [[0, 0], [2, 0], [0, 2], [2, 0], [0, 2]][rng.index(5)];
            play_out(Fight::new(arena, net), board, nodes, &mut lessons, rng);
        }
    }
    lessons
}

/// Plays a fight, in which the side that is far ahead passes, to keep it in the balance.
fn play_out(
    mut fight: Fight<2>,
    mut board: Board<2>,
    nodes: u64,
    lessons: &mut Vec<Lesson>,
    rng: &mut Rng,
) {
    let meter = |nodes| Meter::new(&Budget::new().with_nodes(nodes));
    let (mut sounding, mut passes) = (Sounding::new(1 << 28), 0);
    for _ in 0..40 {
        let root = sounding.search(&mut fight, board, &mut meter(nodes / 8));
        if (0.03..0.97).contains(&sounding.nodes[root].chance) || rng.below(6) == 0 {
            sounding.search(&mut fight, board, &mut meter(nodes));
        }
        let root = &sounding.nodes[root];
        let passed = fight.arena.play(&board, PASS);
        let is_far_ahead = root.chance > 0.9 && passes < 6 && {
            let idle = sounding.search(&mut fight, passed, &mut meter(nodes / 8));
            sounding.nodes[idle].chance < 0.3 || rng.below(4) == 0
        };
        let root = sounding.search(&mut fight, board, &mut meter(0));
        let root = &sounding.nodes[root];
        let best = sounding.best(root, |cell| cell != PASS);
        let Some(cell) =
            best.filter(|_| !root.is_final && (passes < 6 || (0.01..0.99).contains(&root.chance)))
        else {
            break;
        };
        passes += usize::from(is_far_ahead);
        let next = fight.arena.play(&board, if is_far_ahead { PASS } else { cell });
        board = next;
    }
    for node in
        sounding.nodes.iter().filter(|node| node.visits >= if node.is_final { 4.0 } else { 16.0 })
    {
        let edges = sounding.edges(node);
        // Squared visits play down the moves that were only explored.
        let weight = |edge: &Edge| match (edge.is_lost, node.is_final) {
            (true, _) => 0.0,
            (false, true) => f32::from(u8::from(edge.chance == 1.0)),
            (false, false) => edge.visits * edge.visits * (edge.chance + 0.02),
        };
        let total: f32 = edges.iter().map(weight).sum();
        let chance =
            edges.iter().map(|edge| weight(edge) * edge.chance).sum::<f32>() / total.max(1e-9);
        let merit =
            |cell| edges.iter().find(|edge| edge.cell == cell && chance > 0.03).map_or(0.0, weight);
        lessons.extend(Lesson::new(&mut fight, &node.board, chance, merit));
    }
    // Proofs keep the values honest, and teach the quickest way to finish.
    let recorder =
        Recorder { fight, lessons, noted: HashSet::new(), rng: Rng::new(rng.next_u64()) };
    Prover::new(recorder, 1 << 28).prove(board, &mut meter(nodes * 2));
}

/// A network, and Adam's running means of its gradient and of the gradient's square.
pub(crate) struct Pupil {
    pub(crate) net: Net,
    means: [Vec<Row>; 2],
}

impl Pupil {
    /// Goes on from stored weights, or starts afresh if there are none.
    pub(crate) fn new(bytes: &[u8], rng: &mut Rng) -> Pupil {
        let mut net = Net::from_bytes(bytes);
        if bytes.is_empty() {
            net.rows.as_flattened_mut().fill_with(|| (rng.fraction() as f32 - 0.5) * 0.15);
        }
        Pupil { means: [0.0, 1e-4].map(|mean| vec![[mean; WIDTH]; 2 * ROWS]), net }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let weights = self.net.rows.as_flattened().iter();
        weights.flat_map(|weight| ((weight / WEIGHT_UNIT).round() as i16).to_le_bytes()).collect()
    }

    /// Learns from `count` lessons drawn at random, at a rate that falls to nothing. Returns the
    /// mean losses on moves and on chances.
    pub(crate) fn study(
        &mut self,
        lessons: &[Lesson],
        count: usize,
        rate: f32,
        rng: &mut Rng,
    ) -> [f32; 2] {
        let (mut gradient, mut activations) =
            (vec![[0.0; WIDTH]; 2 * ROWS], Activations::default());
        let (mut losses, batches) = ([0.0; 2], count / BATCH);
        accelerated(
            #[inline(always)]
            || {
                for batch in 0..batches {
                    for _ in 0..BATCH {
                        let lesson = &lessons[rng.index(lessons.len())];
                        let loss = self.backpropagate(lesson, &mut activations, &mut gradient);
                        (0..2).for_each(|index| losses[index] += loss[index] / count as f32);
                    }
                    self.step(&mut gradient, rate * (1.0 - batch as f32 / batches as f32));
                }
            },
        );
        losses
    }

    #[inline(always)]
    fn step(&mut self, gradient: &mut [Row], rate: f32) {
        let [means, squares] = self.means.each_mut().map(|rows| rows.as_flattened_mut());
        let weights = self.net.rows.as_flattened_mut().iter_mut().zip(gradient.as_flattened_mut());
        for ((weight, slope), (mean, square)) in weights.zip(means.iter_mut().zip(squares)) {
            // The tiny term keeps unused weights' means from becoming subnormal, which is slow.
            let slope = std::mem::take(slope) / BATCH as f32 + 1e-12;
            *mean += 0.1 * (slope - *mean);
            *square += 0.005 * (slope * slope - *square);
            *weight -= rate * (*mean / (square.sqrt() + 1e-5) + 0.02 * *weight);
        }
    }

    #[inline(always)]
    fn backpropagate(
        &self,
        lesson: &Lesson,
        activations: &mut Activations,
        gradient: &mut [Row],
    ) -> [f32; 2] {
        let (input, spots) = (&lesson.input, &lesson.input.spots);
        let odds = self.net.run(input, activations);
        let Activations { states, merits } = activations;
        let rows = &self.net.rows[input.mover * ROWS..][..ROWS];
        let gradient = &mut gradient[input.mover * ROWS..][..ROWS];

        let chance = 1.0 / (1.0 + (-odds).exp2());
        let odds_error = chance - lesson.chance;
        let mut losses = [0.0, odds_error * odds_error];
        let mut slopes = vec![[0.0; WIDTH]];
        add(&mut gradient[ODDS], &states[LAYERS][0], 2.0 * odds_error);
        add(&mut slopes[0], &rows[ODDS], 2.0 * odds_error);
        for layer in (0..LAYERS).rev() {
            let first = FACTS + layer * LAYER_ROWS;
            let (weights, changes) =
                (&rows[first..][..LAYER_ROWS], &mut gradient[first..][..LAYER_ROWS]);
            slopes =
                back_through(weights, changes, spots, &states[layer], &states[layer + 1], &slopes);
            if layer + 1 == LAYERS && !lesson.shares.is_empty() {
                let legal = || (0..spots.len()).filter(|&index| spots[index].is_legal);
                let top = legal().fold(f32::MIN, |top, index| top.max(merits[index]));
                let total: f32 = legal().map(|index| (merits[index] - top).max(-40.0).exp2()).sum();
                for index in legal() {
                    let share = (merits[index] - top).max(-40.0).exp2() / total;
                    let error = share - lesson.shares[index];
                    add(&mut gradient[MERIT], &states[layer][index], error);
                    add(&mut slopes[index], &rows[MERIT], error);
                    losses[0] -= lesson.shares[index] * share.ln();
                }
            }
        }
        let mut whole = [0.0; WIDTH];
        for ((spot, state), slope) in spots.iter().zip(&states[0]).zip(&slopes) {
            let slope = where_active(slope, state, &[0.0; WIDTH]);
            spot.facts()
                .iter()
                .for_each(|&fact| add(&mut gradient[usize::from(fact)], &slope, 1.0));
            add(&mut whole, &slope, 1.0);
        }
        input.facts.iter().for_each(|&fact| add(&mut gradient[usize::from(fact)], &whole, 1.0));
        losses
    }
}

/// Adds one layer's gradient to `changes`, and gives the slopes at its input.
#[inline(always)]
fn back_through(
    weights: &[Row],
    changes: &mut [Row],
    spots: &[Spot],
    before: &[Row],
    after: &[Row],
    slopes: &[Row],
) -> Vec<Row> {
    let mut earlier = slopes.to_vec();
    earlier.resize(before.len(), [0.0; WIDTH]);
    let mut shared = [0.0; WIDTH];
    for (index, slope) in slopes.iter().enumerate() {
        let slope = where_active(slope, &after[index], &before[index]);
        add(&mut shared, &slope, 1.0);
        let own = back_product(&weights[OWN..], &mut changes[OWN..], &before[index], &slope);
        add(&mut earlier[index], &own, 1.0);
        if spots[index].near != [0; 4] {
            let input = near(&spots[index], before);
            let passed = back_product(&weights[NEAR..], &mut changes[NEAR..], &input, &slope);
            for other in spots[index].near.into_iter().filter(|&other| other > 0) {
                add(&mut earlier[usize::from(other)], &passed, 1.0);
            }
        }
    }
    add(&mut changes[BIAS], &shared, 1.0);
    let pooled = back_product(&weights[POOL..], &mut changes[POOL..], &pool(before), &shared);
    earlier.iter_mut().for_each(|slope| add(slope, &pooled, POOLING));
    earlier
}

#[inline(always)]
fn back_product(matrix: &[Row], changes: &mut [Row], input: &Row, slope: &Row) -> Row {
    let mut earlier = [0.0; WIDTH];
    for index in 0..WIDTH {
        add(&mut changes[index], slope, input[index]);
        earlier[index] = dot(&matrix[index], slope);
    }
    earlier
}

/// The slope where a rectifier let something through.
#[inline(always)]
fn where_active(slope: &Row, after: &Row, before: &Row) -> Row {
    let mut passed = *slope;
    for index in 0..WIDTH {
        passed[index] = if after[index] > before[index] { slope[index] } else { 0.0 };
    }
    passed
}
