//! A small neural network that guesses the best move and the winner.
//!
//! It guides the searches, but no proof rests on it. Each empty
//! point has a vector, summed from its facts. Each layer mixes that with the vectors of the empty
//! points next to it and with the sum of all. The last layer works on the pass alone, and gives
//! the odds.

use std::sync::LazyLock;

use parlour_core::accelerated;

use super::bits::Cell;
use super::features::FACTS;

pub(super) const WIDTH: usize = 32;
pub(super) const LAYERS: usize = 3;

/// Keeps the sum of all points near the size of one.
pub(super) const POOLING: f32 = 0.125;

/// The stored weights are little-endian `i16` in units of this.
pub(super) const WEIGHT_UNIT: f32 = 1.0 / 4096.0;

pub(super) type Row = [f32; WIDTH];

// The rows of weights for one side to move: the facts, the layers, and the three outputs.
pub(super) const OWN: usize = 0;
pub(super) const NEAR: usize = WIDTH;
pub(super) const POOL: usize = 2 * WIDTH;
pub(super) const BIAS: usize = 3 * WIDTH;
pub(super) const LAYER_ROWS: usize = BIAS + 1;
pub(super) const MERIT: usize = FACTS + LAYERS * LAYER_ROWS;
pub(super) const ODDS: usize = MERIT + 1;
pub(super) const ROWS: usize = MERIT + 2;

/// One move that the network weighs.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    pub(super) cell: Cell,
    pub(super) is_legal: bool,
    /// The spots next to it, by index. Zero is none: the pass is next to nothing.
    pub(super) near: [u16; 4],
    pub(super) facts: [u16; 12],
    pub(super) len: u8,
}

impl Spot {
    #[inline(always)]
    pub(super) fn add(&mut self, fact: usize) {
        self.facts[usize::from(self.len)] = fact as u16;
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn facts(&self) -> &[u16] {
        &self.facts[..usize::from(self.len)]
    }
}

#[derive(Clone, Default)]
pub(super) struct Input {
    pub(super) mover: usize,
    /// Facts about the whole position.
    pub(super) facts: [u16; 4],
    /// The pass, and then the points.
    pub(super) spots: Vec<Spot>,
}

#[derive(Default)]
pub(super) struct Activations {
    /// The spots' vectors before each layer, and after the last.
    pub(super) states: [Vec<Row>; LAYERS + 1],
    /// By spot, the logarithm of its chance to be the winning move, up to a constant.
    pub(super) merits: Vec<f32>,
}

#[derive(Clone)]
pub(crate) struct Net {
    /// [`ROWS`] for the defender to move, then as many for the attacker.
    pub(super) rows: Vec<Row>,
}

impl Net {
    /// The network that `training.rs` made.
    pub(super) fn trained() -> &'static Net {
        static NET: LazyLock<Net> =
            LazyLock::new(|| Net::from_bytes(include_bytes!("weights.bin")));
        &NET
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Net {
        let mut rows = vec![[0.0; WIDTH]; 2 * ROWS];
        for (weight, &pair) in rows.as_flattened_mut().iter_mut().zip(bytes.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(pair)) * WEIGHT_UNIT;
        }
        Net { rows }
    }

    /// The logarithm to base 2 of the odds that the mover wins.
    #[inline(never)]
    pub(super) fn run(&self, input: &Input, activations: &mut Activations) -> f32 {
        accelerated(
            #[inline(always)]
            || self.run_inline(input, activations),
        )
    }

    #[inline(always)]
    fn run_inline(&self, input: &Input, activations: &mut Activations) -> f32 {
        let rows = &self.rows[input.mover * ROWS..][..ROWS];
        let whole = sum_of(rows, &input.facts, [0.0; WIDTH]);
        let Activations { states, merits } = activations;
        states[0].clear();
        for spot in &input.spots {
            let mut state = sum_of(rows, spot.facts(), whole);
            rectify(&mut state);
            states[0].push(state);
        }
        for layer in 0..LAYERS {
            let weights = &rows[FACTS + layer * LAYER_ROWS..][..LAYER_ROWS];
            let (before, after) = states.split_at_mut(layer + 1);
            let (before, after) = (&before[layer], &mut after[0]);
            let mut shared = weights[BIAS];
            add_product(&mut shared, &pool(before), &weights[POOL..]);
            after.clear();
            let count = if layer + 1 == LAYERS { 1 } else { before.len() };
            for (spot, state) in input.spots[..count].iter().zip(before) {
                let mut next = shared;
                add_product(&mut next, state, &weights[OWN..]);
                add_product(&mut next, &near(spot, before), &weights[NEAR..]);
                rectify(&mut next);
                add(&mut next, state, 1.0);
                after.push(next);
            }
        }
        merits.clear();
        for state in &states[LAYERS - 1] {
            merits.push(dot(state, &rows[MERIT]));
        }
        dot(&states[LAYERS][0], &rows[ODDS])
    }
}

#[inline(always)]
fn sum_of(rows: &[Row], facts: &[u16], mut sum: Row) -> Row {
    for &fact in facts {
        add(&mut sum, &rows[usize::from(fact)], 1.0);
    }
    sum
}

#[inline(always)]
pub(super) fn pool(states: &[Row]) -> Row {
    let mut sum = [0.0; WIDTH];
    for state in states {
        add(&mut sum, state, POOLING);
    }
    sum
}

#[inline(always)]
pub(super) fn near(spot: &Spot, states: &[Row]) -> Row {
    let mut sum = [0.0; WIDTH];
    for index in spot.near {
        add(&mut sum, &states[usize::from(index)], f32::from(u8::from(index > 0)));
    }
    sum
}

#[inline(always)]
pub(super) fn add(sum: &mut Row, row: &Row, times: f32) {
    for index in 0..WIDTH {
        sum[index] += row[index] * times;
    }
}

/// Adds the product of a vector and a matrix.
#[inline(always)]
pub(super) fn add_product(sum: &mut Row, vector: &Row, matrix: &[Row]) {
    let mut total = *sum;
    for (row, &times) in matrix[..WIDTH].iter().zip(vector) {
        add(&mut total, row, times);
    }
    *sum = total;
}

#[inline(always)]
fn rectify(row: &mut Row) {
    for value in row {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
}

#[inline(always)]
pub(super) fn dot(a: &Row, b: &Row) -> f32 {
    let mut lanes = [0.0; 8];
    for index in 0..WIDTH {
        lanes[index % 8] += a[index] * b[index];
    }
    lanes.iter().sum()
}

/// Two to a power, to within 6%, by writing a float's bits. `exp2` differs between platforms.
#[inline(always)]
pub(super) fn exp2(power: f32) -> f32 {
    f32::from_bits(((power.clamp(-60.0, 60.0) + 127.0) * (1 << 23) as f32) as u32)
}
