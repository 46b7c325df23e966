//! Gradient descent: Muon for the square matrices, and Adam for the other weights.

use parlour_core::accelerated;
use parlour_go::training::layout::{ROWS, WIDTH};

use super::float_net::{FloatNet, matrices};
use super::rows::{Row, ZERO, add, add_product, dot, transposed};

/// The share by which the weights shrink, for each unit of the rate.
const DECAY: f32 = 0.02;

/// A matrix's step beside the rate. An orthogonal matrix has entries of about a seventh.
const MATRIX_STEP: f32 = 2.5;

/// Running means of the gradient and of its square.
pub(super) struct Optimiser {
    means: Vec<Row>,
    squares: Vec<Row>,
}

impl Optimiser {
    pub(super) fn new() -> Optimiser {
        let [means, squares] = [0.0, 1e-4].map(|mean| vec![[mean; WIDTH]; 2 * ROWS]);
        Optimiser { means, squares }
    }

    /// Takes one step at `rate` down the gradient that `learn` sums over `count` examples.
    pub(super) fn descend(
        &mut self,
        net: &mut FloatNet,
        count: usize,
        rate: f32,
        learn: impl FnOnce(&mut FloatNet, &mut [Row]),
    ) {
        let mut gradient = vec![ZERO; 2 * ROWS];
        learn(net, &mut gradient);
        accelerated(
            #[inline(always)]
            || self.step(&mut net.rows, &mut gradient, count, rate),
        );
        net.refresh();
    }

    #[inline(always)]
    fn step(&mut self, weights: &mut [Row], gradient: &mut [Row], count: usize, rate: f32) {
        let mut steps = vec![[0.0; WIDTH]; 2 * ROWS];
        for (row, step) in steps.iter_mut().enumerate() {
            let (mean, square) = (&mut self.means[row], &mut self.squares[row]);
            for at in 0..WIDTH {
                // The tiny term keeps unused weights' means from becoming subnormal, which is slow.
                let slope = gradient[row][at] / count as f32 + 1e-12;
                mean[at] += 0.1 * (slope - mean[at]);
                square[at] += 0.01 * (slope * slope - square[at]);
                step[at] = mean[at] / (square[at].sqrt() + 1e-5);
                gradient[row][at] = 0.9 * mean[at] + 0.1 * slope;
            }
        }
        for first in matrices() {
            let step = orthogonalised(&gradient[first..][..WIDTH]);
            steps[first..][..WIDTH]
                .copy_from_slice(&step.map(|row| row.map(|it| it * MATRIX_STEP)));
        }
        for (weights, mut step) in weights.iter_mut().zip(steps) {
            add(&mut step, weights, DECAY);
            add(weights, &step, -rate);
        }
    }
}

/// The matrix with all its singular values near one, by Newton and Schulz's iteration.
#[inline(always)]
fn orthogonalised(matrix: &[Row]) -> [Row; WIDTH] {
    let norm = matrix.iter().map(|row| dot(row, row)).sum::<f32>().sqrt() + 1e-12;
    let scaled = |rows: &[Row], by: f32| -> [Row; WIDTH] {
        std::array::from_fn(|row| rows[row].map(|it| it * by))
    };
    let mut result = scaled(matrix, 1.0 / norm);
    for _ in 0..5 {
        let mut square = [[0.0; WIDTH]; WIDTH];
        add_product(&mut square, &result, &transposed(&result));
        let mut factor = scaled(&square, -4.775);
        add_product(&mut factor, &scaled(&square, 2.0315), &square);
        let mut next = scaled(&result, 3.4445);
        add_product(&mut next, &factor, &result);
        result = next;
    }
    result
}
