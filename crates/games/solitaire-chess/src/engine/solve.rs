//! The solver: the generic search, and what it is told about this game.

use std::cmp::Reverse;

use parlour_core::{Budget, Game, Solution, Solver};
use parlour_search::{DepthFirst, Guide};

use crate::rules::large::{Large, reach};
use crate::rules::position::Board;
use crate::rules::small::Small;
use crate::rules::square::{ones, squares};
use crate::rules::trio;
use crate::{Move, SolitaireChess, Square};

/// The exact solver, for any board and rules. It also [counts](Solver::count) solutions.
///
/// ```
/// use parlour_core::{Budget, Solver};
/// use parlour_solitaire_chess::{SolitaireChess, SolitaireChessSolver};
///
/// let (game, budget) = ("1NBB/1R2/P1KP/2N1".parse::<SolitaireChess>()?, Budget::new());
/// let mut solver = SolitaireChessSolver::new();
/// assert_eq!(solver.solve(&game, &budget).line.len(), 7);
/// assert_eq!(solver.count(&game, &budget).and_then(|found| found.solutions), Some(220));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SolitaireChessSolver(DepthFirst<Pruning>);

impl SolitaireChessSolver {
    /// A solver. It takes memory as it needs it, up to each budget's limit.
    pub fn new() -> SolitaireChessSolver {
        SolitaireChessSolver::default()
    }
}

impl Solver<SolitaireChess> for SolitaireChessSolver {
    fn solve(&mut self, game: &SolitaireChess, budget: &Budget) -> Solution<Move> {
        self.0.solve(game, budget)
    }

    fn count(&mut self, game: &SolitaireChess, budget: &Budget) -> Option<Solution<Move>> {
        Some(DepthFirst::count(&self.0, game, budget))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pruning;

impl Guide<SolitaireChess> for Pruning {
    const IS_LAYERED: bool = true;

    #[inline(always)]
    fn is_hopeless(&self, game: &SolitaireChess) -> bool {
        match &game.board {
            // The small board is searched faster than the other tests could be made.
            Board::Small(small) => is_king_cut_off(small),
            Board::Large { pieces, .. } => {
                let is_limited = game.rules.captures().is_some();
                (is_limited && is_short_of_captures(pieces)) || is_split(pieces)
            }
        }
    }

    /// From the outside in: a piece that is left far from the rest is soon out of reach.
    #[inline(always)]
    fn order(&self, game: &SolitaireChess, moves: &mut [Move]) {
        let Board::Large { pieces, .. } = &game.board else {
            return;
        };
        let kings = pieces.occupied & !pieces.prey;
        let hub = if kings == 0 { pieces.occupied } else { kings };
        let count = hub.count_ones() as i32;
        let (files, ranks) = squares(hub)
            .fold((0, 0), |(x, y), at| (x + i32::from(at.file()), y + i32::from(at.rank())));
        let remoteness = |at: Square| {
            let (x, y) = (i32::from(at.file()) * count, i32::from(at.rank()) * count);
            (x - files).pow(2) + (y - ranks).pow(2)
        };
        moves.sort_by_key(|mv| (Reverse(remoteness(mv.from)), Reverse(remoteness(mv.to))));
    }

    #[inline(always)]
    fn fewest_moves(&self, game: &SolitaireChess) -> u32 {
        game.piece_count() as u32 - 1
    }

    #[inline(always)]
    fn solutions(&self, game: &SolitaireChess) -> Option<u64> {
        match (&game.board, game.piece_count()) {
            (Board::Small(small), 3) => Some(trio::solutions(small).into()),
            (_, 2) => Some(game.count_moves() as u64),
            _ => None,
        }
    }
}

/// A king cut off: a safe king must make the last capture, and no empty square is ever filled.
#[inline(always)]
fn is_king_cut_off(board: &Small) -> bool {
    ones((board.occupied & !board.prey).into()).any(|king| board.targets(king) == 0)
}

/// Too few captures: every piece but one must be captured, and no move adds to those left.
#[inline(always)]
fn is_short_of_captures(pieces: &Large) -> bool {
    let left: u32 = squares(pieces.hunters).map(|at| u32::from(pieces.captures_left(at))).sum();
    left + 1 < pieces.occupied.count_ones()
}

/// No meeting place: every square but the last is left by a capture on a square that is left
/// later, so a chain of captures leads from each to the last. A safe king must end there.
#[inline(always)]
fn is_split(pieces: &Large) -> bool {
    let mut exits = [0; 64];
    let mut ends = pieces.occupied;
    for start in squares(pieces.occupied) {
        let range = trace(pieces, start, &mut exits);
        if pieces.prey & start.bit() == 0 {
            ends &= range;
        }
    }
    let leading_to = |mut found: u64| {
        loop {
            let before = found;
            for index in ones(pieces.occupied & !found) {
                found |= u64::from(exits[index] & found != 0) << index;
            }
            if found == before {
                return found;
            }
        }
    };
    while let Some(end) = squares(ends).next() {
        let gathered = leading_to(end.bit());
        if gathered == pieces.occupied {
            return false;
        }
        // No square that leads to this end can gather more than it does.
        ends &= !gathered;
    }
    true
}

/// Adds to each square's `exits` the captures that the piece now on `start` might make from it,
/// were nothing in its way. Answers with all the squares that it might capture on.
#[inline(always)]
fn trace(pieces: &Large, start: Square, exits: &mut [u64; 64]) -> u64 {
    let code = pieces.code(start);
    // A hunter with no captures left on record has no limit, so the count wraps round.
    let mut left = pieces.captures_left(start);
    let (mut range, mut frontier) = (0, pieces.hunters & start.bit());
    while frontier != 0 {
        let before = range;
        for from in squares(frontier) {
            let targets = reach(code, from) & pieces.prey & !start.bit();
            exits[from.index()] |= targets;
            range |= targets;
        }
        left = left.wrapping_sub(1);
        frontier = if left == 0 { 0 } else { range ^ before };
    }
    range
}
