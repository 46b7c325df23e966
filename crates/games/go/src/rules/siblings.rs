//! What all the moves of a small board do to its ataris, found once for them all.
//!
//! Only a chain with one or two liberties can go into atari or come out of it. Each such chain is
//! flooded once and noted at its liberties, and a move that captures nothing is then a look-up.

use crate::rules::plane::{Plane, SMALL};
use crate::rules::stones::Stones;

type Points = Plane<SMALL>;

const POINTS: usize = 9 * Points::STRIDE;

/// By point, those next to it, on the board or off it.
static AROUND: [Points; POINTS] = {
    let (mut table, mut at) = ([Points::EMPTY; POINTS], 0);
    while at < POINTS {
        let stone = 1_u128 << at;
        let around = stone << 1 | stone >> 1 | stone << Points::STRIDE | stone >> Points::STRIDE;
        table[at] = Plane([around as u64, (around >> 64) as u64]);
        at += 1;
    }
    table
};

pub(super) struct Siblings {
    /// By point, the stones that go into atari or come out of it when it is played.
    changes: [Points; POINTS],
}

impl Siblings {
    pub(super) const NONE: Siblings = Siblings { changes: [Points::EMPTY; POINTS] };

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn note(&mut self, stones: &Stones<SMALL>) {
        let Stones { own, other, empty, atari } = *stones;
        let (mut sturdy, mut weak) = (stones.plainly_sturdy(own), own);
        for_each_chain(
            other - atari - stones.plainly_sturdy(other),
            empty,
            #[inline(always)]
            |chain, liberties| {
                let chain = chain.only_if(liberties.len() == 2);
                liberties.ends().into_iter().for_each(|at| self.changes[at] ^= chain);
            },
        );
        // By point: the mover's weak chains next to it, and all their liberties.
        let mut joined = [[Points::EMPTY; 2]; POINTS];
        weak -= sturdy;
        for_each_chain(
            weak,
            empty,
            #[inline(always)]
            |chain, liberties| {
                let ends @ [first, _] = liberties.ends();
                sturdy |= chain.only_if(liberties.len() > 2);
                self.changes[first] ^= chain & atari;
                for at in ends {
                    joined[at][0] |= chain;
                    joined[at][1] |= liberties;
                }
            },
        );
        (empty - Points::in_two(empty.steps()) - sturdy.around()).for_each(
            #[inline(always)]
            |at| {
                let (stone, [friends, liberties]) = (Points::bit(at), joined[at]);
                let left = ((AROUND[at] & empty) | liberties) - stone;
                self.changes[at] ^= (friends | stone).only_if(!left.several());
            },
        );
    }

    /// The stones after a legal move that captures nothing.
    #[inline(always)]
    pub(super) fn after(&self, parent: &Stones<SMALL>, at: usize) -> Stones<SMALL> {
        let mut stones = parent.after_quiet(Points::bit(at));
        stones.atari ^= self.changes[at];
        stones
    }
}

/// Calls `visit` with each chain of these stones, and its liberties.
#[inline(always)]
fn for_each_chain(stones: Points, empty: Points, mut visit: impl FnMut(Points, Points)) {
    let mut rest = stones & stones.around();
    (stones - rest).for_each(
        #[inline(always)]
        |at| visit(Points::bit(at), AROUND[at] & empty),
    );
    while rest.any() {
        let mut chain = rest.lowest();
        chain = (chain | (AROUND[chain.ends()[0]] & rest)).flood(rest);
        visit(chain, chain.around() & empty);
        rest -= chain;
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use parlour_core::{Game, Rng, perft};

    use crate::{Go, Rules, Size};

    #[test]
    fn each_child_is_the_position_after_its_move() {
        let rng = &mut Rng::new(1);
        let small = (0..60).map(|at| Size::new(2 + at % 8, 9 - at % 5).unwrap());
        for size in small.chain([Size::NINE; 20]).chain([Size::THIRTEEN, Size::NINETEEN]) {
            let mut game = Go::new(size, Rules::new());
            for _ in 0..game.ply_limit() {
                let parent = game.clone();
                let mut sequences = 0;
                let _: ControlFlow<()> = game.visit_children(|mv, child| {
                    sequences += child.count_moves() as u64;
                    assert_eq!(*child, parent.after(mv), "{mv} in {parent}");
                    ControlFlow::Continue(())
                });
                assert_eq!(perft(&game, 2), sequences, "{game}");
                game.random_move(rng).into_iter().for_each(|mv| game.play_unchecked(mv));
            }
        }
    }
}
