//! Moves: listing, checking and playing them.

use std::ops::ControlFlow;

use fearless_simd::Level;
use parlour_core::{Game, Outcome, PerfectInformation, Side, Status};

use crate::rules::lanes;
use crate::rules::piece::between;
use crate::rules::position::Board;
use crate::rules::small::cell_of;
use crate::rules::square::squares;
use crate::{Illegal, KingRule, Move, Piece, SolitaireChess};

impl SolitaireChess {
    /// The piece that captures in a legal move, and the one captured.
    pub(crate) fn parties(&self, Move { from, to }: Move) -> Result<(Piece, Piece), Illegal> {
        if let Some(square) = [from, to].into_iter().find(|&square| !self.has(square)) {
            return Err(Illegal::OffBoard(square));
        }
        let piece = self.piece_at(from).ok_or(Illegal::NoPiece(from))?;
        let prey = self.piece_at(to).ok_or(Illegal::NoCapture(to))?;
        if !piece.reaches(from, to) {
            return Err(Illegal::OutOfReach { piece, from, to });
        }
        let blockers = squares(between(from, to) & self.occupied());
        if let Some(nearest) = blockers.min_by_key(|square| square.index().abs_diff(from.index())) {
            return Err(Illegal::Blocked(nearest));
        }
        if prey == Piece::King && self.rules.king() == KingRule::Safe {
            return Err(Illegal::KingIsSafe(to));
        }
        if self.captures_left(from) == Some(0) {
            return Err(Illegal::OutOfCaptures(from));
        }
        Ok((piece, prey))
    }
}

impl Game for SolitaireChess {
    type Move = Move;
    type Illegal = Illegal;

    const SIDES: &'static [&'static str] = &["player"];

    #[inline(always)]
    fn status(&self) -> Status {
        if self.piece_count() == 1 {
            Status::Over(Outcome::Won(Side::First))
        } else if self.visit_moves(ControlFlow::Break).is_break() {
            Status::Turn(Side::First)
        } else {
            Status::Over(Outcome::Lost)
        }
    }

    /// Moves come by the square left and then by the square captured on, each from `a1` along
    /// the ranks.
    #[inline(always)]
    fn visit_moves<B>(&self, mut visit: impl FnMut(Move) -> ControlFlow<B>) -> ControlFlow<B> {
        match &self.board {
            Board::Small(small) => small.visit_captures(
                #[inline(always)]
                |from, to| visit(Move::between_cells(from, to)),
            ),
            Board::Large { pieces, .. } => pieces.visit_captures(
                #[inline(always)]
                |from, to| visit(Move { from, to }),
            ),
        }
    }

    fn check(&self, mv: Move) -> Result<(), Illegal> {
        self.parties(mv).map(drop)
    }

    #[inline(always)]
    fn play_unchecked(&mut self, Move { from, to }: Move) {
        match &mut self.board {
            Board::Small(small) => *small = small.after(cell_of(from), cell_of(to)),
            Board::Large { pieces, .. } => pieces.capture(from, to),
        }
    }

    /// On 4×4 with no limit on captures, two positions share a key only if they play alike.
    #[inline(always)]
    fn key(&self) -> u64 {
        match &self.board {
            Board::Small(small) => small.codes,
            Board::Large { pieces, .. } => pieces.key,
        }
    }

    #[inline(always)]
    fn side(&self) -> Side {
        Side::First
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        match &self.board {
            Board::Small(small) => small.count_captures(),
            Board::Large { pieces, .. } => pieces.count_captures(),
        }
    }

    #[inline]
    fn count_sequences(&self, depth: u8) -> Option<u64> {
        match &self.board {
            Board::Small(small) if depth >= lanes::LEAST_DEPTH => {
                Some(lanes::perft(Level::new(), small, depth))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn visit_children<B>(
        &mut self,
        mut visit: impl FnMut(Move, &mut SolitaireChess) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match self.board {
            Board::Small(small) => {
                // One position serves for all the children, which spares writing the rest of it.
                let mut child = SolitaireChess::on(Board::Small(small), self.rules);
                small.visit_captures(
                    #[inline(always)]
                    |from, to| {
                        child.board = Board::Small(small.after(from, to));
                        visit(Move::between_cells(from, to), &mut child)
                    },
                )
            }
            Board::Large { ref pieces, .. } => pieces.visit_captures(
                #[inline(always)]
                |from, to| {
                    let mut child = *self;
                    child.play_unchecked(Move { from, to });
                    visit(Move { from, to }, &mut child)
                },
            ),
        }
    }
}

impl PerfectInformation for SolitaireChess {}
