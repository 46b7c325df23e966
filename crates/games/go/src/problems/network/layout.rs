//! The network's shape, and the file of its weights.
//!
//! The weights are rows: those for the defender to move, then as many for the attacker. Each half
//! has a row for each fact, then the stages, then the two outputs.

use parlour_core::{Result, weights};

/// The numbers in one unit's vector.
pub const WIDTH: usize = 48;
/// The number of stages.
pub const STAGES: usize = 7;
/// The number of different facts.
pub const FACTS: usize = 1130;

/// A weight is an integer over two to this power.
pub const WEIGHT_BITS: i32 = 12;
/// The sum of all units is divided by two to this power, to keep it near the size of one.
pub const POOLING_BITS: i32 = 3;

/// Within a stage, the first row of the matrix for a unit's own vector.
pub const OWN: usize = 0;
/// The same for the sum of the units that it touches.
pub const NEAR: usize = WIDTH;
/// The same for the sum of all units.
pub const POOL: usize = 2 * WIDTH;
/// Within a stage, the row of the bias.
pub const BIAS: usize = 3 * WIDTH;
/// The rows of a stage.
pub const STAGE_ROWS: usize = BIAS + 1;
/// The row that scores a move.
pub const POLICY: usize = FACTS + STAGES * STAGE_ROWS;
/// The row that scores the position.
pub const VALUE: usize = POLICY + 1;
/// The rows of one half.
pub const ROWS: usize = POLICY + 2;

const NAME: &str = "go-problems";
const SHAPE: [usize; 3] = [FACTS, STAGES, WIDTH];

/// A row of weights, or a unit's vector.
pub type Row = [i16; WIDTH];

/// The rows in a file of weights.
///
/// # Errors
/// It is for another network, or has the wrong length.
pub fn from_file(file: &[u8]) -> Result<Vec<Row>> {
    let numbers = weights::payload(file, NAME, &SHAPE)?.as_chunks().0;
    let mut rows = vec![[0; WIDTH]; 2 * ROWS];
    if numbers.len() != rows.as_flattened().len() {
        return Err(parlour_core::Error::new(
            "the weights are too few or too many for their shape",
        ));
    }
    for (weight, &pair) in rows.as_flattened_mut().iter_mut().zip(numbers) {
        *weight = i16::from_le_bytes(pair);
    }
    Ok(rows)
}

/// The file that holds these rows.
#[cfg(feature = "training")]
pub fn to_file(rows: &[Row]) -> Vec<u8> {
    let numbers = rows.as_flattened().iter();
    let bytes: Vec<_> = numbers.flat_map(|it| it.to_le_bytes()).collect();
    weights::with_header(NAME, &SHAPE, &bytes)
}
