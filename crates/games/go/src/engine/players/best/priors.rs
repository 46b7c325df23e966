//! What a move seems worth before any playout, as games already won and lost.

use crate::engine::players::patterns::PATTERNS;
use crate::rules::playout::board::{Board, NOWHERE, STONE};
use crate::rules::{Go, Point};

const EVEN: f32 = 5.0;
const CAPTURE: f32 = 15.0;
const RESCUE: f32 = 15.0;
const LADDER: f32 = 15.0;
const ATARI: f32 = 4.0;
const PATTERN: f32 = 10.0;
const SELF_ATARI: f32 = 15.0;
const LINE: f32 = 15.0;
/// By the distance from the last move.
const NEARNESS: [f32; 4] = [0.0, 16.0, 14.0, 6.0];

/// No stone is this near a point of open ground.
const OPEN_GROUND: i8 = 2;

#[derive(Clone, Copy)]
pub(super) struct Prior {
    pub(super) wins: f32,
    pub(super) losses: f32,
}

pub(super) const PASS: Prior = Prior { wins: 2.0, losses: 18.0 };

/// The prior of the legal move `at`. `game` and `board` hold the same position.
pub(super) fn of<const CELLS: usize>(
    game: &Go,
    board: &Board<CELLS>,
    at: usize,
    last: usize,
) -> Prior {
    let point = Board::<CELLS>::point(at);
    let (mut wins, mut losses) = (EVEN, EVEN);
    if last != NOWHERE {
        let distance = point.distance(Board::<CELLS>::point(last));
        wins += NEARNESS.get(usize::from(distance)).unwrap_or(&0.0);
    }
    if PATTERNS.matches(board, at) {
        wins += PATTERN;
    }
    let captures = board.captures(at);
    wins += CAPTURE * captures.min(2) as f32;

    let around = Board::<CELLS>::neighbours(at);
    let is_rescue = |cell| cell & board.mover != 0 && board.has_only(cell, at);
    let rescues = board.cells(around).into_iter().any(is_rescue);
    let liberties = board.liberties_after(at, board.mover, 3);
    if liberties < 2 {
        losses += if captures == 0 { SELF_ATARI } else { 0.0 };
    } else if rescues && liberties == 2 && game.after(point.into()).is_laddered(point) {
        losses += 2.0 * LADDER;
    } else if rescues {
        wins += RESCUE;
    }
    for next in around.into_iter().filter(|_| liberties >= 2) {
        let cell = board.cell(next);
        if cell & STONE & !board.mover != 0 && board.two_liberties(cell).is_some() {
            let is_caught = game.after(point.into()).is_laddered(Board::<CELLS>::point(next));
            wins += if is_caught { LADDER } else { ATARI };
            break;
        }
    }

    match game.size().line(point) {
        1 if is_open(game, point) => losses += 2.0 * LINE,
        2 if is_open(game, point) => losses += LINE,
        3 | 4 if is_open(game, point) => wins += LINE,
        _ => {}
    }
    Prior { wins, losses }
}

fn is_open(game: &Go, point: Point) -> bool {
    (-OPEN_GROUND..=OPEN_GROUND).all(|up| {
        let reach = OPEN_GROUND + 1 - up.abs().max(1);
        (-reach..=reach)
            .all(|right| point.offset(right, up).and_then(|at| game.stone_at(at)).is_none())
    })
}
