//! Gradient descent: Muon for the square matrices, and Adam for the other weights.

use parlour_core::{Rng, accelerated};

use super::super::matrix::WIDTH;
use super::super::net::ROWS;
use super::lessons::Lesson;
use super::pupil::{Pupil, Row, add, add_product, dot, matrices, transposed};

const BATCH: usize = 1024;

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

    /// Teaches `count` lessons drawn at random, at a rate that goes from the first of `rates` to
    /// the second. Gives the mean losses on moves and on chances.
    pub(super) fn teach(
        &mut self,
        pupil: &mut Pupil,
        lessons: &[Lesson],
        count: usize,
        rates: [f32; 2],
        rng: &mut Rng,
    ) -> [f32; 2] {
        let (mut losses, batches) = ([0.0; 2], count / BATCH);
        for batch in 0..batches {
            let mut gradient = vec![[0.0; WIDTH]; 2 * ROWS];
            let mut chosen: Vec<_> = (0..BATCH).filter_map(|_| rng.choose(lessons)).collect();
            // One side's weights fit the cache.
            chosen.sort_by_key(|lesson| lesson.input.mover);
            let each = chosen
                .into_iter()
                .map(|lesson| pupil.learn(lesson, &mut gradient));
            let sums = each.fold([0.0; 2], |sums, loss| {
                [sums[0] + loss[0], sums[1] + loss[1]]
            });
            losses = [0, 1].map(|at| losses[at] + sums[at] / (batches * BATCH) as f32);
            let rate = rates[0] + (rates[1] - rates[0]) * batch as f32 / batches as f32;
            accelerated(
                #[inline(always)]
                || self.step(&mut pupil.rows, &mut gradient, rate),
            );
            pupil.refresh();
        }
        losses
    }

    #[inline(always)]
    fn step(&mut self, weights: &mut [Row], gradient: &mut [Row], rate: f32) {
        let mut steps = vec![[0.0; WIDTH]; 2 * ROWS];
        for (row, step) in steps.iter_mut().enumerate() {
            let (mean, square) = (&mut self.means[row], &mut self.squares[row]);
            for at in 0..WIDTH {
                // The tiny term keeps unused weights' means from becoming subnormal, which is slow.
                let slope = gradient[row][at] / BATCH as f32 + 1e-12;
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
