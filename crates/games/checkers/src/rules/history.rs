//! What the draw rules need to know of the moves so far.

use serde::{Deserialize, Serialize};

use crate::Move;
use crate::rules::board::Board;
use crate::rules::movegen::{STEP_ENDS, link_of};

/// Forty moves by each side.
pub(crate) const MOST_IDLE_PLIES: usize = 80;

/// Why a game is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Draw {
    /// The position has occurred for the third time, with the same side to move.
    Repetition,
    /// Each side has made 40 moves with no capture and no man moved.
    FortyMoves,
}

/// Whether a move can be undone by another, as only a king's step can.
#[inline(always)]
pub(crate) fn is_idle(board: &Board, mv: Move) -> bool {
    board.own.kings & mv.from().mask() != 0 && !mv.is_jump()
}

/// The idle moves since the last one that was not.
///
/// Each is kept as its link. Flipping the ends of each link in turn leads back through the
/// earlier positions, so repetition is judged exactly, with no hash and no allocation.
#[derive(Clone, Debug)]
pub(crate) struct History {
    links: [u8; MOST_IDLE_PLIES],
    pub(crate) len: u8,
    pub(crate) draw: Option<Draw>,
}

impl History {
    pub(crate) const NEW: History = History { links: [0; MOST_IDLE_PLIES], len: 0, draw: None };

    /// Notes a move that is played from `board`.
    #[inline(always)]
    pub(crate) fn record(&mut self, board: &Board, mv: Move) {
        self.draw = None;
        if !is_idle(board, mv) {
            self.len = 0;
        } else if let Some(slot) = self.links.get_mut(usize::from(self.len)) {
            *slot = link_of(mv) as u8;
            self.len += 1;
            self.draw = self.judge();
        }
    }

    #[inline(always)]
    pub(crate) fn links(&self) -> &[u8] {
        &self.links[..usize::from(self.len)]
    }

    /// The positions since the last move that was not idle, from `board`, the latest, back.
    pub(crate) fn boards(&self, board: &Board) -> Vec<Board> {
        let mut boards = vec![*board];
        for &link in self.links().iter().rev() {
            let (mut earlier, ends) =
                (boards[boards.len() - 1].passed(), STEP_ENDS[usize::from(link)]);
            (earlier.own.pieces, earlier.own.kings) =
                (earlier.own.pieces ^ ends, earlier.own.kings ^ ends);
            boards.push(earlier);
        }
        boards
    }

    #[inline(always)]
    fn judge(&self) -> Option<Draw> {
        let (mut waiting, mut moved, mut occurrences) = (0, 0, 1);
        for &[earlier, later] in self.links().as_rchunks().1.iter().rev() {
            waiting ^= STEP_ENDS[usize::from(earlier) % 64];
            moved ^= STEP_ENDS[usize::from(later) % 64];
            occurrences += u32::from(waiting | moved == 0);
        }
        match occurrences {
            3.. => Some(Draw::Repetition),
            _ => (usize::from(self.len) == MOST_IDLE_PLIES).then_some(Draw::FortyMoves),
        }
    }
}
