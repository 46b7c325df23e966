//! Bitboards as arrays, eight bits at a time.

/// Each byte's bits, lowest first, as `off` or `on`.
const fn table<T: Copy>(off: T, on: T) -> [[T; 8]; 256] {
    let mut table = [[off; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        if byte >> bit & 1 == 1 {
            table[byte][bit] = on;
        }
        index += 1;
    }
    table
}

static FLAGS: [[bool; 8]; 256] = table(false, true);
static ONES: [[f32; 8]; 256] = table(0.0, 1.0);

/// Fills up to 64 cells of an [observation](crate::Encode::write_observation) with the lowest bits.
///
/// ```
/// let mut row = [0.5; 3];
/// parlour_core::encode::unpack_ones(0b1110, &mut row);
/// assert_eq!(row, [0.0, 1.0, 1.0]);
/// ```
#[inline(always)]
pub fn unpack_ones(bits: u64, cells: &mut [f32]) {
    unpack(&ONES, bits, cells);
}

/// Fills up to 64 flags of a [mask](crate::Encode::write_mask) with the lowest bits.
#[inline(always)]
pub fn unpack_flags(bits: u64, flags: &mut [bool]) {
    unpack(&FLAGS, bits, flags);
}

#[inline(always)]
fn unpack<T: Copy>(table: &[[T; 8]; 256], bits: u64, items: &mut [T]) {
    let eight_from = |first: usize| &table[usize::from((bits >> first) as u8)];
    let count = items.len();
    let (eights, rest) = items.as_chunks_mut();
    for (index, eight) in eights.iter_mut().enumerate() {
        *eight = *eight_from(8 * index);
    }
    if rest.is_empty() {
        return;
    }
    // One write that overlaps the last is quicker than several of one item.
    match items.last_chunk_mut() {
        Some(eight) => *eight = *eight_from(count - 8),
        None => items.iter_mut().zip(eight_from(0)).for_each(|(item, bit)| *item = *bit),
    }
}
