//! Products of vectors and a matrix in 16-bit integers, where the network spends its time.

use super::layout::{Row, WEIGHT_BITS, WIDTH};

/// Sums start from this, so that shifting them rounds to the nearest.
const HALF: i32 = 1 << (WEIGHT_BITS - 1);

/// Two rows of a matrix, interleaved, since one instruction multiplies and adds such pairs.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct RowPair([[i16; 2]; WIDTH]);

#[derive(Clone)]
pub(super) struct Matrix(Vec<RowPair>);

impl Matrix {
    /// A matrix of an even number of rows.
    pub(super) fn new(rows: &[Row]) -> Matrix {
        let pair = |[one, two]: &[Row; 2]| RowPair(std::array::from_fn(|at| [one[at], two[at]]));
        Matrix(rows.as_chunks().0.iter().map(pair).collect())
    }

    /// Sets each product from the next run of `vectors`, which has a number for each row.
    #[inline]
    pub(super) fn multiply(&self, vectors: &[i16], products: &mut [Row]) {
        #[cfg(target_arch = "x86_64")]
        if avx2::try_multiply(&self.0, vectors, products) {
            return;
        }
        self.multiply_plainly(vectors, products);
    }

    fn multiply_plainly(&self, vectors: &[i16], products: &mut [Row]) {
        for (vector, product) in vectors.chunks_exact(2 * self.0.len()).zip(products) {
            let mut sums = [HALF; WIDTH];
            for (rows, factors) in self.0.iter().zip(vector.as_chunks::<2>().0) {
                for (sum, weights) in sums.iter_mut().zip(rows.0) {
                    let term = |at: usize| i32::from(weights[at]) * i32::from(factors[at]);
                    *sum = sum.wrapping_add(term(0)).wrapping_add(term(1));
                }
            }
            *product = sums.map(|sum| narrowed(sum >> WEIGHT_BITS));
        }
    }
}

#[inline(always)]
pub(super) fn narrowed(value: i32) -> i16 {
    value.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

#[cfg(target_arch = "x86_64")]
#[allow(
    unsafe_code,
    reason = "the compiler does not find the paired multiplication by itself"
)]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{HALF, Row, RowPair, WEIGHT_BITS, WIDTH};

    /// Multiplies if the processor has AVX2, and says whether it has.
    #[inline]
    pub(super) fn try_multiply(matrix: &[RowPair], vectors: &[i16], products: &mut [Row]) -> bool {
        let is_able = std::is_x86_feature_detected!("avx2");
        if is_able {
            // SAFETY: the processor has the one feature that the function enables.
            unsafe { multiply(matrix, vectors, products) };
        }
        is_able
    }

    #[target_feature(enable = "avx2")]
    fn multiply(matrix: &[RowPair], vectors: &[i16], products: &mut [Row]) {
        for (vector, product) in vectors.chunks_exact(2 * matrix.len()).zip(products) {
            let mut sums = [_mm256_set1_epi32(HALF); WIDTH / 8];
            for (&rows, &factors) in matrix.iter().zip(vector.as_chunks::<2>().0) {
                // SAFETY: all these types are plain integers, and `transmute` checks their sizes.
                let (rows, factors) = unsafe {
                    (
                        transmute::<RowPair, [__m256i; WIDTH / 8]>(rows),
                        transmute::<[i16; 2], i32>(factors),
                    )
                };
                for at in 0..WIDTH / 8 {
                    let terms = _mm256_madd_epi16(rows[at], _mm256_set1_epi32(factors));
                    sums[at] = _mm256_add_epi32(sums[at], terms);
                }
            }
            let mut packed = [_mm256_setzero_si256(); WIDTH / 16];
            for at in 0..WIDTH / 16 {
                let low = _mm256_srai_epi32::<WEIGHT_BITS>(sums[2 * at]);
                let high = _mm256_srai_epi32::<WEIGHT_BITS>(sums[2 * at + 1]);
                // Packing works on each half of a register, which leaves the middle quarters swapped.
                packed[at] =
                    _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(low, high));
            }
            // SAFETY: as above.
            *product = unsafe { transmute::<[__m256i; WIDTH / 16], Row>(packed) };
        }
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::Rng;

    use super::*;

    #[test]
    fn the_fast_product_is_the_plain_one() {
        let rng = &mut Rng::new(1);
        // The largest numbers overflow, and must do so alike.
        for shift in 0..12 {
            let mut row = || std::array::from_fn(|_| rng.next_u64() as i16 >> shift);
            let rows: Vec<Row> = (0..WIDTH + 3).map(|_| row()).collect();
            let (matrix, vectors) = (Matrix::new(&rows[3..]), rows[..3].as_flattened());
            let (mut fast, mut plain) = ([[0; WIDTH]; 3], [[1; WIDTH]; 3]);
            matrix.multiply(vectors, &mut fast);
            matrix.multiply_plainly(vectors, &mut plain);
            assert_eq!(fast, plain);
        }
    }
}
