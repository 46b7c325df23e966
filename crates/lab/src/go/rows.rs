//! Arithmetic on rows of weights, written so that the compiler vectorises it.

use parlour_go::training::layout::WIDTH;

pub(super) type Row = [f32; WIDTH];

pub(super) const ZERO: Row = [0.0; WIDTH];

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
pub(super) fn add_outer_products(matrix: &mut [Row], columns: &[Row], rows: &[Row]) {
    for (at, pair) in matrix[..WIDTH].as_chunks_mut::<2>().0.iter_mut().enumerate() {
        let [mut one, mut two] = *pair;
        for (column, row) in columns.iter().zip(rows) {
            add(&mut one, row, column[2 * at]);
            add(&mut two, row, column[2 * at + 1]);
        }
        *pair = [one, two];
    }
}

#[inline(always)]
pub(super) fn sum_of(rows: &[Row], chosen: &[u16], mut sum: Row) -> Row {
    for &index in chosen {
        add(&mut sum, &rows[usize::from(index)], 1.0);
    }
    sum
}

#[inline(always)]
pub(super) fn add_to_each(rows: &mut [Row], chosen: &[u16], row: &Row) {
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
pub(super) fn rectified(row: Row) -> Row {
    where_positive(&row, &row)
}

#[inline(always)]
pub(super) fn where_positive(row: &Row, signs: &Row) -> Row {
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
