//! Perft on the small board, with a position in each byte of a vector.
//!
//! All the positions of a ply have as many pieces, so a position is just a list of them, each a
//! byte with its [code](Small::code) above its cell. One vector holds the first pieces of many
//! positions, another the second, and so on. Each pair of pieces is then tried in all at once.
//! The search is breadth first: children wait in a queue until there are enough to fill vectors.

use fearless_simd::prelude::*;
use fearless_simd::{Level, mask8x32, u8x16, u8x32};
use parlour_core::vectorised;

use crate::Piece;
use crate::rules::small::{SAFE_KING, Small, reach};
use crate::rules::square::ones;

const LANES: usize = 32;

type Bytes<S> = u8x32<S>;

/// Below this, too few positions share a ply.
pub(crate) const LEAST_DEPTH: u8 = 3;

const MOST_PIECES: usize = 16;

/// A queue is counted and emptied when more children might not fit.
const ROOM: usize = 16 * LANES;

/// Stands in the lanes that hold no position. It has no moves.
const NO_PIECE: u8 = 0;

const CELL: u8 = 15;

/// By a piece's code, the bit of its kind.
const KINDS: [u8; 16] =
    [0, 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 5, 1 << 6, 1 << 7, 0, 0, 0, 0, 0, 0, 0, 0];

const PAWN: u8 = 1 << Piece::Pawn.code();
const UNTOUCHABLE: u8 = 1 << SAFE_KING;

/// Marks two cells on one line, with others between them.
const FAR: u8 = 1;

/// By a cell: the kinds that reach it from cell 0, and [`FAR`].
const REACHED_BY: [u8; 16] = {
    let (mut table, mut entry) = ([0; 16], 0);
    while entry < 8 * 16 {
        let (code, cell) = (entry as u8 / 16, entry % 16);
        let reached = match code {
            0 => reach(Piece::Queen.code(), 0) & !reach(Piece::King.code(), 0),
            _ => reach(code, 0),
        };
        table[cell] |= ((reached >> cell & 1) as u8) << code;
        entry += 1;
    }
    table
};

/// By the difference between two cells that are [`FAR`] apart: one step from one to the other.
const STEPS: [u8; 16] = [0, 0, 1, 1, 0, 0, 3, 0, 4, 3, 5, 0, 4, 0, 0, 5];

/// Positions with the same number of pieces: for each place in their lists, a byte from each.
struct Queue {
    places: [[u8; ROOM + LANES]; MOST_PIECES],
    len: usize,
}

/// The same place in the lists of a vector of positions.
#[derive(Clone, Copy)]
struct Pieces<S: Simd> {
    code: Bytes<S>,
    cell: Bytes<S>,
    kind: Bytes<S>,
}

/// The sequences of `depth` captures, which is at least one.
pub(crate) fn perft(level: Level, board: &Small, depth: u8) -> u64 {
    let (mut queue, pieces) = (Queue::new(), board.occupied.count_ones() as usize);
    for (place, cell) in queue.places.iter_mut().zip(ones(board.occupied.into())) {
        place[0] = board.code(cell) << 4 | cell as u8;
    }
    queue.len = 1;
    match usize::from(depth) < pieces {
        true => vectorised!(level, simd => drain(simd, &mut queue, pieces, depth)),
        false => 0,
    }
}

impl Queue {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new() -> Queue {
        Queue { places: [[NO_PIECE; _]; _], len: 0 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pieces<S: Simd>(&self, simd: S, place: usize, first: usize) -> Pieces<S> {
        Pieces::new(Bytes::from_slice(simd, &self.places[place][first..][..LANES]))
    }
}

/// Empties a queue, and gives the sum of its positions' sequences.
#[inline(never)]
fn drain<S: Simd>(simd: S, queue: &mut Queue, pieces: usize, depth: u8) -> u64 {
    for place in &mut queue.places[..pieces] {
        place[queue.len..][..LANES].fill(NO_PIECE);
    }
    let total = simd.vectorize(
        #[inline(always)]
        || match pieces {
            3 if depth == 2 => count_wins_of_trios(simd, queue),
            _ => sequences(simd, queue, pieces, depth),
        },
    );
    queue.len = 0;
    total
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn sequences<S: Simd>(simd: S, queue: &Queue, count: usize, depth: u8) -> u64 {
    let (mut children, mut total) = (Queue::new(), 0);
    let pieces = &mut [Pieces::new(Bytes::splat(simd, NO_PIECE)); MOST_PIECES][..count];
    for first in (0..queue.len).step_by(LANES) {
        for (place, pieces) in pieces.iter_mut().enumerate() {
            *pieces = queue.pieces(simd, place, first);
        }
        for one in 1..count {
            for other in 0..one {
                let [forth, back] = captures(pieces, one, other);
                if depth == 1 {
                    total += count_of(forth) + count_of(back);
                    continue;
                }
                extend(&mut children, pieces, one, other, forth);
                extend(&mut children, pieces, other, one, back);
                if children.len > ROOM - 2 * LANES {
                    total += drain(simd, &mut children, count - 1, depth - 1);
                }
            }
        }
    }
    total + if depth == 1 { 0 } else { drain(simd, &mut children, count - 1, depth - 1) }
}

/// Most of a whole game's tree is its last two plies, where counting is cheaper than queueing.
#[cfg_attr(not(debug_assertions), inline(always))]
fn count_wins_of_trios<S: Simd>(simd: S, queue: &Queue) -> u64 {
    let mut total = 0;
    for first in (0..queue.len).step_by(LANES) {
        let (a, b) = (queue.pieces(simd, 0, first), queue.pieces(simd, 1, first));
        let c = queue.pieces(simd, 2, first);
        total += count_wins([a, b, c]) + count_wins([a, c, b]) + count_wins([b, c, a]);
    }
    total
}

/// The wins that begin with one of the first two pieces capturing the other.
#[cfg_attr(not(debug_assertions), inline(always))]
fn count_wins<S: Simd>(trio @ [a, b, c]: [Pieces<S>; 3]) -> u64 {
    let [forth, back] = captures(&trio, 0, 1);
    let [on, off] = captures(&[Pieces { cell: b.cell, ..a }, c], 0, 1);
    let after_forth = count_of(forth & on) + count_of(forth & off);
    let [on, off] = captures(&[Pieces { cell: a.cell, ..b }, c], 0, 1);
    after_forth + count_of(back & on) + count_of(back & off)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn look_up<S: Simd>(table: [u8; 16], indices: Bytes<S>) -> Bytes<S> {
    Bytes::block_splat(u8x16::load_array(indices.simd, table)).swizzle_dyn_within_blocks(indices)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn distance<S: Simd>(one: Bytes<S>, other: Bytes<S>) -> Bytes<S> {
    (one - other).cast_signed().unsigned_abs()
}

impl<S: Simd> Pieces<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(bytes: Bytes<S>) -> Self {
        Pieces { code: bytes & !CELL, cell: bytes & CELL, kind: look_up(KINDS, bytes >> 4) }
    }

    /// Whether these can capture `prey`, if these `kinds` could on the way up the board.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn capture(&self, prey: &Self, kinds: Bytes<S>) -> mask8x32<S> {
        let is_downward = self.cell.cast_signed().simd_gt(prey.cell.cast_signed());
        let kinds = kinds & !(is_downward.to_vector().cast_unsigned() & PAWN);
        !((kinds & self.kind).simd_eq(0) | prey.kind.simd_eq(UNTOUCHABLE))
    }
}

/// Whether the pieces of one place can capture those of another, and the other way round.
#[cfg_attr(not(debug_assertions), inline(always))]
fn captures<S: Simd>(pieces: &[Pieces<S>], one: usize, other: usize) -> [mask8x32<S>; 2] {
    let (a, b) = (pieces[one].cell, pieces[other].cell);
    let mut kinds = look_up(REACHED_BY, distance(a & 3, b & 3) | distance(a & 12, b & 12));
    let (low, high) = (a.min(b), a.max(b));
    let step = look_up(STEPS, high - low) & (kinds & FAR).simd_eq(FAR).to_vector().cast_unsigned();
    for (place, third) in pieces.iter().enumerate() {
        if place != one && place != other {
            let is_between = third.cell.simd_eq(low + step) | third.cell.simd_eq(high - step);
            kinds &= !is_between.to_vector().cast_unsigned();
        }
    }
    [pieces[one].capture(&pieces[other], kinds), pieces[other].capture(&pieces[one], kinds)]
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn count_of<S: Simd>(flags: mask8x32<S>) -> u64 {
    flags.to_bitmask().count_ones().into()
}

/// Queues the positions after one capture, where it is legal.
#[cfg_attr(not(debug_assertions), inline(always))]
fn extend<S: Simd>(
    queue: &mut Queue,
    pieces: &[Pieces<S>],
    mover: usize,
    prey: usize,
    is_legal: mask8x32<S>,
) {
    let last = pieces.len() - 1;
    let lanes = Bytes::from_fn(pieces[0].cell.simd, |lane| lane as u8).compress(is_legal);
    for place in 0..last {
        // The last piece of the list fills the mover's place.
        let source = if place == mover { last } else { place };
        let code = pieces[if source == prey { mover } else { source }].code;
        let bytes = (code | pieces[source].cell).swizzle_dyn(lanes);
        bytes.store_slice(&mut queue.places[place][queue.len..][..LANES]);
    }
    queue.len += count_of(is_legal) as usize;
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use parlour_core::Rng;
    use parlour_core::lanes::levels;

    use super::*;

    fn plainly(board: &Small, depth: u8) -> u64 {
        let mut total = 0;
        let _: ControlFlow<()> = board.visit_captures(|from, to| {
            total += if depth == 1 { 1 } else { plainly(&board.after(from, to), depth - 1) };
            ControlFlow::Continue(())
        });
        total
    }

    #[test]
    fn every_level_counts_as_the_plain_generator_does() {
        let rng = &mut Rng::new(1);
        for trial in 0..600 {
            let (mut cells, count): ([usize; 16], usize) =
                (std::array::from_fn(|cell| cell), 1 + trial % 16);
            rng.shuffle(&mut cells);
            let board = cells[..count].iter().fold(Small::EMPTY, |board, &cell| {
                let piece = Piece::ALL[rng.index(6)];
                board.with(cell, piece, piece != Piece::King || trial % 3 == 0)
            });
            let depth = 1 + rng.below(if count < 8 { 7 } else { 3 }) as u8;
            let wanted = plainly(&board, depth);
            for level in levels() {
                assert_eq!(perft(level, &board, depth), wanted, "{:x} to {depth}", board.codes);
            }
        }
    }
}
