//! Random games, one in each lane. A lane whose game ends takes up the next.
//!
//! A move is drawn from those that would be legal if no group ever split, and drawn again if it
//! proves not to be, which keeps the chances even. Where that list has a move it has a legal one,
//! since every group has a checker that holds nothing together.

use std::ops::Range;

use arrayvec::ArrayVec;
use fearless_simd::Level;
use fearless_simd::prelude::*;
use parlour_core::lanes::{Flags, Playouts, Words, lanes_in, nth_bit, ones_where};
use parlour_core::{Outcome, Side, Tally, vectorised};

use super::squares::Squares;
use crate::rules::board::Board;

const SQUARES: usize = 64;

/// The mover's checkers, in groups.
struct Groups<S: Simd> {
    lone: Squares<S>,
    /// The members and the size of each larger group. A lane that has fewer has empty ones.
    larger: ArrayVec<(Squares<S>, Words<S>), { SQUARES / 2 }>,
}

/// The moves to one square, or the removals.
struct Batch<S: Simd> {
    to: Squares<S>,
    sources: Squares<S>,
    /// The moves in the batches before it.
    before: Words<S>,
}

/// Plays from a board on which the game is not over.
pub(crate) fn tally(
    level: Level,
    start: &Board<u64>,
    side: Side,
    numbers: Range<u64>,
    seed: u64,
) -> Tally {
    vectorised!(level, simd => play(Playouts::new(simd, numbers, seed), start, side, None))
}

/// Is shown the checkers of the side that has moved, after the number of the game.
type Watcher<'a> = &'a mut dyn FnMut(u64, u64);

#[cfg_attr(not(debug_assertions), inline(always))]
fn play<S: Simd>(
    mut playouts: Playouts<S>,
    start: &Board<u64>,
    side: Side,
    mut watcher: Option<Watcher>,
) -> Tally {
    let simd = playouts.moves.simd;
    let first = [Squares::splat(simd, start.own), Squares::splat(simd, start.other)];
    let all = Squares::splat(simd, start.own | start.other | start.empty);
    let [mut own, mut other] = first;
    let mut groups = Groups { lone: own, larger: ArrayVec::new() };
    loop {
        let is_new = playouts.begin();
        if playouts.busy() == 0 {
            return playouts.tally();
        }
        // An idle lane is emptied, so that no loop waits for it.
        own = own.with(is_new, first[0]).only(Flags::from_bitmask(simd, playouts.busy()));
        other = other.with(is_new, first[1]);
        groups.label(own);
        let (from, to) = draw(&groups, own, all - own - other, &mut playouts);
        let (moved, is_removal) = ((own - from) | to, to.is_empty());
        let landing = to.with(is_removal, moved.first()).flood(moved);
        let is_legal = is_removal | landing.count().simd_gt(groups.size_at(from));
        (own, other) = (own.with(is_legal, other), other.with(is_legal, moved));
        playouts.moves -= ones_where(is_legal);
        let played = playouts.busy() & is_legal.to_bitmask();
        if let Some(watch) = &mut watcher {
            lanes_in(played).for_each(|lane| watch(playouts.number(lane), moved.get(lane)));
        }
        for lane in lanes_in(played & (moved - landing).is_empty().to_bitmask()) {
            let winner = if playouts.moves[lane] % 2 == 1 { side } else { side.opponent() };
            playouts.end(lane, Some(Outcome::Won(winner)));
        }
    }
}

/// The two squares of a move that may be legal. A removal has no second one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn draw<S: Simd>(
    groups: &Groups<S>,
    own: Squares<S>,
    empty: Squares<S>,
    playouts: &mut Playouts<S>,
) -> (Squares<S>, Squares<S>) {
    let (mut targets, nothing) = (empty & own.neighbours(), own.emptied());
    let (mut batches, mut count) = (ArrayVec::<_, SQUARES>::new(), nothing.0[0]);
    while targets.is_empty().any_false() {
        let to = targets.first();
        let sources = groups.sources(to);
        batches.push(Batch { to, sources, before: count });
        (targets, count) = (targets - to, count + sources.count());
    }
    let must_remove = count.simd_eq(0);
    let pick = playouts.below(must_remove.select(own.count(), count));
    let mut chosen = Batch { to: nothing, sources: own, before: nothing.0[0] };
    for batch in &batches {
        let is_reached = !(must_remove | pick.cast_signed().simd_lt(batch.before.cast_signed()));
        chosen = Batch {
            to: chosen.to.with(is_reached, batch.to),
            sources: chosen.sources.with(is_reached, batch.sources),
            before: is_reached.select(batch.before, chosen.before),
        };
    }
    let from = nth_bit(chosen.sources.0, chosen.sources.sizes(), pick - chosen.before);
    (Squares(from), chosen.to)
}

impl<S: Simd> Groups<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn label(&mut self, checkers: Squares<S>) {
        let mut rest = checkers & checkers.neighbours();
        self.lone = checkers - rest;
        self.larger.clear();
        while rest.is_empty().any_false() {
            let members = rest.first().flood(rest);
            self.larger.push((members, members.count()));
            rest = rest - members;
        }
    }

    /// The size of the group of one checker.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn size_at(&self, checker: Squares<S>) -> Words<S> {
        let mut found = Words::splat(checker.0[0].simd, 1);
        for &(members, size) in &self.larger {
            found = (members & checker).is_empty().select(found, size);
        }
        found
    }

    /// The checkers that could move to one square if their groups did not split.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sources(&self, to: Squares<S>) -> Squares<S> {
        let around = to.neighbours();
        let Squares([dark, light]) = self.lone & around;
        let mut joined = (dark | light).count_ones();
        for &(members, size) in &self.larger {
            joined += size & !ones_where((members & around).is_empty());
        }
        // A group from afar may be as large as all those joined. One of those must be smaller.
        let joined = joined.cast_signed();
        let mut sources = (self.lone - around.only(joined.simd_eq(1))).only(joined.simd_gt(0));
        for &(members, size) in &self.larger {
            let to_beat = size + ones_where((members & around).is_empty());
            sources = sources | members.only(joined.simd_gt(to_beat.cast_signed()));
        }
        sources
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use parlour_core::lanes::levels;
    use parlour_core::{Game, Playout, Rng};

    use super::*;
    use crate::rules::board::AnyBoard;
    use crate::{Bounce, Rules};

    fn board_of(game: &Bounce) -> Board<u64> {
        let AnyBoard::Small(board) = game.board else { panic!("the board is large") };
        board
    }

    fn watched(start: &Bounce, count: u64) -> (Tally, Vec<Vec<u64>>) {
        let (mut games, board) = (vec![Vec::new(); count as usize], board_of(start));
        let watch = &mut |number: u64, moved| games[number as usize].push(moved);
        let tally = vectorised!(Level::new(), simd => {
            play(Playouts::new(simd, 0..count, 3), &board, start.side(), Some(watch))
        });
        (tally, games)
    }

    #[test]
    fn the_games_are_legal_and_end_as_the_rules_say() {
        for size in [4, 6, 8] {
            let start = Bounce::new(Rules::new().with_size(size).unwrap());
            let ((found, games), mut wanted) = (watched(&start, 200), Tally::default());
            for sets in games {
                let mut game = start;
                for &set in &sets {
                    let (board, mut moves) = (board_of(&game), game.moves().into_iter());
                    let mv = moves.find(|&mv| board.after_move(mv).other == set);
                    game.play(mv.expect("a legal move leads to each board")).unwrap();
                }
                wanted.record(Playout::new(sets.len() as u32, game.status().outcome()));
            }
            assert_eq!(found, wanted);
            for level in levels() {
                assert_eq!(tally(level, &board_of(&start), Side::First, 0..200, 3), found);
            }
        }
    }

    #[test]
    fn every_move_has_the_same_chance() {
        let (rng, mut removals) = (&mut Rng::new(1), 0);
        for trial in 0..300 {
            let mut game = Bounce::new(Rules::new().with_size(4 + 2 * (trial % 2)).unwrap());
            while let Some(mv) = game.random_move(rng) {
                // Removals are rare, so the later games are searched for them alone.
                if trial < 3 || mv.to().is_none() {
                    let (moves, mut counts) = (game.count_moves(), HashMap::new());
                    for sets in watched(&game, 100 * moves as u64).1 {
                        *counts.entry(sets[0]).or_insert(0) += 1;
                    }
                    assert_eq!(counts.len(), moves, "{game}");
                    assert!(counts.values().all(|count| (55..145).contains(count)), "{game}");
                }
                removals += usize::from(mv.to().is_none());
                game.play_unchecked(mv);
            }
        }
        assert!(removals > 0);
    }
}
