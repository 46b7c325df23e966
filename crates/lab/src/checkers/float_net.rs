//! The evaluation's network in floating point, and its training by Adam.

use parlour_checkers::Network;
use parlour_core::{Rng, accelerated};

use super::sample::Sample;

const WIDE: usize = Network::WIDE;
const NARROW: usize = Network::NARROW;
const WEIGHTS: usize = Network::WEIGHTS;
const ONE: f32 = Network::ONE as f32;

const BATCH: usize = 512;
const LEARNING_RATE: f32 = 0.001;
const WEIGHT_DECAY: f32 = 0.02;

/// The chance of winning that has these log-odds.
pub(super) fn chance(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub(super) struct FloatNet {
    weights: Vec<f32>,
    /// The running means of each weight's gradient and of its square.
    moments: Vec<(f32, f32)>,
}

impl FloatNet {
    /// The numbers in its [state](FloatNet::state).
    pub(super) const STATE: usize = 3 * WEIGHTS;

    pub(super) fn random(rng: &mut Rng) -> FloatNet {
        FloatNet::new((0..WEIGHTS).map(|_| 0.3 * (rng.fraction() as f32 - 0.5)).collect())
    }

    pub(super) fn from_weights(weights: &[i16]) -> FloatNet {
        FloatNet::new(weights.iter().map(|&weight| f32::from(weight) / ONE).collect())
    }

    fn new(weights: Vec<f32>) -> FloatNet {
        FloatNet { weights, moments: vec![(0.0, 1.0); WEIGHTS] }
    }

    /// Each weight with its two moments: all that training needs to go on as if never stopped.
    pub(super) fn state(&self) -> impl Iterator<Item = f32> {
        let each = self.weights.iter().zip(&self.moments);
        each.flat_map(|(&weight, &(mean, square))| [weight, mean, square])
    }

    pub(super) fn from_state(state: &[f32]) -> FloatNet {
        let each = state.as_chunks().0.iter();
        let (weights, moments) =
            each.map(|&[weight, mean, square]| (weight, (mean, square))).unzip();
        FloatNet { weights, moments }
    }

    pub(super) fn weights(&self) -> Vec<i16> {
        self.weights.iter().map(|weight| (weight * ONE).round() as i16).collect()
    }

    /// The root mean square error of the chances.
    pub(super) fn error(&self, samples: &[Sample]) -> f32 {
        let squares = samples.iter().map(|sample| (self.forward(sample).2 - sample.label).powi(2));
        (squares.sum::<f32>() / samples.len() as f32).sqrt()
    }

    /// Learns from `count` random samples, at some share of the full rate.
    pub(super) fn fit(&mut self, samples: &[Sample], count: usize, pace: f32, rng: &mut Rng) {
        let mut gradient = vec![0.0; WEIGHTS];
        for _ in 0..count / BATCH {
            let batch = (0..BATCH).filter_map(|_| rng.choose(samples));
            let batch: Vec<_> = batch.copied().collect();
            accelerated(
                #[inline(always)]
                || {
                    for sample in &batch {
                        self.add_gradient(sample, &mut gradient);
                    }
                    self.step(&mut gradient, pace * LEARNING_RATE);
                },
            );
        }
    }

    /// The two hidden layers, and the chance of winning.
    #[inline(always)]
    fn forward(&self, sample: &Sample) -> ([f32; WIDE], [f32; NARROW], f32) {
        let mut wide = [0.0; WIDE];
        for row in sample.rows() {
            add_scaled(&mut wide, &self.weights[row..], 1.0);
        }
        wide.iter_mut().for_each(|unit| *unit = unit.max(0.0));
        let (weights, head) = (&self.weights, Network::head(sample.inputs.count_ones()));
        let (mut narrow, mut logit) = ([0.0; NARROW], weights[head.bias]);
        for (unit, value) in narrow.iter_mut().enumerate() {
            let sum = dot(&wide, &weights[head.rows + unit * WIDE..]);
            *value = (sum + weights[head.biases + unit]).max(0.0);
            logit += *value * weights[head.outputs + unit];
        }
        (wide, narrow, chance(logit))
    }

    /// The gradient of the cross-entropy.
    #[inline(always)]
    fn add_gradient(&self, sample: &Sample, gradient: &mut [f32]) {
        let (wide, narrow, chance) = self.forward(sample);
        let (miss, head) = (chance - sample.label, Network::head(sample.inputs.count_ones()));
        let mut blame = [0.0; WIDE];
        gradient[head.bias] += miss;
        for unit in (0..NARROW).filter(|&unit| narrow[unit] > 0.0) {
            let share = miss * self.weights[head.outputs + unit];
            gradient[head.outputs + unit] += miss * narrow[unit];
            gradient[head.biases + unit] += share;
            add_scaled(&mut gradient[head.rows + unit * WIDE..], &wide, share);
            add_scaled(&mut blame, &self.weights[head.rows + unit * WIDE..], share);
        }
        for (blame, unit) in blame.iter_mut().zip(wide) {
            *blame = if unit > 0.0 { *blame } else { 0.0 };
        }
        for row in sample.rows() {
            add_scaled(&mut gradient[row..], &blame, 1.0);
        }
    }

    #[inline(always)]
    fn step(&mut self, gradient: &mut [f32], rate: f32) {
        // Keeps the means of unused weights from sinking to where floats are slow.
        const FLOOR: f32 = 1e-12;
        let each = self.weights.iter_mut().zip(&mut self.moments).zip(gradient);
        for ((weight, (mean, square)), slope) in each {
            let slope = std::mem::take(slope) + FLOOR;
            *mean += 0.1 * (slope - *mean);
            *square += 0.002 * (slope * slope - *square);
            *weight -= rate * (*mean / (square.sqrt() + 1e-4) + WEIGHT_DECAY * *weight);
        }
    }
}

#[inline(always)]
fn add_scaled(sum: &mut [f32], row: &[f32], scale: f32) {
    for (sum, value) in sum[..WIDE].iter_mut().zip(&row[..WIDE]) {
        *sum += scale * value;
    }
}

/// Sums in lanes, since the compiler may not reorder floats to do so.
#[inline(always)]
fn dot(wide: &[f32; WIDE], row: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in wide.as_chunks::<8>().0.iter().zip(row[..WIDE].as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    (0..4).map(|lane| lanes[lane] + lanes[lane + 4]).sum()
}

#[cfg(test)]
mod tests {
    use parlour_checkers::{Checkers, Evaluation};
    use parlour_core::Game;
    use parlour_search::Evaluator;

    use super::*;

    #[test]
    fn it_scores_as_the_engine_does() {
        let (mut game, mut rng) = (Checkers::default(), Rng::new(1));
        let weights = FloatNet::random(&mut rng).weights();
        let engine = Evaluation::new().with_network(Network::new(&weights).unwrap());
        let net = FloatNet::from_weights(&weights);
        while let Some(mv) = game.random_move(&mut rng) {
            let logit = engine.evaluate(&game) as f32 / Network::SCORE_PER_LOGIT as f32;
            assert!(net.error(&[Sample::new(&game, chance(logit))]) < 0.004);
            game.play_unchecked(mv);
        }
    }
}
