//! Numbering the positions of up to four pieces with no gaps, with Black to move.
//!
//! They are ordered by their highest piece, its square and then its kind, and then by the rest.

use crate::Colour;
use crate::rules::bitboard::{SQUARES, bits, crowning_row};
use crate::rules::board::{Army, Board};

pub(super) const PIECES: usize = 4;

/// A piece is four times its bit, plus two if it is the enemy's and one if it is a king.
const KINDS_OF_PIECE: usize = 35 * 4;

/// `BEFORE[n][piece]` counts the positions of `n + 1` pieces that have only lower pieces.
const BEFORE: [[u32; KINDS_OF_PIECE + 1]; PIECES] = {
    let mut before = [[0; KINDS_OF_PIECE + 1]; PIECES];
    let mut cell = 0;
    while cell < PIECES * KINDS_OF_PIECE {
        let (n, piece) = (cell / KINDS_OF_PIECE, cell % KINDS_OF_PIECE);
        let squares = match piece % 4 {
            0 => SQUARES & !crowning_row(Colour::Black),
            2 => SQUARES & !crowning_row(Colour::White),
            _ => SQUARES,
        };
        let below = if n == 0 { 1 } else { before[n - 1][piece / 4 * 4] };
        before[n][piece + 1] = before[n][piece] + (squares >> (piece / 4) & 1) as u32 * below;
        cell += 1;
    }
    before
};

/// How many positions have this many pieces.
pub(super) const fn positions(pieces: usize) -> usize {
    BEFORE[pieces - 1][KINDS_OF_PIECE] as usize
}

/// How many positions have any number of pieces. A square of either back row can hold three kinds
/// of piece, and any other four.
pub(super) fn count_positions(pieces: usize) -> u64 {
    let mut counts = vec![0; pieces + 1];
    counts[0] = 1;
    for kinds in [[3; 8], [4; 8], [4; 8], [4; 8]].as_flattened() {
        for placed in (1..=pieces).rev() {
            counts[placed] += kinds * counts[placed - 1];
        }
    }
    counts[pieces]
}

/// The number of a position among those with as many pieces.
#[inline(always)]
pub(super) fn rank(board: &Board) -> usize {
    let (enemy, kings) = (board.enemy.pieces, board.own.kings | board.enemy.kings);
    let mut rank = 0;
    for (before, bit) in BEFORE.iter().zip(bits(board.occupied())) {
        rank += before[(u64::from(bit) << 2 | (enemy >> bit & 1) << 1 | kings >> bit & 1) as usize];
    }
    rank as usize
}

/// The position of `pieces` pieces that has this [`rank`].
#[inline(always)]
pub(super) fn unrank(pieces: usize, rank: usize) -> Board {
    let (mut rank, mut all, mut enemy) = (rank as u32, Army::default(), 0);
    for before in BEFORE[..pieces].iter().rev() {
        let piece = before.partition_point(|&count| count <= rank) - 1;
        rank -= before[piece];
        let (bit, kind) = (piece / 4, piece as u64);
        all.pieces |= 1 << bit;
        all.kings |= (kind & 1) << bit;
        enemy |= (kind >> 1 & 1) << bit;
    }
    Board { own: all.without(enemy), enemy: all.without(!enemy), side: Colour::Black }
}
