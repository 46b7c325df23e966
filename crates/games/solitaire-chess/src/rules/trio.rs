//! Three pieces on the small board. Most of a solver's tree is such positions and their children.
//!
//! Three pieces have six conceivable captures, and each of those two conceivable sequels. Four
//! bits stand for each capture:
//!
//! ```text
//! 4  the capture itself
//! 2  then the third piece captures the mover
//! 1  then the mover captures the third piece
//! ```
//!
//! Each piece rules out what it cannot do or suffer, whatever the other two are. So three
//! look-ups give all that is legal, with no branch.

use crate::rules::piece::between;
use crate::rules::small::{SAFE_KING, Small, reach, square_of};

/// The places in the trio of the mover, its prey and the third piece, in the order of moves.
const CAPTURES: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The lowest of each capture's four bits.
const EACH: u32 = 0x11_1111;

/// The ways to choose three of the 16 cells.
const TRIOS: usize = 560;

/// By the [number](number_of) of three cells, a place among them and a piece's code: the bits that
/// such a piece allows.
static ALLOWED: [[[u32; 8]; 3]; TRIOS] = allowed_table();

/// The ways to make two captures, on a board that has exactly three pieces.
#[inline(always)]
pub(crate) fn solutions(board: &Small) -> u32 {
    let cells = board.first_cells();
    let allowed = &ALLOWED[number_of(cells)];
    let by = |place: usize| allowed[place][usize::from(board.code(cells[place]))];
    let legal = by(0) & by(1) & by(2);
    (legal & ((legal >> 2 & EACH) * 3)).count_ones()
}

/// Numbers the sets of three cells from 0, in the combinatorial number system.
#[inline(always)]
const fn number_of([low, middle, high]: [usize; 3]) -> usize {
    const PAIRS_BELOW: [u16; 16] = [0, 0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91, 105];
    const TRIOS_BELOW: [u16; 16] =
        [0, 0, 0, 1, 4, 10, 20, 35, 56, 84, 120, 165, 220, 286, 364, 455];
    low + PAIRS_BELOW[middle] as usize + TRIOS_BELOW[high] as usize
}

const fn allowed_table() -> [[[u32; 8]; 3]; TRIOS] {
    let mut table = [[[0; 8]; 3]; TRIOS];
    let mut choice = 0;
    while choice < 16 * 16 * 16 {
        let cells = [choice % 16, choice / 16 % 16, choice / 256];
        if cells[0] < cells[1] && cells[1] < cells[2] {
            table[number_of(cells)] = allowed_on(cells);
        }
        choice += 1;
    }
    table
}

const fn allowed_on(cells: [usize; 3]) -> [[u32; 8]; 3] {
    let mut allowed = [[u32::MAX; 8]; 3];
    let mut index = 0;
    while index < CAPTURES.len() {
        let [mover, prey, bystander] = CAPTURES[index];
        let (from, to, third) = (cells[mover], cells[prey], cells[bystander]);
        let (capture, is_taken, goes_on) = (4 << (4 * index), 2 << (4 * index), 1 << (4 * index));
        let is_open = between(square_of(from), square_of(to)) & square_of(third).bit() == 0;
        let mut code = 0;
        while code < 8 {
            if !is_open || reach(code, from) >> to & 1 == 0 {
                allowed[mover][code as usize] &= !capture;
            }
            if reach(code, to) >> third & 1 == 0 {
                allowed[mover][code as usize] &= !goes_on;
            }
            if reach(code, third) >> to & 1 == 0 {
                allowed[bystander][code as usize] &= !is_taken;
            }
            code += 1;
        }
        allowed[prey][SAFE_KING as usize] &= !capture;
        allowed[mover][SAFE_KING as usize] &= !is_taken;
        allowed[bystander][SAFE_KING as usize] &= !goes_on;
        index += 1;
    }
    allowed
}
