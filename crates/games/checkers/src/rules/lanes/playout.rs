//! Random games, one in each lane. A lane whose game ends takes up the next.

use std::ops::{ControlFlow, Range};

use fearless_simd::Level;
use fearless_simd::prelude::*;
use parlour_core::lanes::{Flags, Playouts, Words, lanes_in, nth_bit, ones_where};
use parlour_core::{Game, Outcome, Tally, vectorised};

use super::boards::{Boards, Packed, Way, count_plainly, packed, unpacked};
use crate::rules::history::MOST_IDLE_PLIES;
use crate::{Checkers, Colour};

/// The plies that are remembered, which are more than can be idle.
const MEMORY: usize = MOST_IDLE_PLIES.next_power_of_two();

/// The fewest idle plies in which a position can recur, and occur three times.
const PLIES_TO_RECUR: u32 = 4;
const PLIES_TO_REPEAT: u32 = 2 * PLIES_TO_RECUR;

struct Games<S: Simd> {
    boards: Boards<S>,
    playouts: Playouts<S>,
    /// The plies since a capture or a man's move.
    idle: Words<S>,
    /// By ply, both sides' pieces. While a game is idle, they tell its positions apart.
    earlier: [[Words<S>; 2]; MEMORY],
    ply: usize,
}

/// Plays from a position that has no history.
pub(crate) fn tally(level: Level, start: &Checkers, numbers: Range<u64>, seed: u64) -> Tally {
    vectorised!(level, simd => play(simd, start, numbers, seed, |_, _| {}))
}

/// `watch` is shown each position of each game, after its number.
#[cfg_attr(not(debug_assertions), inline(always))]
fn play<S: Simd>(
    simd: S,
    start: &Checkers,
    numbers: Range<u64>,
    seed: u64,
    mut watch: impl FnMut(u64, Packed),
) -> Tally {
    let (first, nothing) = (Boards::splat(simd, packed(&start.board)), Words::splat(simd, 0));
    let playouts = Playouts::new(simd, numbers, seed);
    let mut games =
        Games { boards: first, playouts, idle: nothing, earlier: [[nothing; 2]; MEMORY], ply: 0 };
    let mut side = start.board.side;
    loop {
        // All lanes have the same side to move, so a new game may have to wait for a ply.
        if side == start.board.side {
            let is_new = games.playouts.begin();
            games.boards = games.boards.with(is_new, first);
            games.idle &= !ones_where(is_new);
            if games.playouts.busy() == 0 {
                return games.playouts.tally();
            }
        }
        let busy = games.playouts.busy();
        lanes_in(busy).for_each(|lane| watch(games.playouts.number(lane), games.boards.get(lane)));
        let drawn = if start.rules.draw_rules() { games.drawn(busy) } else { 0 };
        let lost = match side {
            Colour::Black => games.play_ply(Colour::Black, busy),
            Colour::White => games.play_ply(Colour::White, busy),
        };
        let stopped = games.playouts.moves.simd_eq(start.ply_limit()).to_bitmask();
        for lane in lanes_in(busy & (lost | drawn | stopped)) {
            let outcome = match (lost >> lane & 1, drawn >> lane & 1) {
                (0, 0) => None,
                (0, _) => Some(Outcome::Drawn),
                _ => Some(Outcome::Won(side.opponent().into())),
            };
            games.playouts.end(lane, outcome);
        }
        games.playouts.moves += 1;
        side = side.opponent();
    }
}

impl<S: Simd> Games<S> {
    /// The lanes whose positions are drawn, unless they are lost.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drawn(&mut self, busy: u64) -> u64 {
        let Boards { own, enemy, .. } = self.boards;
        self.ply += 1;
        self.earlier[self.ply % MEMORY] = [own, enemy];
        let idle = self.idle.cast_signed();
        let may_repeat = idle.simd_gt(PLIES_TO_REPEAT as i32 - 1).to_bitmask() & busy;
        let (mut seen, mut again, mut back) = (0, 0, PLIES_TO_RECUR as usize);
        loop {
            let in_reach = idle.simd_gt(back as i32 - 1).to_bitmask() & may_repeat;
            if in_reach == 0 {
                return again | self.idle.simd_eq(MOST_IDLE_PLIES as u32).to_bitmask();
            }
            let [was_own, was_enemy] = self.earlier[self.ply.wrapping_sub(back) % MEMORY];
            let same = (was_own ^ own | was_enemy ^ enemy).simd_eq(0).to_bitmask() & in_reach;
            (seen, again, back) = (seen | same, again | seen & same, back + 2);
        }
    }

    /// Plays a random move on each board, and gives the lanes that have none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn play_ply(&mut self, side: Colour, busy: u64) -> u64 {
        let boards = self.boards;
        let (choices, ways) = (boards.choices::<4>(side), Way::all(side));
        let forking = choices.may_fork(side, &boards).to_bitmask() & busy;
        let [a, b, c, d] = choices.movers;
        let sizes = [a.count_ones(), b.count_ones(), c.count_ones(), d.count_ones()];
        let mut count = sizes[0] + sizes[1] + sizes[2] + sizes[3];
        for lane in lanes_in(forking) {
            count[lane] = count_plainly(boards.get(lane), side);
        }
        let skip = self.playouts.below(count);
        let [a, b, c, d] = nth_bit(choices.movers, sizes, skip);
        let from = a | b | c | d;
        let path = union([
            Boards::path(a, ways[0], choices.is_jump),
            Boards::path(b, ways[1], choices.is_jump),
            Boards::path(c, ways[2], choices.is_jump),
            Boards::path(d, ways[3], choices.is_jump),
        ]);
        self.boards = boards.after(side, from, choices.finished(side, path));
        for lane in lanes_in(forking) {
            self.boards.set(lane, nth_child(boards.get(lane), side, skip[lane]));
        }
        let is_progress: Flags<S> = choices.is_jump | (from & boards.kings).simd_eq(0);
        self.idle = (self.idle + 1) & !ones_where(is_progress);
        count.simd_eq(0).to_bitmask()
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn union<S: Simd>([a, b, c, d]: [[Words<S>; 2]; 4]) -> [Words<S>; 2] {
    [a[0] | b[0] | c[0] | d[0], a[1] | b[1] | c[1] | d[1]]
}

/// The board after one of its jumps.
#[inline(never)]
fn nth_child(board: Packed, side: Colour, mut skip: u32) -> Packed {
    let child = unpacked(board, side).visit_jumps(
        #[inline(always)]
        |_, child| {
            skip = skip.wrapping_sub(1);
            if skip == u32::MAX { ControlFlow::Break(child) } else { ControlFlow::Continue(()) }
        },
    );
    child.break_value().map_or(board, |child| packed(&child))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use parlour_core::Playout;
    use parlour_core::lanes::levels;

    use super::*;
    use crate::Rules;

    fn watched(start: &Checkers, count: u64) -> (Tally, Vec<Vec<Packed>>) {
        let mut games = vec![Vec::new(); count as usize];
        let watch = |number: u64, board| games[number as usize].push(board);
        (vectorised!(Level::new(), simd => play(simd, start, 0..count, 3, watch)), games)
    }

    #[test]
    fn the_games_are_legal_and_end_as_the_rules_say() {
        let (kings, caged) = ("W:WK29,K32:BK1,K4", "W:WK29,21,25,26,30:BK4,3,7,8,12");
        let shuttles: Checkers = "B:WK32,12,16,19,20,23,24:BK1,3,7,8,10,11,15".parse().unwrap();
        let endless = Checkers::on(shuttles.board, Rules::NO_DRAWS);
        let starts = [kings.parse().unwrap(), caged.parse().unwrap(), shuttles, endless];
        let mut draws = HashMap::new();
        for start in starts.into_iter().chain([Checkers::default()]) {
            let ((found, games), mut wanted) = (watched(&start, 300), Tally::default());
            for boards in games {
                let mut game = start.clone();
                for &board in &boards[1..] {
                    let mut moves = game.moves().into_iter();
                    let mv = moves.find(|&mv| packed(&game.board.after(mv)) == board);
                    game.play(mv.expect("a legal move leads to each board")).unwrap();
                }
                let moves = boards.len() as u32 - 1;
                assert!(game.status().is_over() || moves == game.ply_limit());
                *draws.entry(game.draw()).or_insert(0) += 1;
                wanted.record(Playout::new(moves, game.status().outcome()));
            }
            assert_eq!(found, wanted);
            assert!(levels().into_iter().all(|level| tally(level, &start, 0..300, 3) == found));
        }
        assert_eq!(draws.len(), 3, "each kind of draw is met: {draws:?}");
    }

    #[test]
    fn every_move_has_the_same_chance() {
        let (fork, steps) = ("B:W6,14,15,16:B1,12", "W:WK18,K19,30:B1");
        for start in [fork, steps].map(|text| text.parse::<Checkers>().unwrap()) {
            let (moves, mut counts) = (start.count_moves(), HashMap::new());
            for boards in watched(&start, 400 * moves as u64).1 {
                *counts.entry(boards[1]).or_insert(0) += 1;
            }
            assert!(moves > 2 && counts.len() == moves);
            assert!(counts.values().all(|count| (330..470).contains(count)), "{counts:?}");
        }
    }
}
