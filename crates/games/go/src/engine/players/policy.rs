//! Informed playouts: each move answers the last one if it can, and is random otherwise.

use arrayvec::ArrayVec;
use parlour_core::Rng;

use super::patterns::{PATTERNS, Patterns};
use crate::rules::playout::board::{Board, Cell, EMPTY, NOWHERE, STONE};
use crate::rules::playout::rng::Lcg;

type Candidates = ArrayVec<usize, 16>;

/// The chance, out of 256, that each kind of answer is looked for. A policy that always
/// answered would misjudge a position the same way every time.
const ATARI_CHANCE: u8 = 235;
const VITAL_POINT_CHANCE: u8 = 200;
const TWO_LIBERTIES_CHANCE: u8 = 150;
const PATTERN_CHANCE: u8 = 240;

/// Plays until both sides pass, and tells `note` each stone and its colour. `last` holds the
/// last move and the one before it.
#[inline(always)]
pub(super) fn play_out<const CELLS: usize>(
    board: &mut Board<CELLS>,
    mut last: [usize; 2],
    rng: &mut Rng,
    mut note: impl FnMut(usize, Cell),
) {
    let patterns = &*PATTERNS;
    let (mut lcg, mut passes) = (Lcg::new(rng), 0);
    // Several kos can make a game endless.
    for _ in 0..3 * board.empties().len() + 30 {
        let is_sound = |board: &Board<CELLS>, at| {
            board.is_sensible(at) && (!board.is_self_atari(at) || board.is_sacrifice(at))
        };
        let colour = board.mover;
        let answered = answer(board, last, patterns, rng).inspect(|&at| board.play(at));
        let chosen = answered.or_else(|| board.play_any(&mut lcg, is_sound));
        last = [chosen.unwrap_or(NOWHERE), last[0]];
        if let Some(at) = chosen {
            note(at, colour);
            passes = 0;
        } else {
            // A pass that only waits out a ko does not help to end the game.
            passes += u8::from(board.ko == NOWHERE);
            board.pass();
            if passes == 2 {
                break;
            }
        }
    }
}

#[inline(always)]
fn answer<const CELLS: usize>(
    board: &Board<CELLS>,
    [last, own_last]: [usize; 2],
    patterns: &Patterns,
    rng: &mut Rng,
) -> Option<usize> {
    if last == NOWHERE {
        return None;
    }
    let draws = rng.next_u64().to_le_bytes();
    let mut found = Candidates::new();
    if draws[0] < ATARI_CHANCE {
        answer_ataris(board, last, own_last, &mut found);
    }
    if found.is_empty() && draws[1] < VITAL_POINT_CHANCE {
        let spaces = Board::<CELLS>::neighbours(last).into_iter();
        let spaces = spaces.filter(|&at| board.cell(at) & EMPTY != 0);
        spaces.filter_map(|at| board.vital_point(at)).for_each(|at| offer(board, at, &mut found));
    }
    if found.is_empty() && draws[2] < TWO_LIBERTIES_CHANCE {
        fight_for_liberties(board, last, &mut found);
    }
    if found.is_empty() && draws[3] < PATTERN_CHANCE {
        for around in [Board::<CELLS>::neighbours(last), Board::<CELLS>::diagonals(last)] {
            for at in around {
                if board.cell(at) & EMPTY != 0 && patterns.matches(board, at) {
                    offer(board, at, &mut found);
                }
            }
        }
    }
    found.get((usize::from(draws[4]) * found.len()) >> 8).copied()
}

#[inline]
fn offer<const CELLS: usize>(board: &Board<CELLS>, at: usize, found: &mut Candidates) {
    if !found.is_full() && board.is_sensible(at) && !board.is_self_atari(at) {
        found.push(at);
    }
}

/// Captures what the last two moves left in atari, and saves what the last one put there.
#[inline(always)]
fn answer_ataris<const CELLS: usize>(
    board: &Board<CELLS>,
    last: usize,
    own_last: usize,
    found: &mut Candidates,
) {
    let enemy = board.mover ^ STONE;
    let mut capture = |cell: Cell| {
        if let Some(at) = board.last_liberty(cell).filter(|_| cell & enemy != 0) {
            offer(board, at, found);
        }
    };
    capture(board.cell(last));
    if own_last != NOWHERE {
        board.cells(Board::<CELLS>::neighbours(own_last)).into_iter().for_each(capture);
    }
    for cell in board.cells(Board::<CELLS>::neighbours(last)) {
        if cell & board.mover != 0
            && let Some(liberty) = board.last_liberty(cell)
        {
            board.counter_captures(cell).for_each(|at| offer(board, at, found));
            offer(board, liberty, found);
        }
    }
}

/// Where a chain at or next to the last move has two liberties, takes the point that would give
/// it more.
#[inline(always)]
fn fight_for_liberties<const CELLS: usize>(
    board: &Board<CELLS>,
    last: usize,
    found: &mut Candidates,
) {
    let friends = board.cells(Board::<CELLS>::neighbours(last)).into_iter();
    for cell in friends.filter(|cell| cell & board.mover != 0).chain([board.cell(last)]) {
        for at in board.two_liberties(cell).into_iter().flatten() {
            if board.liberties_after(at, cell & STONE, 3) == 3 {
                offer(board, at, found);
            }
        }
    }
}
