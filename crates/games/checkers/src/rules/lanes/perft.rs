//! Perft, breadth first: each ply's boards wait in a queue until there are enough to fill vectors.

use std::ops::{ControlFlow, RangeInclusive};

use fearless_simd::Level;
use fearless_simd::prelude::*;
use parlour_core::lanes::{Flags, LANES, Words, lanes_in, lowest_bit, ones_where};
use parlour_core::vectorised;

use super::boards::{Boards, Packed, Way, count_plainly, packed, unpacked};
use crate::Colour;
use crate::rules::board::Board;

/// Below this, too few boards share a ply. Above it, the queues would take much of a stack.
pub(crate) const DEPTHS: RangeInclusive<u8> = 3..=9;

/// A queue is counted and emptied when it has so many boards.
const BATCH: usize = 512;

/// The children of one vector of boards, if each of twelve kings could go every way.
const MOST_CHILDREN: usize = LANES * 12 * 4;

const ROOM: usize = BATCH + MOST_CHILDREN + LANES;

/// Boards with the same side to move, as the three words of each.
struct Queue {
    words: [[u32; ROOM]; 3],
    len: usize,
}

impl Queue {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new() -> Queue {
        Queue { words: [[0; ROOM]; 3], len: 0 }
    }

    #[inline(always)]
    fn push(&mut self, board: Packed) {
        for (words, word) in self.words.iter_mut().zip(board) {
            words[self.len] = word;
        }
        self.len += 1;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn extend<S: Simd>(&mut self, boards: Boards<S>, is_wanted: Flags<S>) {
        // Half at a time: on AVX2, joining the halves costs more than a second store.
        let (low, high) = boards.own.simd.split_mask32x16(is_wanted);
        let middle = self.len + low.to_bitmask().count_ones() as usize;
        for (words, vector) in self.words.iter_mut().zip([boards.own, boards.enemy, boards.kings]) {
            let halves = vector.split();
            halves.0.compress(low).store_slice(&mut words[self.len..][..LANES / 2]);
            halves.1.compress(high).store_slice(&mut words[middle..][..LANES / 2]);
        }
        self.len = middle + high.to_bitmask().count_ones() as usize;
    }

    #[inline(always)]
    fn get(&self, place: usize) -> Packed {
        [self.words[0][place], self.words[1][place], self.words[2][place]]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn vector<S: Simd>(&self, simd: S, first: usize) -> Boards<S> {
        Boards {
            own: Words::from_slice(simd, &self.words[0][first..][..LANES]),
            enemy: Words::from_slice(simd, &self.words[1][first..][..LANES]),
            kings: Words::from_slice(simd, &self.words[2][first..][..LANES]),
        }
    }
}

/// The sequences of `depth` moves, which is at least one.
pub(crate) fn perft(level: Level, board: &Board, depth: u8) -> u64 {
    let mut queue = Queue::new();
    queue.push(packed(board));
    vectorised!(level, simd => drain(simd, &mut queue, board.side, depth))
}

/// Empties a queue, and gives the sum of its boards' sequences.
#[inline(never)]
fn drain<S: Simd>(simd: S, queue: &mut Queue, side: Colour, depth: u8) -> u64 {
    // A side with no pieces has no moves, so such boards fill up the last vector.
    queue.words[0][queue.len..][..LANES].fill(0);
    let total = simd.vectorize(
        #[inline(always)]
        || match side {
            Colour::Black => sequences(simd, queue, Colour::Black, depth),
            Colour::White => sequences(simd, queue, Colour::White, depth),
        },
    );
    queue.len = 0;
    total
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn sequences<S: Simd>(simd: S, queue: &Queue, side: Colour, depth: u8) -> u64 {
    let (firsts, mut total) = ((0..queue.len).step_by(LANES), 0);
    if depth == 1 {
        let mut counts = Words::splat(simd, 0);
        for first in firsts {
            let boards = queue.vector(simd, first);
            let (count, forking) = match boards.has_own_kings() {
                true => count_moves::<S, 4>(&boards, side),
                false => count_moves::<S, 2>(&boards, side),
            };
            counts += count;
            for lane in lanes_in(forking) {
                total += u64::from(count_plainly(queue.get(first + lane), side));
            }
        }
        return total + u64::from(counts.reduce_sum());
    }
    let mut children = Queue::new();
    for first in firsts {
        let boards = queue.vector(simd, first);
        let forking = match boards.has_own_kings() {
            true => expand::<S, 4>(&boards, side, &mut children),
            false => expand::<S, 2>(&boards, side, &mut children),
        };
        for lane in lanes_in(forking) {
            total += expand_plainly(simd, queue.get(first + lane), side, depth, &mut children);
        }
        if children.len >= BATCH {
            total += drain(simd, &mut children, side.opponent(), depth - 1);
        }
    }
    total + drain(simd, &mut children, side.opponent(), depth - 1)
}

/// The number of moves, except in some lanes, which are given as a bitmask.
#[cfg_attr(not(debug_assertions), inline(always))]
fn count_moves<S: Simd, const WAYS: usize>(boards: &Boards<S>, side: Colour) -> (Words<S>, u64) {
    let choices = boards.choices::<WAYS>(side);
    let may_fork = choices.may_fork(side, boards);
    let mut count = choices.movers[0].count_ones();
    for way in 1..WAYS {
        count += choices.movers[way].count_ones();
    }
    (count & !ones_where(may_fork), may_fork.to_bitmask())
}

/// Queues the children, and gives the sequences of any that had to make room for them.
#[inline(never)]
fn expand_plainly<S: Simd>(
    simd: S,
    board: Packed,
    side: Colour,
    depth: u8,
    children: &mut Queue,
) -> u64 {
    let mut total = 0;
    simd.vectorize(
        #[inline(always)]
        || {
            let _: ControlFlow<()> = unpacked(board, side).visit_jumps(
                #[inline(always)]
                |_, child| {
                    if children.len >= BATCH + MOST_CHILDREN {
                        total += drain(simd, children, child.side, depth - 1);
                    }
                    children.push(packed(&child));
                    ControlFlow::Continue(())
                },
            );
        },
    );
    total
}

/// Queues the children, except those of some lanes, which are given as a bitmask.
#[cfg_attr(not(debug_assertions), inline(always))]
fn expand<S: Simd, const WAYS: usize>(
    boards: &Boards<S>,
    side: Colour,
    children: &mut Queue,
) -> u64 {
    let choices = boards.choices::<WAYS>(side);
    let (may_fork, ways) = (choices.may_fork(side, boards), Way::all(side));
    // Written out, so that each way is a constant.
    macro_rules! along {
        ($($way:literal)*) => {$(
            let mut movers = choices.movers[$way % WAYS] & !ones_where(may_fork);
            while $way < WAYS && movers.simd_eq(0).any_false() {
                let from = lowest_bit(movers);
                let path = choices.finished(side, Boards::path(from, ways[$way], choices.is_jump));
                children.extend(boards.after(side, from, path), !movers.simd_eq(0));
                movers ^= from;
            }
        )*};
    }
    along!(0 1 2 3);
    may_fork.to_bitmask()
}

#[cfg(test)]
mod tests {
    use parlour_core::lanes::levels;
    use parlour_core::{Game, Rng};

    use super::*;
    use crate::Checkers;

    fn plainly(board: &Board, depth: u8) -> u64 {
        let below = |mv| if depth == 1 { 1 } else { plainly(&board.after(mv), depth - 1) };
        board.moves().into_iter().map(below).sum()
    }

    #[test]
    fn every_level_counts_as_the_plain_generator_does() {
        let rings = "W:WK2,K3,K29,K30:B6,7,8,14,15,16,22,23,24";
        let crowd = "B:WK21,K22,K23,K24,K25,K27,K29,K31,K32:BK1,K3,K6,K8,K9,K10,K11,K12";
        let rng = &mut Rng::new(1);
        for mut game in [rings.parse().unwrap(), crowd.parse().unwrap(), Checkers::default()] {
            while let Some(mv) = game.random_move(rng) {
                let (depth, board) = (1 + rng.below(5) as u8, &game.board);
                let count = plainly(board, depth);
                assert!(levels().into_iter().all(|it| perft(it, board, depth) == count), "{game}");
                game.play_unchecked(mv);
            }
        }
    }
}
