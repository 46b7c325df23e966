//! Bounce as numbers.

use parlour_core::encode::{Spaces, Symmetry};
use parlour_core::{Encode, Game, Rng};

use crate::rules::bits::Bits;
use crate::rules::board::with_board;
use crate::rules::moves::Move;
use crate::rules::position::Bounce;
use crate::rules::square::Square;

/// Squares are numbered along the ranks from 0 at a1. An action is `from * squares + to`, and a
/// removal is a move from a square to itself.
///
/// The planes hold the mover's checkers, the opponent's, and the empty squares. Rows run from the
/// bottom.
impl Encode for Bounce {
    #[inline]
    fn spaces(&self) -> Spaces {
        let size = usize::from(self.rules().size());
        Spaces { actions: size.pow(4), shape: [3, size, size] }
    }

    #[inline(always)]
    fn action_of(&self, mv: Move) -> usize {
        let size = usize::from(self.rules().size());
        let to = mv.to().unwrap_or(mv.from());
        number(mv.from(), size) * size * size + number(to, size)
    }

    #[inline]
    fn move_of(&self, action: usize) -> Option<Move> {
        let size = usize::from(self.rules().size());
        let square = |number: usize| {
            let rank = u8::try_from(number / size).ok()?;
            Square::new((number % size) as u8, rank)
        };
        let (from, to) = (action / (size * size), action % (size * size));
        let mv = match (square(from)?, square(to)?) {
            (from, to) if from == to => Move::Remove(from),
            (from, to) => Move::Shift { from, to },
        };
        self.check(mv).is_ok().then_some(mv)
    }

    #[inline(always)]
    fn write_observation(game: &Bounce, cells: &mut [f32]) {
        let size = usize::from(game.rules().size());
        cells.fill(0.0);
        with_board!(game, |board| {
            write_planes([board.own, board.other, board.empty], size, cells);
        });
    }

    /// A playout gives every move the same chance, and finds the groups only once.
    #[inline(always)]
    fn random_action(&self, rng: &mut Rng) -> Option<usize> {
        self.random_move(rng).map(|mv| self.action_of(mv))
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::of_board_with_pairs(self.spaces())
    }
}

#[inline(always)]
fn number(square: Square, size: usize) -> usize {
    usize::from(square.rank()) * size + usize::from(square.file())
}

#[inline(always)]
fn write_planes<S: Bits>(sets: [S; 3], size: usize, cells: &mut [f32]) {
    for (plane, set) in cells.chunks_mut(size * size).zip(sets) {
        for index in set.indices() {
            plane[number(S::square(index), size)] = 1.0;
        }
    }
}
