//! Solitaire Chess as numbers.

use parlour_core::encode::{Spaces, Starts, Symmetry};
use parlour_core::{Encode, Notation, Options, Result, Rng};

use crate::rules::moves::Move;
use crate::rules::piece::Piece;
use crate::rules::position::SolitaireChess;
use crate::rules::square::Square;

const CARDS: usize = 60;

/// Squares are numbered along the ranks from 0 at a1. An action is `from * squares + to`.
///
/// | plane | holds |
/// |---|---|
/// | 0 to 5 | The kings, queens, rooks, bishops, knights and pawns |
/// | 6 | Under each piece, the share of its captures that are left: 1 if there is no limit |
///
/// Rows run from the bottom. Pawns capture upward, so the one symmetry swaps left and right.
impl Encode for SolitaireChess {
    #[inline]
    fn spaces(&self) -> Spaces {
        let (width, height) = (usize::from(self.width()), usize::from(self.height()));
        Spaces { actions: (width * height).pow(2), shape: [Piece::ALL.len() + 1, height, width] }
    }

    #[inline(always)]
    fn action_of(&self, mv: Move) -> usize {
        number(self, mv.from) * area(self) + number(self, mv.to)
    }

    #[inline(always)]
    fn write_observation(game: &SolitaireChess, cells: &mut [f32]) {
        cells.fill(0.0);
        for (square, piece) in game.pieces() {
            let cell = |plane: usize| plane * area(game) + number(game, square);
            let limited = game.captures_left(square).zip(game.rules().captures());
            cells[cell(piece as usize)] = 1.0;
            cells[cell(Piece::ALL.len())] =
                limited.map_or(1.0, |(left, all)| f32::from(left) / f32::from(all));
        }
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        let mut symmetries = Symmetry::of_board_with_pairs(self.spaces());
        symmetries.truncate(2);
        symmetries
    }

    /// The cards are read once, since a game lasts only a few moves.
    fn starts(options: &Options) -> Result<Starts<SolitaireChess>> {
        options.check_names(Self::OPTIONS)?;
        let start = |card| {
            let options = Options::new().with("card", card).with_all(options);
            SolitaireChess::start(&options, &mut Rng::new(0))
        };
        Starts::among((1..=CARDS).map(start).collect::<Result<Vec<_>>>()?)
    }
}

#[inline(always)]
fn area(game: &SolitaireChess) -> usize {
    usize::from(game.width() * game.height())
}

#[inline(always)]
fn number(game: &SolitaireChess, square: Square) -> usize {
    usize::from(square.rank() * game.width() + square.file())
}
