//! Random games to the end.

pub(crate) mod board;
mod eyes;
pub(crate) mod rng;

use parlour_core::{Game, Outcome, Playout, Rng, Side, accelerated};

use crate::rules::options::Scoring;
use crate::rules::playout::board::{Board, with_cells};
use crate::rules::playout::eyes::EyeFilter;
use crate::rules::playout::rng::Lcg;
use crate::rules::position::Go;

pub(crate) fn play_out(start: &Go, rng: &mut Rng, cap: u32) -> Playout {
    let mut game = start.clone();
    game.state.rules = game.rules().with_scoring(Scoring::Area).with_seki_eyes(true);
    let mut moves = 0;
    // The playout board keeps no history, and its count trusts that both sides had to pass.
    while game.state.has_superko() || game.passes() > 0 {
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
