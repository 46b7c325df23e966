//! Products of vectors and a matrix in 16-bit integers, where the network spends its time.

use super::layout::{Row, WEIGHT_BITS, WIDTH};

/// Sums start from this, so that shifting them rounds to the nearest.
const HALF: i32 = 1 << (WEIGHT_BITS - 1);

/// Two rows of a matrix, interleaved, since one instruction multiplies and adds such pairs.
#[derive(Clone, Copy)]
#[repr(align(64))]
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
        if avx512::try_multiply(&self.0, vectors, products)
            || avx2::try_multiply(&self.0, vectors, products)
        {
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
#[allow(unsafe_code, reason = "the compiler does not find the paired multiplication by itself")]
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

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "as for AVX2")]
mod avx512 {
    use std::arch::x86_64::*;
    use std::is_x86_feature_detected as has;
    use std::mem::transmute;

    use super::{HALF, Row, RowPair, WEIGHT_BITS, WIDTH};

    const REGISTERS: usize = WIDTH / 16;

    /// So many products at once share each load, and hide the latency of each other's sums.
    const BATCH: usize = 4;

    /// Multiplies if the processor has AVX-512 with VNNI, and says whether it has.
    #[inline]
    pub(super) fn try_multiply(matrix: &[RowPair], vectors: &[i16], products: &mut [Row]) -> bool {
        let is_able = has!("avx512f") && has!("avx512vnni");
        if is_able {
            // SAFETY: the processor has the two features that the function enables.
            unsafe { multiply(matrix, vectors.as_chunks().0, products) };
        }
        is_able
    }

    #[target_feature(enable = "avx512f,avx512vnni")]
    fn multiply(matrix: &[RowPair], pairs: &[[i16; 2]], products: &mut [Row]) {
        let batches = pairs.chunks(BATCH * matrix.len());
        for (pairs, products) in batches.zip(products.chunks_mut(BATCH)) {
            match pairs.len() / matrix.len() {
                1 => multiply_batch::<1>(matrix, pairs, products),
                2 => multiply_batch::<2>(matrix, pairs, products),
                3 => multiply_batch::<3>(matrix, pairs, products),
                _ => multiply_batch::<BATCH>(matrix, pairs, products),
            }
        }
    }

    #[target_feature(enable = "avx512f,avx512vnni")]
    fn multiply_batch<const COUNT: usize>(
        matrix: &[RowPair],
        pairs: &[[i16; 2]],
        products: &mut [Row],
    ) {
        let vectors: [_; COUNT] =
            std::array::from_fn(|at| &pairs[at * matrix.len()..][..matrix.len()]);
        let mut sums = [[_mm512_set1_epi32(HALF); REGISTERS]; COUNT];
        for (index, &rows) in matrix.iter().enumerate() {
            // SAFETY: all these types are plain integers, and `transmute` checks their sizes.
            let rows = unsafe { transmute::<RowPair, [__m512i; REGISTERS]>(rows) };
            for (sums, vector) in sums.iter_mut().zip(vectors) {
                // SAFETY: as above.
                let factors =
                    _mm512_set1_epi32(unsafe { transmute::<[i16; 2], i32>(vector[index]) });
                for at in 0..REGISTERS {
                    sums[at] = _mm512_dpwssd_epi32(sums[at], rows[at], factors);
                }
            }
        }
        for (product, sums) in products.iter_mut().zip(sums) {
            let mut packed = [_mm256_setzero_si256(); REGISTERS];
            for at in 0..REGISTERS {
                let sums = _mm512_srai_epi32::<{ WEIGHT_BITS as u32 }>(sums[at]);
                packed[at] = _mm512_cvtsepi32_epi16(sums);
            }
            // SAFETY: as above.
            *product = unsafe { transmute::<[__m256i; REGISTERS], Row>(packed) };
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
            let count = 1 + shift as usize;
            let rows: Vec<Row> = (0..WIDTH + count).map(|_| row()).collect();
            let (matrix, vectors) = (Matrix::new(&rows[count..]), rows[..count].as_flattened());
            let (mut fast, mut plain) = (vec![[0; WIDTH]; count], vec![[1; WIDTH]; count]);
            matrix.multiply(vectors, &mut fast);
            matrix.multiply_plainly(vectors, &mut plain);
            assert_eq!(fast, plain);
            #[cfg(target_arch = "x86_64")]
            if avx2::try_multiply(&matrix.0, vectors, &mut fast) {
                assert_eq!(fast, plain);
            }
        }
    }
}
