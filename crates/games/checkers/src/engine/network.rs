//! The small neural network that evaluates positions, in integers, so that it gives the same
//! score on every platform.

use std::fmt;

use fearless_simd::prelude::*;
use fearless_simd::{Level, i16x16};
use parlour_core::{Error, Result, vectorised, weights};

use crate::rules::bitboard::bits;
use crate::rules::board::Board;
use crate::{Checkers, Colour, Square};

const KINDS: usize = 4;
const WIDE: usize = Network::WIDE;
const NARROW: usize = Network::NARROW;
const STAGES: usize = 4;
const HEAD_WEIGHTS: usize = (WIDE + 2) * NARROW + 1;

/// The name and the shape in the header of a file of weights.
const NAME: &str = "checkers";
const SHAPE: [usize; 4] = [Network::INPUTS, WIDE, NARROW, STAGES];

/// Weights and activations are counted in 512ths.
const FRACTION_BITS: u32 = 9;

/// The numbers of pieces from which the later layers change.
const STAGE_STARTS: [u32; STAGES - 1] = [9, 13, 18];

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

/// Where the weights after the first layer are, for one stage of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct HeadLayout {
    /// A row of [`Network::WIDE`] weights for each narrow unit.
    pub rows: usize,
    /// The bias of each narrow unit.
    pub biases: usize,
    /// The weight of each narrow unit in the log-odds.
    pub outputs: usize,
    /// The bias of the log-odds.
    pub bias: usize,
}

impl HeadLayout {
    const fn of(stage: usize) -> HeadLayout {
        let rows = (Network::INPUTS + 1) * WIDE + stage * HEAD_WEIGHTS;
        let biases = rows + NARROW * WIDE;
        HeadLayout { rows, biases, outputs: biases + NARROW, bias: biases + 2 * NARROW }
    }
}

/// The network of an [`Evaluation`](crate::Evaluation), and its layout for those who train one.
///
/// It has a wide and a narrow layer of rectified units, and gives the log-odds that the side to
/// move wins. The weights start with a row of [`WIDE`](Network::WIDE) for each
/// [input](Network::inputs) and one of biases. Each stage of the game then has its own
/// [head](Network::head).
///
/// ```
/// use parlour_checkers::Network;
///
/// let file = Network::file_of(&[0; Network::WEIGHTS]);
/// assert!(Network::new(&Network::weights_in(&file)?).is_ok());
/// assert!(Network::weights_in(&file[1..]).is_err());
/// # Ok::<(), parlour_core::Error>(())
/// ```
pub struct Network {
    /// By the bit of the square as the side to move sees it, and by the kind of piece.
    inputs: [[Row; KINDS]; 35],
    biases: Row,
    heads: [Head; STAGES],
}

impl Network {
    /// The inputs: four kinds of piece on each square.
    pub const INPUTS: usize = 32 * KINDS;
    /// The units of the first layer.
    pub const WIDE: usize = 128;
    /// The units of the second layer.
    pub const NARROW: usize = 16;
    /// The number of weights.
    pub const WEIGHTS: usize = HeadLayout::of(STAGES).rows;
    /// The integer that stands for a weight of 1.
    pub const ONE: i16 = 1 << FRACTION_BITS;
    /// The score of a position in which the log-odds of winning are 1.
    pub const SCORE_PER_LOGIT: i32 = 100;

    /// A network with these weights.
    ///
    /// # Errors
    /// There are too few or too many.
    pub fn new(weights: &[i16]) -> Result<Network> {
        fn take<const N: usize>(weights: &[i16], start: usize) -> [i16; N] {
            std::array::from_fn(|index| weights[start + index])
        }
        let (count, wanted) = (weights.len(), Network::WEIGHTS);
        if count != wanted {
            return Err(Error::new(format!("the network has {wanted} weights, not {count}")));
        }
        let row = |start: usize, index: usize| Row(take(weights, start + index * WIDE));
        let mut inputs = [[Row([0; WIDE]); KINDS]; 35];
        for (index, square) in Square::all().enumerate() {
            inputs[square.bit() as usize] =
                std::array::from_fn(|kind| row(0, KINDS * index + kind));
        }
        let heads = std::array::from_fn(|stage| {
            let at = HeadLayout::of(stage);
            Head {
                rows: std::array::from_fn(|unit| row(at.rows, unit)),
                biases: take(weights, at.biases),
                outputs: take(weights, at.outputs),
                bias: weights[at.bias],
            }
        });
        Ok(Network { inputs, biases: row(0, Network::INPUTS), heads })
    }

    /// Weights as a file, with a header that names the network and its shape.
    pub fn file_of(weights: &[i16]) -> Vec<u8> {
        let payload: Vec<_> = weights.iter().flat_map(|weight| weight.to_le_bytes()).collect();
        weights::with_header(NAME, &SHAPE, &payload)
    }

    /// The weights in a file.
    ///
    /// # Errors
    /// Its header is that of another network or shape, or it is cut short.
    pub fn weights_in(file: &[u8]) -> Result<Vec<i16>> {
        let pairs = weights::payload(file, NAME, &SHAPE)?.as_chunks().0;
        Ok(pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
    }

    /// A bit for each input that a position turns on.
    pub fn inputs(game: &Checkers) -> u128 {
        let board = &game.board;
        let input = |bit| {
            let (seen, kind) = seen_as(board, bit);
            1 << (KINDS * usize::from(Square::from_bit(seen).number() - 1) + kind)
        };
        bits(board.occupied()).map(input).sum()
    }

    /// The head for positions with this many pieces.
    #[inline]
    pub fn head(pieces: u32) -> HeadLayout {
        HeadLayout::of(stage(pieces))
    }

    /// One copy serves every search: a call is nothing beside the sums.
    #[inline(never)]
    pub(crate) fn evaluate(&self, board: &Board) -> i32 {
        self.evaluate_on(Level::new(), board)
    }

    #[inline(always)]
    fn evaluate_on(&self, level: Level, board: &Board) -> i32 {
        vectorised!(level, simd => self.evaluate_with(
            board,
            #[inline(always)]
            |wide, rows| products(simd, wide, rows),
        ))
    }

    /// The loops have fixed lengths, so the compiler turns them into vector instructions.
    #[inline(always)]
    fn evaluate_with(
        &self,
        board: &Board,
        products: impl Fn(&Row, &[Row; NARROW]) -> [i32; NARROW],
    ) -> i32 {
        let mut wide = self.biases;
        for bit in bits(board.occupied()) {
            let (seen, kind) = seen_as(board, bit);
            let row = &self.inputs[seen as usize][kind];
            wide.0
                .iter_mut()
                .zip(&row.0)
                .for_each(|(unit, weight)| *unit = unit.wrapping_add(*weight));
        }
        wide.0.iter_mut().for_each(|unit| *unit = (*unit).max(0));
        let head = &self.heads[stage(board.occupied().count_ones())];
        let sums = products(&wide, &head.rows);
        let output = |unit: usize| {
            let narrow = ((sums[unit] >> FRACTION_BITS) + i32::from(head.biases[unit])).max(0);
            narrow.wrapping_mul(head.outputs[unit].into())
        };
        let logit =
            (0..NARROW).map(output).fold(i32::from(head.bias) << FRACTION_BITS, i32::wrapping_add);
        ((logit >> FRACTION_BITS) * Network::SCORE_PER_LOGIT) >> FRACTION_BITS
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}

/// The bit of a piece as the side to move sees it, and its kind.
#[inline(always)]
fn seen_as(board: &Board, bit: u32) -> (u32, usize) {
    let (enemy, kings) = (board.enemy.pieces, board.own.kings | board.enemy.kings);
    let seen = if board.side == Colour::Black { bit } else { 34 - bit };
    (seen, ((enemy >> bit & 1) << 1 | kings >> bit & 1) as usize)
}

#[inline(always)]
fn stage(pieces: u32) -> usize {
    STAGE_STARTS.iter().filter(|&&start| pieces >= start).count()
}

/// The dot product of `wide` with each row. Left to itself, the compiler does these in half-width
/// registers and spills them.
#[inline(always)]
fn products<S: Simd>(simd: S, wide: &Row, rows: &[Row; NARROW]) -> [i32; NARROW] {
    let mut parts = [simd.splat_i32x4(0); NARROW];
    for (parts, row) in parts.iter_mut().zip(rows) {
        let mut sums = simd.splat_i32x8(0);
        for (units, weights) in wide.0.as_chunks().0.iter().zip(row.0.as_chunks::<16>().0) {
            sums += i16x16::load_array_ref(simd, units).pairwise_dot_product(*weights);
        }
        *parts = sums.split().0 + sums.split().1;
    }
    // Four products' parts are added up at once.
    let mut products = [0; NARROW];
    for (products, &[a, b, c, d]) in products.as_chunks_mut().0.iter_mut().zip(parts.as_chunks().0)
    {
        let (first, second) = (a.unzip_low(b) + a.unzip_high(b), c.unzip_low(d) + c.unzip_high(d));
        *products = (first.unzip_low(second) + first.unzip_high(second)).to_array();
    }
    products
}

#[cfg(test)]
mod tests {
    use parlour_core::{Game, Rng};

    use super::*;

    fn plain_products(wide: &Row, rows: &[Row; NARROW]) -> [i32; NARROW] {
        rows.each_ref().map(|row| {
            let terms = wide.0.iter().zip(row.0).map(|(&a, b)| i32::from(a) * i32::from(b));
            terms.fold(0, i32::wrapping_add)
        })
    }

    #[test]
    fn every_level_gives_the_plain_score_for_any_weights() {
        let (mut game, mut rng) = (Checkers::default(), Rng::new(1));
        let weights: Vec<_> = (0..Network::WEIGHTS).map(|_| rng.next_u64() as i16).collect();
        let network = Network::new(&weights).unwrap();
        while let Some(mv) = game.random_move(&mut rng) {
            game.play_unchecked(mv);
            let plain = network.evaluate_with(&game.board, plain_products);
            for level in parlour_core::lanes::levels() {
                assert_eq!(network.evaluate_on(level, &game.board), plain);
            }
        }
    }
}
