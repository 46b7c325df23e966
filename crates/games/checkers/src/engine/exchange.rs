//! What a line of play gives and takes.

use crate::Move;
use crate::rules::board::Board;

/// The account of a line, for the side that starts it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Exchange {
    pub(crate) given: u32,
    pub(crate) taken: u32,
    /// Its steps that offer a capture.
    pub(crate) pitches: u32,
    /// Its steps that leave the opponent free.
    pub(crate) quiet_steps: u32,
}

impl Exchange {
    /// The account of legal moves from `board`.
    pub(crate) fn of(mut board: Board, line: &[Move]) -> Exchange {
        let mut exchange = Exchange::default();
        for (ply, &mv) in line.iter().enumerate() {
            board = board.after(mv);
            match (ply % 2, mv.jumps()) {
                (1, pieces) => exchange.given += pieces,
                (_, 0) if board.can_jump() => exchange.pitches += 1,
                (_, 0) => exchange.quiet_steps += 1,
                (_, pieces) => exchange.taken += pieces,
            }
        }
        exchange
    }

    /// The account of a line for as long as all the opponent's moves are captures.
    pub(crate) fn forced(board: Board, line: &[Move]) -> Exchange {
        let free = (1..line.len()).step_by(2).find(|&ply| !line[ply].is_jump());
        Exchange::of(board, &line[..free.unwrap_or(line.len())])
    }
}
