//! Random games to the end.

use parlour_core::{Game, Outcome, Playout, Rng, Side, accelerated};

use crate::rules::chains::{Chains, with_cells};
use crate::rules::dice::Dice;
use crate::rules::parking::Parking;
use crate::{Go, Scoring};

pub(crate) fn play_out(start: &Go, rng: &mut Rng, cap: u32) -> Playout {
    let mut game = start.clone();
    game.state.rules = game.rules().with_scoring(Scoring::Area);
    let mut moves = 0;
    // The chains keep no history, and their count trusts that both sides had to pass.
    while game.state.has_superko() || game.passes() > 0 {
        let Some(mv) = game.random_move(rng).filter(|_| moves < cap) else {
            return Playout::new(moves, game.status().outcome());
        };
        game.play_unchecked(mv);
        moves += 1;
    }
    let rest = with_cells!(game, CELLS => on_chains::<CELLS>(&game, rng, cap - moves));
    Playout::new(moves + rest.moves, rest.outcome)
}

fn on_chains<const CELLS: usize>(game: &Go, rng: &mut Rng, cap: u32) -> Playout {
    accelerated(
        #[inline(always)]
        || {
            let mut board = Chains::<CELLS>::new(game);
            let mut dice = Dice::new(rng);
            let (mut moves, mut passes) = (0, 0);
            // While the board is open few draws are refused, and parking would not pay.
            let open = game.size().area() / 5;
            while moves < cap
                && board.empties().len() > open
                && board.play_any(&mut dice, Chains::is_sensible).is_some()
            {
                moves += 1;
            }
            let mut board = Parking::new(&mut board);
            while moves < cap && passes < 2 {
                moves += 1;
                passes = if board.play_any(&mut dice).is_some() {
                    0
                } else {
                    passes + 1
                };
            }
            let black_wins = game.rules().black_wins_with(board.lead().into());
            let winner = if black_wins {
                Side::First
            } else {
                Side::Second
            };
            Playout::new(moves, (passes == 2).then_some(Outcome::Won(winner)))
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::chains::{FULL, HUGE, SMALL};
    use crate::{Move, Point, PointSet, Rules, Size};

    /// Plays one game on both boards, and compares all that a playout asks of the chains.
    fn compare<const CELLS: usize>(size: Size, seed: u64) {
        let mut game = Go::new(size, Rules::new().with_scoring(Scoring::Area));
        let (mut board, mut dice) = (Chains::<CELLS>::new(&game), Dice::new(&mut Rng::new(seed)));
        for ply in 0..game.ply_limit() {
            if game.status().is_over() {
                let score = game.score([]).unwrap();
                let [black, white] = crate::Colour::BOTH.map(|colour| score.points(colour));
                return assert_eq!(f64::from(board.lead()), black - white + 6.5, "{game}");
            }
            if ply % 37 == 36 {
                board = Chains::new(&game);
            }
            let empties = || board.empties().iter().map(|&at| usize::from(at));
            let sensible = empties()
                .filter(|&at| board.is_sensible(at))
                .map(Chains::<CELLS>::point);
            let legal: PointSet = game.moves().into_iter().filter_map(Move::point).collect();
            assert_eq!(
                sensible.collect::<PointSet>(),
                legal - game.eyes(game.to_move()),
                "{game}"
            );
            assert_eq!(empties().count(), game.empty_points().len());
            let stones = size.points() - game.empty_points();
            stones
                .iter()
                .step_by(size.area() / 20 + 1)
                .for_each(|at| compare_chain(&game, &board, at));

            let played = board.play_any(&mut dice, Chains::is_sensible);
            if played.is_none() {
                board.pass();
            }
            game.play(played.map_or(Move::Pass, |at| Chains::<CELLS>::point(at).into()))
                .unwrap();
        }
    }

    fn compare_chain<const CELLS: usize>(game: &Go, board: &Chains<CELLS>, stone: Point) {
        let (cell, point) = (
            board.cell(Chains::<CELLS>::index(stone)),
            Chains::<CELLS>::point,
        );
        assert_eq!(
            board.stones(cell).map(point).collect::<PointSet>(),
            game.chain(stone)
        );
        let one = board.last_liberty(cell).into_iter();
        let few: PointSet = one
            .chain(board.two_liberties(cell).into_iter().flatten())
            .map(point)
            .collect();
        assert_eq!(
            few,
            Some(game.liberties(stone))
                .filter(|all| all.len() <= 2)
                .unwrap_or_default()
        );
    }

    #[test]
    fn the_chains_agree_with_the_bitboards() {
        for seed in 0..30 {
            compare::<SMALL>(Size::new(2 + seed % 8, 9 - seed % 5).unwrap(), seed as u64);
        }
        compare::<FULL>(Size::new(4, 13).unwrap(), 0);
        compare::<FULL>(Size::NINETEEN, 1);
        compare::<HUGE>(Size::new(25, 25).unwrap(), 2);
    }
}
