//! The order in which moves are tried.

use std::cmp::Reverse;
use std::hash::{Hash, Hasher};

use parlour_core::{Game, Side, mix};

use super::Evaluator;

const HISTORY_BITS: u32 = 12;
const MOST_HISTORY: i32 = 16_000;
const KILLER_BONUS: i32 = 2 * MOST_HISTORY;

/// The first few moves are picked one by one, since a cut-off is likely among them.
const PICKED_SINGLY: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct ScoredMove<M> {
    pub(super) mv: M,
    /// Its place in the game's own order.
    pub(super) place: u16,
    order_key: i32,
}

/// The moves of every position on the line, end to end, and what has been learnt about moves.
pub(super) struct MoveStack<M> {
    moves: Vec<ScoredMove<M>>,
    /// By ply, the last move to cause a cut-off.
    killers: Vec<Option<M>>,
    history: Vec<i16>,
}

impl<M: Copy + Eq + Hash> MoveStack<M> {
    pub(super) fn new(plies: usize) -> MoveStack<M> {
        MoveStack {
            moves: Vec::new(),
            killers: vec![None; plies + 1],
            history: vec![0; 1 << HISTORY_BITS],
        }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, len: usize) {
        self.moves.truncate(len);
    }

    /// Adds every legal move, with the one at `hash_move` to come first.
    #[inline(always)]
    pub(super) fn push_all<G: Game<Move = M>>(
        &mut self,
        evaluator: &impl Evaluator<G>,
        game: &G,
        side: Side,
        ply: usize,
        hash_move: Option<u16>,
    ) {
        let (killer, mut place) = (self.killers[ply], 0_u16);
        game.for_each_move(
            #[inline(always)]
            |mv| {
                let learnt = match killer == Some(mv) {
                    true => KILLER_BONUS,
                    false => i32::from(self.history[history_slot(mv, side)]),
                };
                let order_key = match hash_move == Some(place) {
                    true => i32::MAX,
                    false => (i32::from(evaluator.priority(game, mv)) << 16).saturating_add(learnt),
                };
                self.moves.push(ScoredMove { mv, place, order_key });
                place = place.saturating_add(1);
            },
        );
    }

    #[inline(always)]
    pub(super) fn push_noisy<G: Game<Move = M>>(
        &mut self,
        evaluator: &impl Evaluator<G>,
        game: &G,
    ) {
        let mut place = 0_u16;
        evaluator.noisy_moves(game, |mv| {
            self.moves.push(ScoredMove {
                mv,
                place,
                order_key: i32::from(evaluator.priority(game, mv)),
            });
            place = place.saturating_add(1);
        });
    }

    /// Reorders all but the best of the moves from `first` on, so that threads spread out.
    pub(super) fn stagger(&mut self, first: usize, thread: usize) {
        for scored in self.moves[first..].iter_mut().filter(|scored| scored.order_key < i32::MAX) {
            scored.order_key = (mix((thread as u64) << 16 | u64::from(scored.place)) >> 48) as i32;
        }
    }

    /// The move of this rank among those from `first` on. Ask for the ranks in turn.
    #[inline(always)]
    pub(super) fn pick(&mut self, first: usize, rank: usize) -> Option<ScoredMove<M>> {
        let rest = self.moves.get_mut(first + rank..)?;
        let order = |scored: &ScoredMove<M>| (Reverse(scored.order_key), scored.place);
        if rank < PICKED_SINGLY {
            let best = (0..rest.len()).min_by_key(|&index| order(&rest[index]))?;
            rest.swap(0, best);
        } else if rank == PICKED_SINGLY {
            rest.sort_unstable_by_key(order);
        }
        rest.first().copied()
    }

    /// Notes that the move of this rank caused a cut-off, and that those before it did not.
    #[inline(always)]
    pub(super) fn reward(&mut self, first: usize, rank: usize, side: Side, ply: usize, depth: u32) {
        self.killers[ply] = Some(self.moves[first + rank].mv);
        let bonus = (depth * depth * 8).min(2000) as i32;
        for (tried, scored) in self.moves[first..=first + rank].iter().enumerate() {
            let order_key = &mut self.history[history_slot(scored.mv, side)];
            let change = if tried == rank { bonus } else { -bonus };
            *order_key += (change - i32::from(*order_key) * bonus / MOST_HISTORY) as i16;
        }
    }
}

#[inline(always)]
fn history_slot(mv: impl Hash, side: Side) -> usize {
    let mut hasher = MoveHasher(side.index() as u64);
    mv.hash(&mut hasher);
    (hasher.finish() >> (u64::BITS - HISTORY_BITS)) as usize
}

/// A quick hash that depends on neither the byte order nor the width of `usize`.
struct MoveHasher(u64);

macro_rules! write_as_u64 {
    ($($name:ident: $type:ty),*) => {$(
        #[inline(always)]
        fn $name(&mut self, value: $type) {
            self.0 = (self.0.rotate_left(23) ^ value as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
    )*};
}

impl Hasher for MoveHasher {
    write_as_u64!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}
