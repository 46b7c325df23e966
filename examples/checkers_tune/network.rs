//! The evaluation's network in floating point, and its training by Adam.

use parlour::checkers::{Checkers, Colour};
use parlour::{Rng, accelerated};

const INPUTS: usize = 32 * 4;
const WIDE: usize = 128;
const NARROW: usize = 16;
const STAGE_STARTS: [usize; 3] = [9, 13, 18];

// The weights: a row for each input and one of biases, then a head for each stage of the game.
// A head has a row for each narrow unit, their biases, their outputs, and the last bias.
const HEADS: usize = (INPUTS + 1) * WIDE;
const BIASES: usize = NARROW * WIDE;
const OUTPUTS: usize = BIASES + NARROW;
const HEAD: usize = OUTPUTS + NARROW + 1;
const WEIGHTS: usize = HEADS + (STAGE_STARTS.len() + 1) * HEAD;

/// The engine counts weights in 512ths.
const SCALE: f32 = 512.0;
const BATCH: usize = 512;
const LEARNING_RATE: f32 = 0.001;
const WEIGHT_DECAY: f32 = 0.02;

/// A position, and the chance that its side to move wins, with a draw as half.
pub(crate) struct Sample {
    /// A bit for each piece: by its square as the side to move sees it, its owner and its crown.
    inputs: u128,
    label: f32,
}

impl Sample {
    pub(crate) fn new(game: &Checkers, label: f32) -> Sample {
        let inputs = game.pieces().map(|(square, piece)| {
            let seen = if game.to_move() == Colour::Black {
                square.number() - 1
            } else {
                32 - square.number()
            };
            1 << (4 * seen
                + 2 * u8::from(piece.colour() != game.to_move())
                + u8::from(piece.is_king()))
        });
        Sample {
            inputs: inputs.sum(),
            label,
        }
    }

    /// The offsets of the rows that its first layer adds up.
    #[inline(always)]
    fn rows(&self) -> impl Iterator<Item = usize> {
        let sets = std::iter::successors(Some(self.inputs), |set| {
            (*set != 0).then(|| set & (set - 1))
        });
        // The empty set that ends them has 128 trailing zeros, which is the row of biases.
        sets.map(|set| set.trailing_zeros() as usize * WIDE)
    }

    #[inline(always)]
    fn head(&self) -> usize {
        let pieces = self.inputs.count_ones() as usize;
        HEADS
            + HEAD
                * STAGE_STARTS
                    .iter()
                    .filter(|&&start| pieces >= start)
                    .count()
    }
}

/// The chance of winning that has these log-odds.
pub(crate) fn chance(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub(crate) struct Trainer {
    weights: Vec<f32>,
    /// The running means of each weight's gradient and of its square.
    moments: Vec<(f32, f32)>,
}

impl Trainer {
    pub(crate) fn new(rng: &mut Rng) -> Trainer {
        let weights = (0..WEIGHTS)
            .map(|_| 0.3 * (rng.fraction() as f32 - 0.5))
            .collect();
        Trainer {
            weights,
            moments: vec![(0.0, 1.0); WEIGHTS],
        }
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Trainer> {
        let pairs = bytes.as_chunks().0.iter();
        let weights = pairs
            .map(|&pair| f32::from(i16::from_le_bytes(pair)) / SCALE)
            .collect();
        (bytes.len() == 2 * WEIGHTS).then(|| Trainer {
            weights,
            moments: vec![(0.0, 1.0); WEIGHTS],
        })
    }

    pub(crate) fn weights(&self) -> Vec<i16> {
        self.weights
            .iter()
            .map(|weight| (weight * SCALE).round() as i16)
            .collect()
    }

    /// The root mean square error of the chances.
    pub(crate) fn error(&self, samples: &[Sample]) -> f32 {
        let squares = samples
            .iter()
            .map(|sample| (self.forward(sample).2 - sample.label).powi(2));
        (squares.sum::<f32>() / samples.len() as f32).sqrt()
    }

    /// Learns from `count` random samples, at some share of the full rate.
    pub(crate) fn fit(&mut self, samples: &[Sample], count: usize, pace: f32, rng: &mut Rng) {
        let mut gradient = vec![0.0; WEIGHTS];
        for _ in 0..count / BATCH {
            let batch = (0..BATCH).filter_map(|_| rng.choose(samples));
            let batch: Vec<_> = batch.map(|sample| Sample { ..*sample }).collect();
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
        let head = &self.weights[sample.head()..];
        let (mut narrow, mut logit) = ([0.0; NARROW], head[HEAD - 1]);
        for (unit, value) in narrow.iter_mut().enumerate() {
            *value = (dot(&wide, &head[unit * WIDE..]) + head[BIASES + unit]).max(0.0);
            logit += *value * head[OUTPUTS + unit];
        }
        (wide, narrow, chance(logit))
    }

    /// The gradient of the cross-entropy.
    #[inline(always)]
    fn add_gradient(&self, sample: &Sample, gradient: &mut [f32]) {
        let (wide, narrow, chance) = self.forward(sample);
        let (miss, at) = (chance - sample.label, sample.head());
        let mut blame = [0.0; WIDE];
        gradient[at + HEAD - 1] += miss;
        for unit in (0..NARROW).filter(|&unit| narrow[unit] > 0.0) {
            let share = miss * self.weights[at + OUTPUTS + unit];
            gradient[at + OUTPUTS + unit] += miss * narrow[unit];
            gradient[at + BIASES + unit] += share;
            add_scaled(&mut gradient[at + unit * WIDE..], &wide, share);
            add_scaled(&mut blame, &self.weights[at + unit * WIDE..], share);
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
    for (left, right) in wide
        .as_chunks::<8>()
        .0
        .iter()
        .zip(row[..WIDE].as_chunks::<8>().0)
    {
        for lane in 0..8 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    (0..4).map(|lane| lanes[lane] + lanes[lane + 4]).sum()
}
