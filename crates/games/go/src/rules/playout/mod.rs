//! Random games to the end.

pub(crate) mod board;
mod eyes;
mod large_lanes;
pub(crate) mod rng;
mod small_lanes;
mod watcher;

use std::ops::Range;

use fearless_simd::Level;
use parlour_core::{Game, Outcome, Playout, Rng, Side, Tally, accelerated};

use crate::rules::options::Scoring;
use crate::rules::playout::board::{Board, with_cells};
use crate::rules::playout::eyes::EyeFilter;
use crate::rules::playout::rng::Lcg;
use crate::rules::playout::watcher::Watcher;
use crate::rules::position::Go;
use crate::rules::stones::AnyStones;

fn scored_by_area(game: &Go) -> Go {
    let mut game = game.clone();
    game.state.rules = game.rules().with_scoring(Scoring::Area).with_seki_eyes(true);
    game
}

/// The playout boards keep no history, and their count trusts that both sides had to pass.
fn needs_full_rules(game: &Go) -> bool {
    game.state.has_superko() || game.passes() > 0
}

pub(crate) fn tally(start: &Go, numbers: Range<u64>, seed: u64) -> Option<Tally> {
    let game = &scored_by_area(start);
    if needs_full_rules(game) { None } else { in_lanes(Level::new(), game, numbers, seed, None) }
}

/// Boards beyond 19×19 are too rare to be worth compiling the lanes for.
fn in_lanes(
    level: Level,
    game: &Go,
    numbers: Range<u64>,
    seed: u64,
    watcher: Option<Watcher>,
) -> Option<Tally> {
    Some(match &game.stones {
        AnyStones::Small(stones) => small_lanes::tally(level, game, stones, numbers, seed, watcher),
        AnyStones::Full(_) => large_lanes::tally(level, game, numbers, seed, watcher),
        AnyStones::Huge(_) => return None,
    })
}

pub(crate) fn play_out(start: &Go, rng: &mut Rng, cap: u32) -> Playout {
    let (mut game, mut moves) = (scored_by_area(start), 0);
    while needs_full_rules(&game) {
        let Some(mv) = game.random_move(rng).filter(|_| moves < cap) else {
            return Playout::new(moves, game.status().outcome());
        };
        game.play_unchecked(mv);
        moves += 1;
    }
    let rest = with_cells!(game, CELLS => on_board::<CELLS>(&game, rng, cap - moves));
    Playout::new(moves + rest.moves, rest.outcome)
}

fn on_board<const CELLS: usize>(game: &Go, rng: &mut Rng, cap: u32) -> Playout {
    accelerated(
        #[inline(always)]
        || {
            let mut board = Board::<CELLS>::new(game);
            let mut lcg = Lcg::new(rng);
            let (mut moves, mut passes) = (0, 0);
            // While the board is open few draws are refused, and filtering the eyes would not pay.
            let open = game.size().area() / 5;
            while moves < cap
                && board.empties().len() > open
                && board.play_any(&mut lcg, Board::is_sensible).is_some()
            {
                moves += 1;
            }
            let mut board = EyeFilter::new(&mut board);
            while moves < cap && passes < 2 {
                moves += 1;
                passes = if board.play_any(&mut lcg).is_some() { 0 } else { passes + 1 };
            }
            let black_wins = game.rules().black_wins_with(board.lead().into());
            let winner = if black_wins { Side::First } else { Side::Second };
            Playout::new(moves, (passes == 2).then_some(Outcome::Won(winner)))
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::colour::Colour;
    use crate::rules::moves::Move;
    use crate::rules::options::Rules;
    use crate::rules::playout::board::{FULL, HUGE, SMALL};
    use crate::rules::point::Point;
    use crate::rules::point_set::PointSet;
    use crate::rules::size::Size;

    /// Plays one game on both boards, and compares all that a playout asks of its own.
    fn compare<const CELLS: usize>(size: Size, seed: u64) {
        let mut game = Go::new(size, Rules::new().with_scoring(Scoring::Area));
        let (mut board, mut lcg) = (Board::<CELLS>::new(&game), Lcg::new(&mut Rng::new(seed)));
        for ply in 0..game.ply_limit() {
            if game.status().is_over() {
                let score = game.score([]).unwrap();
                let [black, white] = Colour::BOTH.map(|colour| score.points(colour));
                return assert_eq!(f64::from(board.lead()), black - white + 6.5, "{game}");
            }
            if ply % 37 == 36 {
                board = Board::new(&game);
            }
            let empties = || board.empties().iter().map(|&at| usize::from(at));
            let sensible = empties().filter(|&at| board.is_sensible(at)).map(Board::<CELLS>::point);
            let legal: PointSet = game.moves().into_iter().filter_map(Move::point).collect();
            assert_eq!(sensible.collect::<PointSet>(), legal - game.eyes(game.to_move()), "{game}");
            assert_eq!(empties().count(), game.empty_points().len());
            let stones = size.points() - game.empty_points();
            stones
                .iter()
                .step_by(size.area() / 20 + 1)
                .for_each(|at| compare_chain(&game, &board, at));

            let played = board.play_any(&mut lcg, Board::is_sensible);
            if played.is_none() {
                board.pass();
            }
            game.play(played.map_or(Move::Pass, |at| Board::<CELLS>::point(at).into())).unwrap();
        }
    }

    fn compare_chain<const CELLS: usize>(game: &Go, board: &Board<CELLS>, stone: Point) {
        let (cell, point) = (board.cell(Board::<CELLS>::index(stone)), Board::<CELLS>::point);
        assert_eq!(board.stones(cell).map(point).collect::<PointSet>(), game.chain(stone));
        let one = board.last_liberty(cell).into_iter();
        let few: PointSet =
            one.chain(board.two_liberties(cell).into_iter().flatten()).map(point).collect();
        assert_eq!(
            few,
            Some(game.liberties(stone)).filter(|all| all.len() <= 2).unwrap_or_default()
        );
    }

    /// The tally of some games in lanes, and the moves of each.
    fn watched(start: &Go, count: u64) -> (Tally, Vec<Vec<Move>>) {
        let mut games = vec![Vec::new(); count as usize];
        let watch = &mut |number: u64, mv| games[number as usize].push(mv);
        (in_lanes(Level::new(), start, 0..count, 3, Some(watch)).unwrap(), games)
    }

    fn sensible(game: &Go) -> PointSet {
        let legal: PointSet = game.moves().into_iter().filter_map(Move::point).collect();
        legal - game.eyes(game.to_move())
    }

    /// Positions along a random game: its start, each with a ko, and one in so many.
    fn starts(size: Size, every: u32) -> Vec<Go> {
        let (mut game, rng) =
            (Go::new(size, Rules::new().with_scoring(Scoring::Area)), &mut Rng::new(1));
        let mut starts = Vec::new();
        for ply in 0..game.ply_limit() {
            if game.passes() == 0 && (ply % every == 0 || game.ko().is_some()) {
                starts.push(game.clone());
            }
            game.random_move(rng).into_iter().for_each(|mv| game.play_unchecked(mv));
        }
        starts
    }

    #[test]
    fn games_in_lanes_keep_the_rules_and_pass_only_when_they_must() {
        let sizes = [(2, 2), (3, 2), (5, 9), (9, 9), (10, 3), (13, 13), (19, 19), (2, 19)];
        let (mut unfinished, mut kos) = (0, 0);
        for size in sizes.map(|(width, height)| Size::new(width, height).unwrap()) {
            for start in starts(size, size.area() as u32 / 2).into_iter().take(6) {
                let count = (3000 / size.area() as u64).clamp(17, 40);
                let ((found, games), mut wanted) = (watched(&start, count), Tally::default());
                for moves in games {
                    let mut game = start.clone();
                    for &mv in &moves {
                        let open = sensible(&game);
                        assert!(
                            mv.point().map_or(open.is_empty(), |it| open.contains(it)),
                            "{game}"
                        );
                        game.play(mv).unwrap();
                    }
                    assert!(game.status().is_over() || moves.len() as u32 == game.ply_limit());
                    wanted.record(Playout::new(moves.len() as u32, game.status().outcome()));
                }
                assert_eq!(found, wanted, "{start}");
                for level in parlour_core::lanes::levels() {
                    assert_eq!(in_lanes(level, &start, 0..count, 3, None), Some(found));
                }
                let part = |numbers| in_lanes(Level::new(), &start, numbers, 3, None).unwrap();
                assert_eq!(part(0..5) + part(5..count), found);
                (unfinished, kos) = (unfinished + found.unfinished, kos + start.ko().iter().len());
            }
        }
        assert!(unfinished > 0 && kos > 0);
    }

    #[test]
    fn games_in_lanes_give_each_sensible_move_the_same_chance() {
        for size in [Size::NINE, Size::new(10, 8).unwrap()] {
            let start = Go::new(size, Rules::new().with_scoring(Scoring::Area));
            // By rank among the choices, and for captures: how many were played, and were expected.
            let (mut quarters, mut captures) = ([[0.0; 2]; 4], [0.0_f64; 2]);
            for moves in watched(&start, 600).1 {
                let mut game = start.clone();
                for mv in moves {
                    let open = sensible(&game);
                    let prey = game.in_atari() & game.stones(game.to_move().opponent());
                    for (rank, point) in open.iter().enumerate() {
                        let shares =
                            [f64::from(mv.point() == Some(point)), 1.0 / open.len() as f64];
                        for (at, share) in shares.into_iter().enumerate() {
                            quarters[4 * rank / open.len()][at] += share;
                            captures[at] += share * f64::from(prey.neighbours().contains(point));
                        }
                    }
                    game.play_unchecked(mv);
                }
            }
            for [played, expected] in quarters.into_iter().chain([captures]) {
                assert!((played - expected).abs() < 3.5 * expected.sqrt(), "{played} {expected}");
            }
        }
    }

    #[test]
    fn the_board_agrees_with_the_bitboards() {
        for seed in 0..30 {
            compare::<SMALL>(Size::new(2 + seed % 8, 9 - seed % 5).unwrap(), seed as u64);
        }
        compare::<FULL>(Size::new(4, 13).unwrap(), 0);
        compare::<FULL>(Size::NINETEEN, 1);
        compare::<HUGE>(Size::new(25, 25).unwrap(), 2);
    }
}
