//! Products of vectors and a matrix in 16-bit integers, where the network spends its time.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i16x32, i32x16};

use super::layout::{Row, WEIGHT_BITS, WIDTH};

/// Sums start from this, so that shifting them rounds to the nearest.
const HALF: i32 = 1 << (WEIGHT_BITS - 1);

/// The columns in one vector of sums.
const BLOCK: usize = 16;
const BLOCKS: usize = WIDTH / BLOCK;

/// Two rows of a matrix, interleaved, since one instruction multiplies and adds such pairs.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct RowPair([[i16; 2 * BLOCK]; BLOCKS]);

#[derive(Clone)]
pub(super) struct Matrix(Vec<RowPair>);

impl Matrix {
    /// A matrix of an even number of rows.
    pub(super) fn new(rows: &[Row]) -> Matrix {
        let pair = |rows: &[Row; 2]| {
            let block = |block| std::array::from_fn(|at| rows[at % 2][block * BLOCK + at / 2]);
            RowPair(std::array::from_fn(block))
        };
        Matrix(rows.as_chunks().0.iter().map(pair).collect())
    }

    /// Sets each product from the next run of `vectors`, which has a number for each row.
    #[inline(always)]
    pub(super) fn multiply<S: Simd>(&self, simd: S, vectors: &[i16], products: &mut [Row]) {
        // Products made together share each load. Their sums must still fit the registers.
        let most = (S::i32s::LEN / 4).max(1);
        let batches = vectors.as_chunks().0.chunks(most * self.0.len());
        for (pairs, products) in batches.zip(products.chunks_mut(most)) {
            let multiply = match products.len().min(most) {
                1 => Matrix::multiply_batch::<S, 1>,
                2 => Matrix::multiply_batch::<S, 2>,
                3 => Matrix::multiply_batch::<S, 3>,
                _ => Matrix::multiply_batch::<S, 4>,
            };
            multiply(self, simd, pairs, products);
        }
    }

    /// Left to be inlined or not, since a debug build would give every copy its own stack.
    #[inline]
    fn multiply_batch<S: Simd, const COUNT: usize>(
        &self,
        simd: S,
        pairs: &[[i16; 2]],
        products: &mut [Row],
    ) {
        simd.vectorize(
            #[inline(always)]
            || self.sum_batch::<S, COUNT>(simd, pairs, products),
        );
    }

    #[inline(always)]
    fn sum_batch<S: Simd, const COUNT: usize>(
        &self,
        simd: S,
        pairs: &[[i16; 2]],
        products: &mut [Row],
    ) {
        let len = self.0.len();
        let vectors: [_; COUNT] = std::array::from_fn(|at| &pairs[at * len..][..len]);
        let mut sums = [[i32x16::splat(simd, HALF); BLOCKS]; COUNT];
        for (index, RowPair(blocks)) in self.0.iter().enumerate() {
            for at in 0..COUNT {
                let [low, high] = vectors[at][index].map(|it| u32::from(it.cast_unsigned()));
                let factors: i16x32<S> = i32x16::splat(simd, (low | high << 16) as i32).bitcast();
                for block in 0..BLOCKS {
                    sums[at][block] += factors.pairwise_dot_product(blocks[block]);
                }
            }
        }
        for (product, sums) in products.iter_mut().zip(sums) {
            for (columns, sums) in product.as_chunks_mut::<BLOCK>().0.iter_mut().zip(sums) {
                *columns = narrowed(sums >> WEIGHT_BITS as u32);
            }
        }
    }
}

#[inline(always)]
fn narrowed<S: Simd>(sums: i32x16<S>) -> [i16; BLOCK] {
    let (low, high) = sums.split();
    low.saturating_narrow(high).to_array()
}

/// The sum of the products of two rows' numbers.
#[inline(always)]
pub(super) fn dot<S: Simd>(simd: S, one: &Row, other: &Row) -> i32 {
    let mut sums = simd.splat_i32x8(0);
    for (one, other) in one.as_chunks().0.iter().zip(other.as_chunks::<BLOCK>().0) {
        sums += i16x16::load_array_ref(simd, one).pairwise_dot_product(*other);
    }
    sums.reduce_sum()
}

#[cfg(test)]
mod tests {
    use parlour_core::lanes::levels;
    use parlour_core::{Rng, vectorised};

    use super::*;

    #[test]
    fn every_level_gives_the_plain_products() {
        let rng = &mut Rng::new(1);
        let sum = |terms: &mut dyn Iterator<Item = (i16, i16)>| {
            terms.fold(0_i32, |sum, (a, b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
        };
        // The largest numbers overflow, and must do so alike.
        for shift in 0..12 {
            let mut row = || std::array::from_fn(|_| rng.next_u64() as i16 >> shift);
            let count = 1 + shift as usize;
            let rows: Vec<Row> = (0..WIDTH + count).map(|_| row()).collect();
            let (vectors, rows) = rows.split_at(count);
            let product = |vector: &Row| -> Row {
                std::array::from_fn(|at| {
                    let sum = sum(&mut vector.iter().zip(rows).map(|(&it, row)| (it, row[at])));
                    (sum.wrapping_add(HALF) >> WEIGHT_BITS).clamp(-32768, 32767) as i16
                })
            };
            for level in levels() {
                let (matrix, mut fast) = (Matrix::new(rows), vec![[0; WIDTH]; count]);
                vectorised!(level, simd => matrix.multiply(simd, vectors.as_flattened(), &mut fast));
                assert!(fast.into_iter().eq(vectors.iter().map(product)));
                let plain = sum(&mut rows[0].into_iter().zip(rows[1]));
                assert_eq!(vectorised!(level, simd => dot(simd, &rows[0], &rows[1])), plain);
            }
        }
    }
}
