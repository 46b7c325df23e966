//! The network in floating point, and the gradient of its errors.

use parlour_core::{Result, Rng, accelerated};
use parlour_go::training::layout::{
    self, BIAS, FACTS, NEAR, OWN, POLICY, POOL, POOLING_BITS, ROWS, STAGE_ROWS, STAGES, VALUE,
    WEIGHT_BITS, WIDTH,
};
use parlour_go::training::{Input, Net};

use super::rows::{
    Row, ZERO, add, add_outer_products, add_product, add_to_each, dot, rectified, sum_of,
    transposed, where_positive,
};

const WEIGHT_UNIT: f32 = 1.0 / (1 << WEIGHT_BITS) as f32;
const POOLING: f32 = 1.0 / (1 << POOLING_BITS) as f32;

/// What a stage worked from, and what it added.
#[derive(Default)]
struct Trace {
    own: Vec<Row>,
    near: Vec<Row>,
    pool: Vec<Row>,
    gains: Vec<Row>,
}

pub(super) struct FloatNet {
    pub(super) rows: Vec<Row>,
    /// As `rows`, with each square matrix transposed.
    turned: Vec<Row>,
    first_states: Vec<Row>,
    states: Vec<Row>,
    traces: [Trace; STAGES],
    logits: Vec<f32>,
}

impl FloatNet {
    /// A network that knows nothing.
    pub(super) fn random(rng: &mut Rng) -> FloatNet {
        let mut row = |_| std::array::from_fn(|_| (rng.fraction() as f32 - 0.5) * 0.1);
        FloatNet::new((0..2 * ROWS).map(&mut row).collect())
    }

    pub(super) fn from_file(file: &[u8]) -> Result<FloatNet> {
        let weights = layout::from_file(file)?.into_iter();
        Ok(FloatNet::new(weights.map(|row| row.map(|it| f32::from(it) * WEIGHT_UNIT)).collect()))
    }

    pub(super) fn new(rows: Vec<Row>) -> FloatNet {
        let mut net = FloatNet {
            turned: rows.clone(),
            rows,
            first_states: Vec::new(),
            states: Vec::new(),
            traces: Default::default(),
            logits: Vec::new(),
        };
        net.refresh();
        net
    }

    fn quantised(&self) -> Vec<layout::Row> {
        let quantised = |row: &Row| row.map(|weight| (weight / WEIGHT_UNIT).round() as i16);
        self.rows.iter().map(quantised).collect()
    }

    pub(super) fn to_file(&self) -> Vec<u8> {
        layout::to_file(&self.quantised())
    }

    pub(super) fn to_net(&self) -> Net {
        Net::new(&self.quantised())
    }

    /// Takes note of a change to `rows`.
    pub(super) fn refresh(&mut self) {
        for first in matrices() {
            self.turned[first..][..WIDTH].copy_from_slice(&transposed(&self.rows[first..]));
        }
    }

    /// The odds, as [`Net::run`] gives them, and the logits.
    pub(super) fn run(&mut self, input: &Input) -> (f32, &[f32]) {
        let odds = accelerated(
            #[inline(always)]
            || self.propagate(input),
        );
        (odds, &self.logits)
    }

    #[inline(always)]
    fn propagate(&mut self, input: &Input) -> f32 {
        let (rows, states) = (&self.rows[input.mover * ROWS..][..ROWS], &mut self.states);
        let whole = sum_of(rows, &input.whole, ZERO);
        states.clear();
        for unit in 0..input.units() {
            states.push(rectified(sum_of(rows, input.facts_of(unit), whole)));
        }
        self.first_states.clone_from(states);
        for (stage, trace) in self.traces.iter_mut().enumerate() {
            if stage == STAGES - 1 {
                self.logits.clear();
                self.logits.extend(states[input.chains..].iter().map(|it| dot(it, &rows[POLICY])));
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
        dot(&states[input.chains], &rows[VALUE])
    }

    /// Adds the gradient for the input that was last [run](FloatNet::run), from the slopes of the
    /// loss in its odds and in its logits.
    pub(super) fn add_gradient(
        &mut self,
        input: &Input,
        by_odds: f32,
        by_logits: &[(u16, f32)],
        gradient: &mut [Row],
    ) {
        let gradient = &mut gradient[input.mover * ROWS..][..ROWS];
        accelerated(
            #[inline(always)]
            || self.backpropagate(input, by_odds, by_logits, gradient),
        );
    }

    #[inline(always)]
    fn backpropagate(
        &mut self,
        input: &Input,
        by_odds: f32,
        by_logits: &[(u16, f32)],
        gradient: &mut [Row],
    ) {
        let (rows, pass) = (&self.rows[input.mover * ROWS..][..ROWS], input.chains);
        let mut slopes = vec![ZERO; input.units()];
        add(&mut gradient[VALUE], &self.states[pass], by_odds);
        add(&mut slopes[pass], &rows[VALUE], by_odds);
        self.back_through(STAGES - 1, input, &mut slopes, gradient);

        // The logits were read before the last stage changed the pass.
        self.states[pass] = self.traces[STAGES - 1].own[0];
        for &(mv, slope) in by_logits {
            let unit = pass + usize::from(mv);
            add(&mut gradient[POLICY], &self.states[unit], slope);
            add(&mut slopes[unit], &rows[POLICY], slope);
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
    }

    /// Adds one stage's gradient, and turns the slopes after it into those before it.
    #[inline(always)]
    fn back_through(&self, stage: usize, input: &Input, slopes: &mut [Row], gradient: &mut [Row]) {
        let (trace, span, first) =
            (&self.traces[stage], input.span(stage), FACTS + stage * STAGE_ROWS);
        let (turned, changes) =
            (&self.turned[input.mover * ROWS + first..], &mut gradient[first..]);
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
