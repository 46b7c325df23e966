//! A small neural network that guesses the best move and the winner.
//!
//! It guides the searches, but no proof rests on it. Its units are the chains that can be
//! captured, the pass, and the empty points. Each has a vector, summed from its facts. A stage
//! mixes the vectors of some units with those of the units that they touch and with the sum of all.
//! The stages take the chains and the moves by turns, and the last takes the pass alone, whose
//! vector gives the odds. It works in integers, so every platform gets the same result.

use std::ops::Range;
use std::sync::LazyLock;

use parlour_core::accelerated;

use super::features::FACTS;
use super::matrix::{Matrix, Row, WEIGHT_BITS, WIDTH, narrowed};

pub(super) const STAGES: usize = 7;

/// The sum of all units is divided by two to this power, to keep it near the size of one.
pub(super) const POOLING_BITS: i32 = 3;

/// A number in a unit's vector is an integer over two to this power. With more, large ones overflow.
const STATE_BITS: i32 = 9;

// The rows of weights for one side to move: the facts, the stages, and the two outputs.
pub(super) const OWN: usize = 0;
pub(super) const NEAR: usize = WIDTH;
pub(super) const POOL: usize = 2 * WIDTH;
pub(super) const BIAS: usize = 3 * WIDTH;
pub(super) const STAGE_ROWS: usize = BIAS + 1;
pub(super) const MERIT: usize = FACTS + STAGES * STAGE_ROWS;
pub(super) const ODDS: usize = MERIT + 1;
pub(super) const ROWS: usize = MERIT + 2;

/// A position as a graph of units: the chains, then the pass, then the points.
#[derive(Clone, Default)]
pub(super) struct Input {
    pub(super) mover: usize,
    /// Facts about the whole position.
    pub(super) whole: [u16; 4],
    pub(super) chains: usize,
    /// The facts of all units, and the units that each touches, end to end.
    pub(super) facts: Vec<u16>,
    pub(super) links: Vec<u16>,
    /// Where each unit's facts and links begin, and where the last one's end.
    pub(super) bounds: Vec<[u16; 2]>,
}

impl Input {
    pub(super) fn clear(&mut self) {
        self.facts.clear();
        self.links.clear();
        self.bounds.clear();
        self.end_unit();
    }

    #[inline(always)]
    pub(super) fn add_fact(&mut self, fact: usize) {
        self.facts.push(fact as u16);
    }

    /// Makes a unit of the facts and links added since the last.
    #[inline(always)]
    pub(super) fn end_unit(&mut self) {
        self.bounds
            .push([self.facts.len() as u16, self.links.len() as u16]);
    }

    pub(super) fn units(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline(always)]
    pub(super) fn facts_of(&self, unit: usize) -> &[u16] {
        &self.facts[self.bounds[unit][0].into()..self.bounds[unit + 1][0].into()]
    }

    #[inline(always)]
    pub(super) fn links_of(&self, unit: usize) -> &[u16] {
        &self.links[self.bounds[unit][1].into()..self.bounds[unit + 1][1].into()]
    }

    /// The units that a stage works on.
    pub(super) fn span(&self, stage: usize) -> Range<usize> {
        match stage % 2 {
            _ if stage == STAGES - 1 => self.chains..self.chains + 1,
            0 => 0..self.chains,
            _ => self.chains..self.units(),
        }
    }
}

/// Room to work in, and the result for each move.
#[derive(Default)]
pub(super) struct Activations {
    states: Vec<Row>,
    /// For each unit of a stage, its own vector and the sum of its neighbours'.
    sources: Vec<[Row; 2]>,
    products: Vec<Row>,
    /// For the pass and each point, the logarithm of its chance to be the winning move, up to a
    /// constant.
    pub(super) merits: Vec<f32>,
}

struct Stage {
    local: Matrix,
    pooled: Matrix,
    bias: Row,
}

/// The weights for one side to move.
struct Half {
    facts: Vec<Row>,
    stages: Vec<Stage>,
    merit: Row,
    odds: Row,
}

pub(super) struct Net([Half; 2]);

impl Net {
    /// The network that the `training` module made.
    pub(super) fn trained() -> &'static Net {
        static NET: LazyLock<Net> =
            LazyLock::new(|| Net::new(&rows_from_bytes(include_bytes!("weights.bin"))));
        &NET
    }

    /// A network of [`ROWS`] for the defender to move, then as many for the attacker.
    pub(super) fn new(rows: &[Row]) -> Net {
        let as_state = |row: &Row| {
            let shift = WEIGHT_BITS - STATE_BITS;
            row.map(|weight| weight.saturating_add(1 << (shift - 1)) >> shift)
        };
        let stage = |rows: &[Row]| Stage {
            local: Matrix::new(&rows[OWN..NEAR + WIDTH]),
            pooled: Matrix::new(&rows[POOL..BIAS]),
            bias: as_state(&rows[BIAS]),
        };
        Net([&rows[..ROWS], &rows[ROWS..]].map(|rows| Half {
            facts: rows[..FACTS].iter().map(as_state).collect(),
            stages: rows[FACTS..MERIT].chunks(STAGE_ROWS).map(stage).collect(),
            merit: rows[MERIT],
            odds: rows[ODDS],
        }))
    }

    /// The logarithm to base 2 of the odds that the mover wins.
    #[inline(never)]
    pub(super) fn run(&self, input: &Input, activations: &mut Activations) -> f32 {
        accelerated(
            #[inline(always)]
            || self.0[input.mover].run(input, activations),
        )
    }
}

impl Half {
    #[inline(always)]
    fn run(&self, input: &Input, activations: &mut Activations) -> f32 {
        let Activations {
            states,
            sources,
            products,
            merits,
        } = activations;
        let units = input.units();
        states.resize(units, [0; WIDTH]);
        sources.resize(units, [[0; WIDTH]; 2]);
        products.resize(units, [0; WIDTH]);
        let whole = sum_of(&self.facts, &input.whole, [0; WIDTH]);
        for (unit, state) in states.iter_mut().enumerate() {
            *state = [0; WIDTH];
            add_rectified(state, &sum_of(&self.facts, input.facts_of(unit), whole));
        }
        for (index, stage) in self.stages.iter().enumerate() {
            if index == STAGES - 1 {
                merits.clear();
                for state in &states[input.chains..] {
                    merits.push(dot(state, &self.merit));
                }
            }
            let (span, mut shared) = (input.span(index), [[0; WIDTH]]);
            stage.pooled.multiply(&pool(states), &mut shared);
            add(&mut shared[0], &stage.bias);
            for (unit, source) in span.clone().zip(sources.iter_mut()) {
                *source = [
                    states[unit],
                    sum_of(states, input.links_of(unit), [0; WIDTH]),
                ];
            }
            stage.local.multiply(
                sources[..span.len()].as_flattened().as_flattened(),
                products,
            );
            for (state, product) in states[span].iter_mut().zip(products.iter_mut()) {
                add(product, &shared[0]);
                add_rectified(state, product);
            }
        }
        dot(&states[input.chains], &self.odds)
    }
}

/// Weights as they are stored: little-endian integers.
pub(super) fn rows_from_bytes(bytes: &[u8]) -> Vec<Row> {
    let mut rows = vec![[0; WIDTH]; 2 * ROWS];
    for (weight, &pair) in rows.as_flattened_mut().iter_mut().zip(bytes.as_chunks().0) {
        *weight = i16::from_le_bytes(pair);
    }
    rows
}

#[inline(always)]
fn sum_of(rows: &[Row], chosen: &[u16], mut sum: Row) -> Row {
    for &index in chosen {
        add(&mut sum, &rows[usize::from(index)]);
    }
    sum
}

#[inline(always)]
fn pool(states: &[Row]) -> Row {
    let mut sums = [1_i32 << (POOLING_BITS - 1); WIDTH];
    for state in states {
        for at in 0..WIDTH {
            sums[at] += i32::from(state[at]);
        }
    }
    let mut pooled = [0; WIDTH];
    for at in 0..WIDTH {
        pooled[at] = narrowed(sums[at] >> POOLING_BITS);
    }
    pooled
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row) {
    for at in 0..WIDTH {
        sum[at] = sum[at].saturating_add(row[at]);
    }
}

#[inline(always)]
fn add_rectified(sum: &mut Row, row: &Row) {
    for at in 0..WIDTH {
        sum[at] = sum[at].saturating_add(row[at].max(0));
    }
}

#[inline(always)]
fn dot(state: &Row, weights: &Row) -> f32 {
    let mut sum = 0_i32;
    for at in 0..WIDTH {
        sum = sum.wrapping_add(i32::from(state[at]) * i32::from(weights[at]));
    }
    sum as f32 / (1 << (STATE_BITS + WEIGHT_BITS)) as f32
}

/// Two to a power, to within 6%, by writing a float's bits. `exp2` differs between platforms.
#[inline(always)]
pub(super) fn exp2(power: f32) -> f32 {
    f32::from_bits(((power.clamp(-60.0, 60.0) + 127.0) * (1 << 23) as f32) as u32)
}
