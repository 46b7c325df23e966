//! The small neural network that evaluates positions, in integers, so that it gives the same
//! score on every platform.

use crate::rules::board::{Board, bits};
use crate::{Colour, Square};

const KINDS: usize = 4;
const WIDE: usize = 128;
const NARROW: usize = 16;
const STAGES: usize = 4;

/// Weights and activations are counted in 512ths.
const FRACTION_BITS: u32 = 9;

/// The score of a position in which the log-odds of winning are 1.
const SCORE_PER_LOGIT: i32 = 100;

/// The numbers of pieces from which the later layers change.
const STAGE_STARTS: [u32; STAGES - 1] = [9, 13, 18];

pub(crate) const WEIGHTS: usize = (32 * KINDS + 1) * WIDE + STAGES * ((WIDE + 2) * NARROW + 1);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; WIDE]);

/// The layers after the first, for one stage of the game.
struct Head {
    rows: [Row; NARROW],
    biases: [i16; NARROW],
    outputs: [i16; NARROW],
    bias: i16,
}

pub(crate) struct Network {
    /// By the bit of the square as the side to move sees it, and by the kind of piece.
    inputs: [[Row; KINDS]; 35],
    biases: Row,
    heads: [Head; STAGES],
}

impl Network {
    /// Takes the weights in the order of the fields, with the squares by their numbers.
    pub(crate) fn new(mut weights: impl Iterator<Item = i16>) -> Network {
        fn take<const N: usize>(weights: &mut impl Iterator<Item = i16>) -> [i16; N] {
            std::array::from_fn(|_| weights.next().unwrap_or_default())
        }
        let mut inputs = [[Row([0; WIDE]); KINDS]; 35];
        for square in Square::all() {
            inputs[square.bit() as usize] = std::array::from_fn(|_| Row(take(&mut weights)));
        }
        let biases = Row(take(&mut weights));
        let heads = std::array::from_fn(|_| Head {
            rows: std::array::from_fn(|_| Row(take(&mut weights))),
            biases: take(&mut weights),
            outputs: take(&mut weights),
            bias: weights.next().unwrap_or_default(),
        });
        Network {
            inputs,
            biases,
            heads,
        }
    }

    #[inline(always)]
    pub(crate) fn evaluate(&self, board: &Board) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2, which is all that the function asks.
            #[allow(unsafe_code)]
            return unsafe { avx2::evaluate(self, board) };
        }
        self.evaluate_with(board, products)
    }

    /// The loops have fixed lengths, so the compiler turns them into vector instructions.
    #[inline(always)]
    fn evaluate_with(
        &self,
        board: &Board,
        products: impl Fn(&Row, &[Row; NARROW]) -> [i32; NARROW],
    ) -> i32 {
        let (enemy, kings) = (board.enemy.pieces, board.own.kings | board.enemy.kings);
        let mut wide = self.biases;
        for bit in bits(board.occupied()) {
            let kind = (enemy >> bit & 1) << 1 | kings >> bit & 1;
            let seen = if board.side == Colour::Black {
                bit
            } else {
                34 - bit
            };
            let row = &self.inputs[seen as usize][kind as usize];
            wide.0
                .iter_mut()
                .zip(&row.0)
                .for_each(|(unit, weight)| *unit = unit.wrapping_add(*weight));
        }
        wide.0.iter_mut().for_each(|unit| *unit = (*unit).max(0));
        let pieces = board.occupied().count_ones();
        let head = &self.heads[STAGE_STARTS
            .iter()
            .filter(|&&start| pieces >= start)
            .count()];
        let sums = products(&wide, &head.rows);
        let output = |unit: usize| {
            let narrow = ((sums[unit] >> FRACTION_BITS) + i32::from(head.biases[unit])).max(0);
            narrow.wrapping_mul(head.outputs[unit].into())
        };
        let logit = (0..NARROW)
            .map(output)
            .fold(i32::from(head.bias) << FRACTION_BITS, i32::wrapping_add);
        ((logit >> FRACTION_BITS) * SCORE_PER_LOGIT) >> FRACTION_BITS
    }
}

/// The dot product of `wide` with each row.
#[inline(always)]
fn products(wide: &Row, rows: &[Row; NARROW]) -> [i32; NARROW] {
    rows.each_ref().map(|row| {
        let terms = wide
            .0
            .iter()
            .zip(&row.0)
            .map(|(&unit, &weight)| i32::from(unit) * i32::from(weight));
        terms.fold(0, i32::wrapping_add)
    })
}

/// Left to itself, the compiler does the dot products in half-width registers and spills them.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Board, NARROW, Network, Row};

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn evaluate(network: &Network, board: &Board) -> i32 {
        network.evaluate_with(board, |wide, rows| products(wide, rows))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn products(wide: &Row, rows: &[Row; NARROW]) -> [i32; NARROW] {
        let mut products = [0; NARROW];
        for (products, rows) in products
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(rows.as_chunks::<4>().0)
        {
            let first = _mm256_hadd_epi32(lanes(wide, &rows[0]), lanes(wide, &rows[1]));
            let second = _mm256_hadd_epi32(lanes(wide, &rows[2]), lanes(wide, &rows[3]));
            let halves = _mm256_hadd_epi32(first, second);
            let sums = _mm_add_epi32(
                _mm256_castsi256_si128(halves),
                _mm256_extracti128_si256::<1>(halves),
            );
            *products = [
                _mm_extract_epi32::<0>(sums),
                _mm_extract_epi32::<1>(sums),
                _mm_extract_epi32::<2>(sums),
                _mm_extract_epi32::<3>(sums),
            ];
        }
        products
    }

    /// A dot product, as eight parts.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn lanes(wide: &Row, row: &Row) -> __m256i {
        let mut sum = _mm256_setzero_si256();
        for (units, weights) in wide.0.as_chunks().0.iter().zip(row.0.as_chunks().0) {
            sum = _mm256_add_epi32(sum, _mm256_madd_epi16(vector(units), vector(weights)));
        }
        sum
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn vector(values: &[i16; 16]) -> __m256i {
        // SAFETY: both types are 32 bytes, and any bits are valid for either.
        unsafe { std::mem::transmute(*values) }
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::{Game, Rng};

    use super::*;
    use crate::Checkers;

    #[test]
    fn the_fast_path_gives_the_plain_score_for_any_weights() {
        let (mut game, mut rng) = (Checkers::default(), Rng::new(1));
        let network = Network::new(std::iter::repeat_with(|| rng.next_u64() as i16));
        while let Some(mv) = game.random_move(&mut rng) {
            game.play_unchecked(mv);
            assert_eq!(
                network.evaluate(&game.board),
                network.evaluate_with(&game.board, products)
            );
        }
    }
}
