//! The network in floating point, and the gradient of its errors.

use parlour_core::accelerated;

use super::super::features::FACTS;
use super::super::matrix::{WEIGHT_BITS, WIDTH};
use super::super::net::*;
use super::lessons::Lesson;

pub(super) type Row = [f32; WIDTH];

const ZERO: Row = [0.0; WIDTH];
const WEIGHT_UNIT: f32 = 1.0 / (1 << WEIGHT_BITS) as f32;
const POOLING: f32 = 1.0 / (1 << POOLING_BITS) as f32;

/// How much an error in the odds counts, beside one in the moves.
const ODDS_WEIGHT: f32 = 2.0;

/// What a stage worked from, and what it added.
#[derive(Default)]
struct Trace {
    own: Vec<Row>,
    near: Vec<Row>,
    pool: Vec<Row>,
    gains: Vec<Row>,
}

pub(super) struct Pupil {
    pub(super) rows: Vec<Row>,
    /// As `rows`, with each square matrix transposed.
    turned: Vec<Row>,
    first_states: Vec<Row>,
    states: Vec<Row>,
    traces: [Trace; STAGES],
    merits: Vec<f32>,
}

impl Pupil {
    pub(super) fn new(bytes: &[u8]) -> Pupil {
        let weights = rows_from_bytes(bytes).into_iter();
        let rows: Vec<_> = weights
            .map(|row| row.map(|it| f32::from(it) * WEIGHT_UNIT))
            .collect();
        let mut pupil = Pupil {
            turned: rows.clone(),
            rows,
            first_states: Vec::new(),
            states: Vec::new(),
            traces: Default::default(),
            merits: Vec::new(),
        };
        pupil.refresh();
        pupil
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let weights = self.rows.as_flattened().iter();
        weights
            .flat_map(|weight| ((weight / WEIGHT_UNIT).round() as i16).to_le_bytes())
            .collect()
    }

    pub(super) fn to_net(&self) -> Net {
        Net::new(&rows_from_bytes(&self.to_bytes()))
    }

    /// Takes note of a change to `rows`.
    pub(super) fn refresh(&mut self) {
        for first in matrices() {
            self.turned[first..][..WIDTH].copy_from_slice(&transposed(&self.rows[first..]));
        }
    }

    /// The odds, as [`Net::run`] gives them, and the merits.
    #[inline(always)]
    pub(super) fn run(&mut self, input: &Input) -> (f32, &[f32]) {
        let (rows, states) = (&self.rows[input.mover * ROWS..][..ROWS], &mut self.states);
        let whole = sum_of(rows, &input.whole, ZERO);
        states.clear();
        for unit in 0..input.units() {
            states.push(rectified(sum_of(rows, input.facts_of(unit), whole)));
        }
        self.first_states.clone_from(states);
        for (stage, trace) in self.traces.iter_mut().enumerate() {
            if stage == STAGES - 1 {
                self.merits.clear();
                self.merits.extend(
                    states[input.chains..]
                        .iter()
                        .map(|it| dot(it, &rows[MERIT])),
                );
            }
            let (weights, span) = (&rows[FACTS + stage * STAGE_ROWS..], input.span(stage));
            trace.pool.clear();
            trace.pool.push(ZERO);
            for state in states.iter() {
                add(&mut trace.pool[0], state, POOLING);
            }
            let mut shared = [weights[BIAS]];
            add_product(&mut shared, &trace.pool, &weights[POOL..]);
            trace.own.clear();
            trace.own.extend_from_slice(&states[span.clone()]);
            trace.near.clear();
            for unit in span.clone() {
                trace.near.push(sum_of(states, input.links_of(unit), ZERO));
            }
            trace.gains.clear();
            trace.gains.resize(span.len(), shared[0]);
            add_product(&mut trace.gains, &trace.own, &weights[OWN..]);
            add_product(&mut trace.gains, &trace.near, &weights[NEAR..]);
            for (state, &gain) in states[span].iter_mut().zip(&trace.gains) {
                add(state, &rectified(gain), 1.0);
            }
        }
        (dot(&states[input.chains], &rows[ODDS]), &self.merits)
    }

    /// Adds a lesson's gradient, and gives its cross-entropy on moves and squared error on chances.
    pub(super) fn learn(&mut self, lesson: &Lesson, gradient: &mut [Row]) -> [f32; 2] {
        accelerated(
            #[inline(always)]
            || self.backpropagate(lesson, &mut gradient[lesson.input.mover * ROWS..][..ROWS]),
        )
    }

    #[inline(always)]
    fn backpropagate(&mut self, lesson: &Lesson, gradient: &mut [Row]) -> [f32; 2] {
        let (input, pass) = (&lesson.input, lesson.input.chains);
        let error = 1.0 / (1.0 + (-self.run(input).0).exp2()) - lesson.chance;
        let rows = &self.rows[input.mover * ROWS..][..ROWS];
        let mut slopes = vec![ZERO; input.units()];
        add(&mut gradient[ODDS], &self.states[pass], ODDS_WEIGHT * error);
        add(&mut slopes[pass], &rows[ODDS], ODDS_WEIGHT * error);
        self.back_through(STAGES - 1, input, &mut slopes, gradient);

        // The merits were read before the last stage changed the pass.
        self.states[pass] = self.traces[STAGES - 1].own[0];
        let merit = |&(mv, _): &(u16, f32)| self.merits[usize::from(mv)];
        let top = lesson.shares.iter().map(merit).fold(f32::MIN, f32::max);
        let weight = |it: &(u16, f32)| (merit(it) - top).max(-40.0).exp2();
        let (total, mut entropy) = (lesson.shares.iter().map(weight).sum::<f32>(), 0.0);
        for it @ &(mv, wanted) in &lesson.shares {
            let (unit, share) = (pass + usize::from(mv), weight(it) / total);
            add(&mut gradient[MERIT], &self.states[unit], share - wanted);
            add(&mut slopes[unit], &rows[MERIT], share - wanted);
            if wanted > 0.0 {
                entropy -= wanted * share.ln();
            }
        }

        for stage in (0..STAGES - 1).rev() {
            self.back_through(stage, input, &mut slopes, gradient);
        }
        let mut whole = ZERO;
        for (unit, (slope, state)) in slopes.iter().zip(&self.first_states).enumerate() {
            let slope = where_positive(slope, state);
            add_to_each(gradient, input.facts_of(unit), &slope);
            add(&mut whole, &slope, 1.0);
        }
        add_to_each(gradient, &input.whole, &whole);
        [entropy, error * error]
    }

    /// Adds one stage's gradient, and turns the slopes after it into those before it.
    #[inline(always)]
    fn back_through(&self, stage: usize, input: &Input, slopes: &mut [Row], gradient: &mut [Row]) {
        let (trace, span, first) = (
            &self.traces[stage],
            input.span(stage),
            FACTS + stage * STAGE_ROWS,
        );
        let (turned, changes) = (
            &self.turned[input.mover * ROWS + first..],
            &mut gradient[first..],
        );
        let (mut inner, mut shared) = (Vec::with_capacity(span.len()), [ZERO]);
        for (slope, gain) in slopes[span.clone()].iter().zip(&trace.gains) {
            let slope = where_positive(slope, gain);
            add(&mut shared[0], &slope, 1.0);
            inner.push(slope);
        }
        add(&mut changes[BIAS], &shared[0], 1.0);
        add_outer_products(&mut changes[OWN..], &trace.own, &inner);
        add_outer_products(&mut changes[NEAR..], &trace.near, &inner);
        add_outer_products(&mut changes[POOL..], &trace.pool, &shared);
        add_product(&mut slopes[span.clone()], &inner, &turned[OWN..]);
        let (mut near, mut pooled) = (vec![ZERO; span.len()], [ZERO]);
        add_product(&mut near, &inner, &turned[NEAR..]);
        for (unit, slope) in span.zip(&near) {
            add_to_each(slopes, input.links_of(unit), slope);
        }
        add_product(&mut pooled, &shared, &turned[POOL..]);
        for slope in slopes {
            add(slope, &pooled[0], POOLING);
        }
    }
}

/// The first row of each square matrix.
pub(super) fn matrices() -> impl Iterator<Item = usize> {
    let stages = (0..2 * STAGES).map(|at| at / STAGES * ROWS + FACTS + at % STAGES * STAGE_ROWS);
    stages.flat_map(|first| [OWN, NEAR, POOL].map(|part| first + part))
}

pub(super) fn transposed(matrix: &[Row]) -> [Row; WIDTH] {
    std::array::from_fn(|row| std::array::from_fn(|column| matrix[column][row]))
}

/// Adds to each sum the product of its vector and a square matrix.
#[inline(always)]
pub(super) fn add_product(sums: &mut [Row], vectors: &[Row], matrix: &[Row]) {
    // Two at a time, so that each row of the matrix is loaded half as often.
    let ((pairs, odd), matrix) = (sums.as_chunks_mut::<2>(), &matrix[..WIDTH]);
    for (pair, vectors) in pairs.iter_mut().zip(vectors.as_chunks::<2>().0) {
        let [mut one, mut two] = *pair;
        for at in 0..WIDTH {
            add(&mut one, &matrix[at], vectors[0][at]);
            add(&mut two, &matrix[at], vectors[1][at]);
        }
        *pair = [one, two];
    }
    if let ([sum], [.., vector]) = (odd, vectors) {
        let mut total = *sum;
        for at in 0..WIDTH {
            add(&mut total, &matrix[at], vector[at]);
        }
        *sum = total;
    }
}

#[inline(always)]
fn add_outer_products(matrix: &mut [Row], columns: &[Row], rows: &[Row]) {
    for (at, pair) in matrix[..WIDTH]
        .as_chunks_mut::<2>()
        .0
        .iter_mut()
        .enumerate()
    {
        let [mut one, mut two] = *pair;
        for (column, row) in columns.iter().zip(rows) {
            add(&mut one, row, column[2 * at]);
            add(&mut two, row, column[2 * at + 1]);
        }
        *pair = [one, two];
    }
}

#[inline(always)]
fn sum_of(rows: &[Row], chosen: &[u16], mut sum: Row) -> Row {
    for &index in chosen {
        add(&mut sum, &rows[usize::from(index)], 1.0);
    }
    sum
}

#[inline(always)]
fn add_to_each(rows: &mut [Row], chosen: &[u16], row: &Row) {
    for &index in chosen {
        add(&mut rows[usize::from(index)], row, 1.0);
    }
}

#[inline(always)]
pub(super) fn add(sum: &mut Row, row: &Row, times: f32) {
    for at in 0..WIDTH {
        sum[at] += row[at] * times;
    }
}

#[inline(always)]
fn rectified(row: Row) -> Row {
    where_positive(&row, &row)
}

#[inline(always)]
fn where_positive(row: &Row, signs: &Row) -> Row {
    let mut passed = *row;
    for at in 0..WIDTH {
        passed[at] = if signs[at] > 0.0 { row[at] } else { 0.0 };
    }
    passed
}

#[inline(always)]
pub(super) fn dot(one: &Row, other: &Row) -> f32 {
    let mut lanes = [0.0; 8];
    for at in 0..WIDTH {
        lanes[at % 8] += one[at] * other[at];
    }
    lanes.iter().sum()
}
