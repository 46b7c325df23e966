//! Keeping eyes out of a playout's draw.
//!
//! Late in a game most empty points are eyes, and drawing them only to refuse them is dear. An eye
//! whose chains all have another liberty is no move for either side. It stays so until an enemy
//! stone lands on its diagonal or one of those chains is put in atari, and until then it is
//! left off the board's list of empty points.

use std::hint::select_unpredictable as select;

use crate::rules::playout::board::{Board, Cell, balance};
use crate::rules::playout::rng::Lcg;

/// A board with its safe eyes left out of the draw.
pub(crate) struct EyeFilter<'a, const CELLS: usize> {
    board: &'a mut Board<CELLS>,
    /// By cell, the colour whose eye is unlisted there, or 0.
    owners: [u16; CELLS],
}

impl<'a, const CELLS: usize> EyeFilter<'a, CELLS> {
    #[inline(always)]
    pub(crate) fn new(board: &'a mut Board<CELLS>) -> Self {
        EyeFilter { board, owners: [0; CELLS] }
    }

    /// Plays one of the [sensible](Board::is_sensible) points, each as likely as any other, or
    /// passes if there is none.
    #[inline(always)]
    pub(crate) fn play_any(&mut self, lcg: &mut Lcg) -> Option<usize> {
        let EyeFilter { board, owners } = self;
        let played = board.play_any_dropping(
            lcg,
            Board::is_sensible,
            #[inline(always)]
            |board, refused| {
                let is_safe = board.is_safely_enclosed(refused);
                owners[refused % CELLS] = select(is_safe, board.mover as u16, 0);
                is_safe
            },
        );
        match played {
            Some(at) => self.release_near(at),
            None => self.board.pass(),
        }
        played
    }

    #[inline(always)]
    fn owner(&self, at: usize) -> Cell {
        self.owners[at % CELLS].into()
    }

    /// Lists again the eyes that the stone just played `at` may have spoilt.
    #[inline(always)]
    fn release_near(&mut self, at: usize) {
        let (diagonals, enemy) = (Board::<CELLS>::diagonals(at), self.board.mover);
        let [a, b, c, d] = self.board.cells(Board::<CELLS>::neighbours(at));
        let chains = [self.board.cell(at), a, b, c, d];
        let mut spoilt = 0;
        for diagonal in diagonals {
            spoilt |= self.owner(diagonal) & enemy;
        }
        for cell in chains {
            spoilt |= self.owner(self.board.likely_last_liberty(cell)) & cell;
        }
        if spoilt == 0 {
            return;
        }
        for diagonal in diagonals {
            self.release(diagonal, enemy);
        }
        for cell in chains {
            self.release(self.board.likely_last_liberty(cell), cell);
        }
    }

    /// Lists the point `at` again, if it is unlisted as an eye of one of these colours.
    #[inline(always)]
    fn release(&mut self, at: usize, colours: Cell) {
        if self.owner(at) & colours != 0 {
            self.owners[at % CELLS] = 0;
            self.board.vacate(at);
        }
    }

    /// Black's [lead](Board::lead), unlisted eyes included.
    #[inline(always)]
    pub(crate) fn lead(&self) -> i32 {
        self.board.lead() + balance(&self.owners)
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::{Game, Rng};

    use super::*;
    use crate::rules::colour::Colour;
    use crate::rules::moves::Move;
    use crate::rules::options::{Rules, Scoring};
    use crate::rules::playout::board::{FULL, HUGE, SMALL};
    use crate::rules::point_set::PointSet;
    use crate::rules::position::Go;
    use crate::rules::size::Size;

    /// Plays one game on both boards, and gives the most eyes that were unlisted at once.
    fn compare<const CELLS: usize>(size: Size, seed: u64) -> usize {
        let mut game = Go::new(size, Rules::new().with_scoring(Scoring::Area));
        let (mut board, mut lcg) = (Board::<CELLS>::new(&game), Lcg::new(&mut Rng::new(seed)));
        let (mut filter, point, mut most) = (EyeFilter::new(&mut board), Board::<CELLS>::point, 0);
        for _ in 0..game.ply_limit() {
            if game.status().is_over() {
                let [black, white] = Colour::BOTH.map(|side| game.score([]).unwrap().points(side));
                assert_eq!(f64::from(filter.lead()), black - white + 6.5, "{game}");
                break;
            }
            let listed = || filter.board.empties().iter().map(|&at| usize::from(at));
            let drawn: PointSet =
                listed().filter(|&at| filter.board.is_sensible(at)).map(point).collect();
            let legal: PointSet = game.moves().into_iter().filter_map(Move::point).collect();
            assert_eq!(drawn, legal - game.eyes(game.to_move()), "{game}");
            let unlisted = filter.owners.iter().filter(|&&owner| owner != 0).count();
            assert_eq!(listed().count() + unlisted, game.empty_points().len(), "{game}");
            most = most.max(unlisted);
            let played = filter.play_any(&mut lcg);
            game.play(played.map_or(Move::Pass, |at| point(at).into())).unwrap();
        }
        most
    }

    #[test]
    fn no_sensible_move_is_ever_unlisted() {
        for seed in 0..200 {
            compare::<SMALL>(Size::new(2 + seed % 8, 9 - seed % 5).unwrap(), seed as u64);
        }
        for seed in 0..5 {
            assert!(compare::<FULL>(Size::NINETEEN, seed) > 20);
        }
        assert!(compare::<HUGE>(Size::new(25, 25).unwrap(), 0) > 20);
    }
}
