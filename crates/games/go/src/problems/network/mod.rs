//! A small neural network that guesses the best move and the winner.
//!
//! It guides the searches, but no proof rests on it. Its units are the chains that can be
//! captured, the pass, and the empty points. Each has a vector, summed from its facts. A stage
//! mixes the vectors of some units with those of the units that they touch and with the sum of all.
//! The stages take the chains and the moves by turns, and the last takes the pass alone, whose
//! vector gives the odds. It works in integers, so every platform gets the same result.

#![cfg_attr(
    not(feature = "training"),
    allow(unreachable_pub, reason = "the trainer alone sees these")
)]

mod input;
pub(crate) mod layout;
mod matrix;

use std::sync::{Arc, LazyLock};

use fearless_simd::{Level, Simd};
use parlour_core::vectorised;

pub use input::Input;
use layout::{
    BIAS, FACTS, NEAR, OWN, POLICY, POOL, POOLING_BITS, ROWS, Row, STAGE_ROWS, STAGES, VALUE,
    WEIGHT_BITS, WIDTH,
};
use matrix::{Matrix, dot};

/// A number in a unit's vector is an integer over two to this power. With more, large ones overflow.
const STATE_BITS: i32 = 9;

/// Room to work in, and the result for each move.
#[derive(Clone, Default)]
pub struct Activations {
    states: Vec<Row>,
    /// For each unit of a stage, its own vector and the sum of its neighbours'.
    sources: Vec<[Row; 2]>,
    products: Vec<Row>,
    /// For the pass and each point, the logarithm of its chance to be the winning move, up to a
    /// constant.
    pub logits: Vec<f32>,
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
    policy: Row,
    value: Row,
}

/// A network with its weights.
pub struct Net([Half; 2]);

impl Net {
    /// The network that guides the searches.
    pub(crate) fn for_search() -> Arc<Net> {
        static NET: LazyLock<Arc<Net>> =
            LazyLock::new(|| Net::bundled(include_bytes!("search.bin")));
        Arc::clone(&NET)
    }

    /// The network that guesses a book's question and first move.
    pub(crate) fn for_books() -> Arc<Net> {
        static NET: LazyLock<Arc<Net>> =
            LazyLock::new(|| Net::bundled(include_bytes!("books.bin")));
        Arc::clone(&NET)
    }

    fn bundled(file: &[u8]) -> Arc<Net> {
        Arc::new(Net::new(&layout::from_file(file).expect("the bundled weights fit the network")))
    }

    /// A network of [`ROWS`] for the defender to move, then as many for the attacker.
    pub fn new(rows: &[Row]) -> Net {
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
            stages: rows[FACTS..POLICY].chunks(STAGE_ROWS).map(stage).collect(),
            policy: rows[POLICY],
            value: rows[VALUE],
        }))
    }

    /// The logarithm to base 2 of the odds that the mover wins.
    #[inline(never)]
    pub fn run(&self, input: &Input, activations: &mut Activations) -> f32 {
        vectorised!(Level::new(), simd => self.0[input.mover].run(simd, input, activations))
    }
}

impl Half {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, input: &Input, activations: &mut Activations) -> f32 {
        let Activations { states, sources, products, logits } = activations;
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
                logits.clear();
                for state in &states[input.chains..] {
                    logits.push(output(dot(simd, state, &self.policy)));
                }
            }
            let (span, mut shared) = (input.span(index), [[0; WIDTH]]);
            stage.pooled.multiply(simd, &pool(states), &mut shared);
            add(&mut shared[0], &stage.bias);
            for (unit, source) in span.clone().zip(sources.iter_mut()) {
                *source = [states[unit], sum_of(states, input.links_of(unit), [0; WIDTH])];
            }
            let vectors = sources[..span.len()].as_flattened().as_flattened();
            stage.local.multiply(simd, vectors, &mut products[..span.len()]);
            for (state, product) in states[span].iter_mut().zip(products.iter_mut()) {
                add(product, &shared[0]);
                add_rectified(state, product);
            }
        }
        output(dot(simd, &states[input.chains], &self.value))
    }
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
        pooled[at] = (sums[at] >> POOLING_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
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
fn output(sum: i32) -> f32 {
    sum as f32 / (1 << (STATE_BITS + WEIGHT_BITS)) as f32
}

/// Two to a power, to within 6%, by writing a float's bits. `exp2` differs between platforms.
#[inline(always)]
pub(crate) fn exp2(power: f32) -> f32 {
    f32::from_bits(((power.clamp(-60.0, 60.0) + 127.0) * (1 << 23) as f32) as u32)
}

/// The inverse of [`exp2`], for a number above zero.
pub(crate) fn log2(number: f32) -> f32 {
    number.to_bits() as f32 / (1 << 23) as f32 - 127.0
}

/// The chances that these logarithms to base 2 stand for.
pub(crate) fn softmax(logits: impl IntoIterator<Item = f32>) -> Vec<f32> {
    let logits: Vec<_> = logits.into_iter().collect();
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 = logits.iter().map(|logit| exp2(logit - top)).sum();
    logits.iter().map(|logit| exp2(logit - top) / total).collect()
}
